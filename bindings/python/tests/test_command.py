"""python -m hitmask."""

import subprocess
import sys

import pytest
from hitmask.__main__ import main
from PIL import Image

pytestmark = pytest.mark.usefixtures("folder")


def test_it_prints_and_draws_the_shared_pixels() -> None:
    command = [sys.executable, *"-m hitmask ship.png ship.png --at 12,-3 --out overlap.png".split()]
    assert subprocess.check_output(command, text=True).startswith("756 shared pixels, within 28x27 at 12,0\n")
    with Image.open("overlap.png") as picture:
        assert (756 * 9**2, (255, 48, 48, 255)) in picture.getcolors()


@pytest.mark.parametrize(
    ("options", "first_line"),
    [
        ("--at -12,3", "756 shared pixels, within 28x27 at 0,3"),
        ("--at=-39,-29", "1 shared pixel, within 1x1 at 0,0"),
        ("--at 40,0", "0 shared pixels"),
        ("--angle -90 --pivot center", "900 shared pixels, within 30x30 at -15,-15"),
        ("--angle 90 --at 5,0", "150 shared pixels, within 5x30 at 0,0"),
        ("--scale -1,1 --at 2,0 --threshold 255", "60 shared pixels, within 2x30 at 0,0"),
        ("--at 100000,0 --out far.png", "0 shared pixels"),
    ],
)
def test_options(options: str, first_line: str, capsys: pytest.CaptureFixture[str]) -> None:
    main(["ship.png", "ship.png", *options.split()])
    assert capsys.readouterr().out.splitlines()[0] == first_line


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "required"),
        (["missing.png"], "missing.png"),
        ([__file__], "test_command.py"),
        (["ship.png", "--at", "12"], "X,Y"),
        (["ship.png", "--at", "1e30,0"], "limit"),
        (["ship.png", "--angle", "nan"], "finite"),
        (["ship.png", "--threshold", "256"], "256"),
        (["ship.png", "--out", "no/such/folder.png"], "folder.png"),
    ],
)
def test_bad_input_gets_one_line(arguments: list[str], words: str, capsys: pytest.CaptureFixture[str]) -> None:
    with pytest.raises(SystemExit, match="2"):
        main(["ship.png", *arguments])
    out, error = capsys.readouterr()
    assert out == "" and error.count("\n") == 1 and words in error
