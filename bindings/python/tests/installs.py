"""usage: installs.py DIST WHEEL_FILES

Installs the wheel and the sdist in DIST, and the repository's last commit, each into a clean environment, and uses
them. The commit takes its library from WHEEL_FILES, since the sdist has shown that one can be built.
"""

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


def run(folder: Path, *command: str | Path, **variables: str) -> str:
    return subprocess.check_output(command, cwd=folder, env=CLEAN | variables, text=True)


def check(folder: Path, source: str | Path, **variables: str) -> None:
    venv.create(folder)
    python, pip = folder / "bin/python", (sys.executable, "-m", "pip", "--python", folder / "bin/python")
    run(folder, *pip, "install", "--no-cache-dir", source, **variables)
    assert re.fullmatch(r"hitmask==\S+\n", run(folder, *pip, "list", "--format=freeze")), "it has a dependency"
    run(folder, python, "-c", MAKE_SHIP)
    [metadata] = folder.rglob("hitmask-*.dist-info/METADATA")
    assert (metadata.parent / "licenses/THIRD-PARTY-LICENSES.txt").is_file()
    first_example = run(folder, ROOT / "tests/install/first-example", "python", metadata)
    assert run(folder, python, "-c", first_example).startswith("player None ")
    assert run(folder, python, "-m", "hitmask", "ship.png", "ship.png", "--at", "12,-3").startswith("756 shared")
    print(f"{source} works", flush=True)


def main() -> None:
    dist, wheel_files = (Path(name).resolve() for name in sys.argv[1:])
    [wheel] = dist.glob("*-py3-none-manylinux_2_28_*.whl")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        check(folder / "wheel", wheel)
        [package] = folder.glob("wheel/lib/*/site-packages/hitmask")
        print(run(folder, ROOT / "tests/install/shippable", package / "_native", package / "_native", "png"), end="")
        check(folder / "sdist", dist / f"hitmask-{wheel.name.split('-')[1]}.tar.gz")
        check(folder / "git", f"git+{ROOT.as_uri()}", HITMASK_WHEEL_FILES=str(wheel_files))


if __name__ == "__main__":
    main()
