"""Installs the wheel, the sdist and the repository's last commit, each into a clean environment, and uses them."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
CLEAN = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "HITMASK_LIBRARY")}

MAKE_SHIP = """
import hitmask, importlib.resources, sys
assert hitmask.__file__.startswith(sys.prefix) and (importlib.resources.files(hitmask) / "py.typed").is_file()
with hitmask.World() as world:
    world.add(world.rect_texture(40, 30))
    world.save_png("ship.png", (0, 0, 40, 30))
"""


def run(folder: Path, *command: str | Path) -> str:
    return subprocess.check_output(command, cwd=folder, env=CLEAN, text=True)


def forget_library() -> None:
    """The builds share a target directory for the dependencies' sake. Cargo could take one's library for another's."""
    run(ROOT, "cargo", "clean", "--quiet", "--release", "--package", "hitmask")


def check(folder: Path, source: str | Path) -> None:
    forget_library()
    venv.create(folder)
    python, pip = folder / "bin/python", (sys.executable, "-m", "pip", "--python", folder / "bin/python")
    run(folder, *pip, "install", "--no-cache-dir", source)
    assert re.fullmatch(r"hitmask==\S+\n", run(folder, *pip, "list", "--format=freeze")), "it has a dependency"
    run(folder, python, "-c", MAKE_SHIP)
    first_example = (ROOT / "docs/python.md").read_text().split("```python\n")[1].split("```")[0]
    assert run(folder, python, "-c", first_example).startswith("player None ")
    assert run(folder, python, "-m", "hitmask", "ship.png", "ship.png", "--at", "12,-3").startswith("756 shared")
    print(f"{source} works", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        forget_library()
        run(folder, sys.executable, "-m", "build", "--sdist", "--wheel", "--outdir", folder, ROOT)
        [wheel], [sdist] = folder.glob("*-py3-none-*.whl"), folder.glob("*.tar.gz")
        check(folder / "wheel", wheel)
        check(folder / "sdist", sdist)
        check(folder / "git", f"git+{ROOT.as_uri()}")
        forget_library()


if __name__ == "__main__":
    main()
