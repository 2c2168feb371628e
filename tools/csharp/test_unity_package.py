"""Which native libraries go into the Unity package, and what their .meta files say."""

import unittest
from pathlib import Path

from unity_package import choose_plugins, meta


class Plugins(unittest.TestCase):
    def test_windows_on_arm_goes_in_only_alone(self) -> None:
        self.assertEqual(choose_plugins({"win-x64", "win-x86", "win-arm64"}), {"win-x64", "win-x86"})
        self.assertEqual(choose_plugins({"win-arm64", "linux-arm64"}), {"win-arm64"})

    def test_macos_has_one_library(self) -> None:
        self.assertEqual(choose_plugins({"osx", "osx-x64", "osx-arm64"}), {"osx"})
        self.assertEqual(choose_plugins({"osx-arm64"}), {"osx-arm64"})
        with self.assertRaisesRegex(SystemExit, "lipo -create"):
            choose_plugins({"osx-x64", "osx-arm64"})

    def test_the_library_for_browsers_is_for_webgl_alone(self) -> None:
        text = meta(Path("Plugins/browser-wasm/libhitmask.a"), Path())
        self.assertRegex(text, r"WebGL: WebGL\s+second:\s+enabled: 1")
        self.assertEqual(text.count("enabled: 1"), 1)


if __name__ == "__main__":
    unittest.main(buffer=True)
