"""The check of the ABI, tried on edited copies of the header."""

from __future__ import annotations

import tempfile
import unittest
from pathlib import Path

import contract
import header

NEW_FIELD = "    // New.\n    uint32_t extra;\n"


def faults_after(old: str, new: str) -> str:
    text = header.PATH.read_text(encoding="utf-8")
    assert old in text, old
    with tempfile.TemporaryDirectory() as folder:
        edited = Path(folder, "hitmask.h")
        edited.write_text(text.replace(old, new, 1), encoding="utf-8")
        return "\n".join(contract.faults(header.read(edited), "\n".join(contract.describe(header.read()))))


class Contract(unittest.TestCase):
    def test_additions_pass(self) -> None:
        for old, new in [
            ("} HmContextDesc;", NEW_FIELD + "} HmContextDesc;"),
            ("#define HM_OK 0", "#define HM_OK 0\n\n// New.\n#define HM_NEW 1"),
            ("hm_version(void);", "hm_version(void);\n\n// New.\nvoid hm_new(void);"),
            ("#define HM_VERSION_MINOR ", "#define HM_VERSION_MINOR 1"),
        ]:
            self.assertEqual(faults_after(old, new), "")

    def test_all_else_fails(self) -> None:
        for old, new, fault in [
            ("#define HM_ERROR_IO 6", "#define HM_ERROR_IO 60", "constant HM_ERROR_IO 6"),
            ("hm_version(void)", "hm_release(void)", "function hm_version()"),
            ("sprite, float x, float y);", "sprite, float y, float x);", "function hm_sprite_set_position"),
            ("typedef int32_t HmStatus", "typedef uint32_t HmStatus", "alias HmStatus"),
            ("(int32_t event, void *data);", "(int32_t event);", "callback HmGlEventFn"),
            ("} HmPose;", NEW_FIELD + "} HmPose;", "struct HmPose size 20 20"),
            ("uint32_t cell_size;\n", "uint32_t cell_size;\n" + NEW_FIELD, "field HmContextDesc.threads"),
            ("float angle;", "int32_t angle;", "field HmPose.angle"),
            ("} HmQuery;", NEW_FIELD + "} HmQuery;", "HmQuery has 4 bytes of implicit padding on 32 bits"),
            ("} HmGlDesc;", NEW_FIELD + "} HmGlDesc;", "HmGlDesc has 4 bytes of implicit padding on 64 bits"),
            ("} HmSheet;", "    uint32_t extra;\n} HmSheet;", "HmSheet.extra is not documented"),
            ("} HmSheet;", "    // New.\n    struct HmRegion first;\n} HmSheet;", "holds a struct that may grow"),
            ("hm_version(void);", "hm_version(void);\n\nvoid hm_new(void);", "hm_new is not documented"),
            ("hm_version(void);", "hm_version(void);\n\n// New.\nvoid hm_new(HmPose pose);", "HmPose by value"),
        ]:
            with self.subTest(new):
                self.assertIn(fault, faults_after(old, new))


if __name__ == "__main__":
    unittest.main()
