"""usage: godot_zip.py ADDON FOLDER

Packs an assembled addon, with the manual, as FOLDER/hitmask-VERSION-godot.zip. As Godot's Asset Library
expects, that holds one folder, with addons/hitmask in it.
"""

from __future__ import annotations

import shutil
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def main() -> None:
    source, folder = map(Path, sys.argv[1:])
    version = (ROOT / "Cargo.toml").read_text(encoding="utf-8").split('\nversion = "')[1].split('"')[0]
    name = f"hitmask-{version}-godot"
    for old in folder.glob("hitmask-*-godot.zip"):
        old.unlink()
    with tempfile.TemporaryDirectory() as work:
        addon = shutil.copytree(source, Path(work, name, "addons/hitmask"))
        shutil.copytree(ROOT / "docs", addon / "docs")
        (addon / "docs/.gdignore").touch()
        print(shutil.make_archive(str(folder / name), "zip", work, name))


if __name__ == "__main__":
    main()
