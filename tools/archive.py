"""usage: archive.py INSTALLATION

Adds the licences and the manual to a folder that CMake installed into, and packs it as dist/hitmask-VERSION-NAME,
where NAME is the folder's.
"""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def main() -> None:
    installation = Path(sys.argv[1])
    package = (installation / "lib/pkgconfig/hitmask.pc").read_text(encoding="utf-8")
    name = f"hitmask-{package.split('Version:')[1].split()[0]}-{installation.name}"
    with tempfile.TemporaryDirectory() as work:
        documents = shutil.copytree(installation, Path(work, name), symlinks=True) / "share/doc/hitmask"
        subprocess.run(["sh", "tools/licenses/copy", ".", documents.as_posix()], cwd=ROOT, check=True)
        shutil.copy(ROOT / "README.md", documents)
        shutil.copytree(ROOT / "docs", documents / "docs")
        kind = "zip" if (installation / "bin/hitmask.dll").exists() else "gztar"
        print(shutil.make_archive(str(ROOT / "dist" / name), kind, work, name))


if __name__ == "__main__":
    main()
