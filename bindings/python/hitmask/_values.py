"""The plain values that calls take and give. Lengths are in pixels and angles in radians."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from . import _abi as abi

if TYPE_CHECKING:
    from ._sprite import Sprite

Point: TypeAlias = tuple[float, float]
Backend: TypeAlias = Literal["cpu", "gl", "gl_headless", "gl_render_thread"]
GlState: TypeAlias = Literal["detached", "attaching", "ready", "failed", "detaching"]

BACKENDS: dict[int, Backend] = {
    abi.HM_BACKEND_CPU: "cpu",
    abi.HM_BACKEND_GL: "gl",
    abi.HM_BACKEND_GL_HEADLESS: "gl_headless",
    abi.HM_BACKEND_GL_RENDER_THREAD: "gl_render_thread",
}


class Rect(NamedTuple):
    """Whole pixels or texels."""

    x: int
    y: int
    width: int
    height: int


class Pose(NamedTuple):
    """world = (x, y) + rotate(angle) * scale * (texel - pivot). A positive angle turns +x toward +y."""

    x: float
    y: float
    angle: float = 0.0
    scale_x: float = 1.0
    scale_y: float = 1.0


POSE_DEFAULTS = tuple(Pose._field_defaults.values())


class Matrix(NamedTuple):
    """With (u, v) = texel - pivot, world = (a * u + c * v + x, b * u + d * v + y)."""

    a: float
    b: float
    c: float
    d: float
    x: float
    y: float


class Pixels(NamedTuple):
    """An image in a buffer. `format` names the bytes of a pixel as they lie in memory, such as "BGRA" or "A".

    `stride` is the bytes from one row to the next, where 0 leaves no gap. If it is negative, row 0 is the last.
    """

    data: Any
    width: int
    height: int
    format: str = "RGBA"
    stride: int = 0


class Pair(NamedTuple):
    """Two sprites that collide. `pixels` is 0 unless the query counted them."""

    a: Sprite
    b: Sprite
    pixels: int


class Event(NamedTuple):
    """Two sprites that began or ceased to collide. In an end event either may have been removed."""

    a: Sprite
    b: Sprite


class Events(NamedTuple):
    began: list[Event]
    ended: list[Event]


class RayHit(NamedTuple):
    """`point` is where the ray enters `pixel`. One that started inside has a normal of (0, 0)."""

    sprite: Sprite
    point: Point
    fraction: float
    normal: Point
    pixel: tuple[int, int]
    started_inside: bool


class SweepHit(NamedTuple):
    """`position` is the last that tested free, and `step` the one that was blocked."""

    sprite: Sprite
    position: Point
    fraction: float
    normal: Point
    step: Point
    started_inside: bool


class PushOut(NamedTuple):
    """A move by whole pixels that frees a sprite, and its position after it."""

    move: tuple[int, int]
    position: Point


class Contact(NamedTuple):
    """The pixels that two sprites share. `normal` points out of the other sprite."""

    pixels: int
    bounds: Rect
    center: Point
    normal: Point


class Surface(NamedTuple):
    """A sprite that a sliding one has met, and the normal that points out of it."""

    sprite: Sprite
    normal: Point


class Slide(NamedTuple):
    """What became of a sliding sprite. One that was `crushed` had no way out of an overlap, and has not moved."""

    position: Point
    floor: Surface | None
    wall: Surface | None
    ceiling: Surface | None
    pushed: bool
    crushed: bool


class Info(NamedTuple):
    """A world as it is now. `kernel` is the CPU's instruction set."""

    backend: Backend
    sprites: int
    textures: int
    cell_size: int
    kernel: str


class Stats(NamedTuple):
    """The work of the last query for pairs or events."""

    backend: Backend
    candidates: int
    pairs: int
    gl_queries: int
    gl_waits: int


class GlInfo(NamedTuple):
    """`failure` says why the state is "failed"."""

    state: GlState
    version: tuple[int, int]
    is_es: bool
    renderer: str
    failure: str


class DrawInfo(NamedTuple):
    """What a draw callback is told. `world_to_clip` goes column by column, as glUniformMatrix4fv takes it."""

    bounds: Rect
    world_to_clip: tuple[float, ...]


def read_rect(rect: abi.HmRect) -> Rect:
    return Rect(rect.x, rect.y, rect.width, rect.height)
