from collections.abc import Iterator
from pathlib import Path

import hitmask
import pytest
from PIL import Image


@pytest.fixture
def world() -> Iterator[hitmask.World]:
    with hitmask.World() as world:
        yield world


@pytest.fixture
def box(world: hitmask.World) -> hitmask.Texture:
    return world.rect_texture(10, 10)


@pytest.fixture
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """The working directory. Its ship.png is solid all over, and 40x30."""
    monkeypatch.chdir(tmp_path)
    Image.new("RGBA", (40, 30), "white").save("ship.png")
    return tmp_path


@pytest.fixture
def gl() -> Iterator[object]:
    """A current GL context."""
    import moderngl

    context = moderngl.create_context(standalone=True, backend="egl")
    yield context
    context.release()
