"""A sprite, and the results of its queries. Each names the other, so they share a module."""

from __future__ import annotations

import math
import reprlib
from array import array
from collections.abc import Iterable, Mapping
from ctypes import sizeof
from typing import Any, NamedTuple, NoReturn

from . import _abi as abi
from ._context import Context, WorldContext
from ._convert import both, new_tuple, or_default, records, rect, sized, u32, unpack
from ._errors import InvalidArgumentError
from ._islands import Border, Island, cut, detach_desc, island_desc, to_anchors
from ._native_context import Function
from ._options import Pivot, filter_, query, sweep_desc, texture_desc
from ._pair_array import pair_array
from ._quick import shared_pixels
from ._sprite_state import SpriteState, to_matrix, to_pose
from ._texture import Texture, make_texture
from ._ticket import Ticket
from ._values import Contact, Point, Pose, Rect, SurfaceKind, read_pose, read_rect

_SURFACE_KINDS: dict[int, SurfaceKind] = {
    abi.HM_SURFACE_FLOOR: "floor",
    abi.HM_SURFACE_WALL: "wall",
    abi.HM_SURFACE_CEILING: "ceiling",
}


class SpriteView(SpriteState):
    """A sprite's attributes and the queries that change nothing. `Reader.view` gives one for another thread.

    In its queries `layers`, `exclude` and `skip_live` are as in `World.at`.
    """

    __slots__ = ()

    @property
    def body(self) -> Sprite | None:
        """The body that it is a part of, or the map that it is a tile of. Setting it keeps the numbers of its pose."""
        return self._context.resolve(lambda sprites, info: sprites[info.body] if info.body else None, self._info)

    @body.setter
    def body(self, body: Sprite | None) -> None:
        self._set(abi.hm_sprite_set_body, 0 if body is None else self._context.sprite(body))

    @property
    def parts(self) -> list[Sprite]:
        """Those of a body, oldest first."""
        return self._list(abi.hm_body_get_parts)

    @property
    def ignored(self) -> list[Sprite]:
        """Those that `ignore` has paired it with, oldest first."""
        return self._list(abi.hm_sprite_get_ignored)

    def _list(self, function: Function) -> list[Sprite]:
        return self._context.resolve(to_objects, self._context.listed, function, self._handle)

    def overlap(self, other: Sprite) -> int:
        """The pixels that both cover, whatever their layers, and even if they are disabled."""
        return shared_pixels(self._context, self._handle, self._context.sprite(other))

    def contact(self, other: Sprite) -> Contact | None:
        """Where the two overlap, if they do."""
        context = self._context
        out = context.struct(abi.HmContact, abi.hm_collide_contact, self._handle, context.sprite(other))
        contact = Contact(out.pixels, read_rect(out.bounds), (out.x, out.y), (out.normal_x, out.normal_y))
        return contact if out.pixels else None

    def distance(self, other: Sprite, max_distance: float = math.inf) -> Distance | None:
        """The gap between their pixels, whatever their layers. None if it is too wide or one covers nothing."""
        context = self._context
        call = abi.hm_sprite_distance, self._handle, context.sprite(other), max_distance
        return context.resolve(_to_distance, context.struct, abi.HmDistance, *call)

    def collisions(
        self,
        *,
        layers: int | None = None,
        count: bool = False,
        min_pixels: int = 1,
        skip_live: bool = False,
        by_body: bool = False,
        discrete: bool = False,
    ) -> list[Pair]:
        """Its pairs, in each of which it or its part is `a`. The keywords are as in `World.collisions`."""
        context, asked = self._context, query(None, layers, count, min_pixels, skip_live, by_body, discrete)
        call = abi.hm_collide_sprite, self._handle, asked
        return context.with_callbacks(context.resolve, to_pairs, context.results, abi.HmPair, *call)

    def probe(
        self,
        place: Iterable[float],
        *,
        layers: int | None = None,
        exclude: Sprite | None = None,
        skip_live: bool = False,
    ) -> list[Pair]:
        """The pairs that it would be in at a pose, or with a matrix of six numbers. It does not move."""
        context, numbers = self._context, unpack(place, "place", 2, 3, 4, 5, 6)
        is_matrix = len(numbers) == 6
        function = abi.hm_sprite_probe_matrix if is_matrix else abi.hm_sprite_probe
        placed = to_matrix(numbers) if is_matrix else to_pose(numbers)
        among = filter_(context, layers, exclude, skip_live)
        return context.resolve(to_pairs, context.results, abi.HmPair, function, self._handle, placed, among)

    def sweep(
        self,
        dx: float,
        dy: float,
        *,
        layers: int | None = None,
        exclude: Sprite | None = None,
        skip_live: bool = False,
        sensors: bool = False,
        leave_overlap: bool = False,
    ) -> SweepHit | None:
        """What would stop it on a move, if anything. With `sensors` those count too. It does not move.

        With `leave_overlap`, what it overlaps at the start blocks it only from going deeper.
        """
        context, desc = self._context, sweep_desc(leave_overlap)
        among = filter_(context, layers, exclude, skip_live, sensors)
        return find_impact(context, abi.hm_sprite_sweep_by, self._handle, dx, dy, desc, among)

    def sweep_to(
        self,
        x: float,
        y: float,
        angle: float | None = None,
        scale: float | Iterable[float] | None = None,
        *,
        layers: int | None = None,
        exclude: Sprite | None = None,
        skip_live: bool = False,
        sensors: bool = False,
        leave_overlap: bool = False,
    ) -> SweepHit | None:
        """`sweep` to a pose, turning and scaling on the way. An `angle` or a `scale` of None stays as it is.

        The angle changes evenly from its present number, so it may turn the long way round.
        """
        context, pose = self._context, self._pose_with(x, y, angle, scale)
        among = filter_(context, layers, exclude, skip_live, sensors)
        return find_impact(context, abi.hm_sprite_sweep_to, self._handle, pose, sweep_desc(leave_overlap), among)

    def sweep_to_all(
        self,
        x: float,
        y: float,
        angle: float | None = None,
        scale: float | Iterable[float] | None = None,
        *,
        layers: int | None = None,
        exclude: Sprite | None = None,
        skip_live: bool = False,
        sensors: bool = False,
    ) -> list[SweepContact]:
        """Every sprite on the way of `sweep_to`, once each, earliest first."""
        context, pose = self._context, self._pose_with(x, y, angle, scale)
        call = abi.hm_sprite_sweep_to_all, self._handle, pose, filter_(context, layers, exclude, skip_live, sensors)
        return context.resolve(_to_sweep_contacts, context.results, abi.HmSweepContact, *call)

    def _pose_with(self, x: float, y: float, angle: float | None, scale: float | Iterable[float] | None) -> abi.HmPose:
        scales = self.scale if scale is None else both(scale, "scale")
        return abi.HmPose(x, y, self.angle if angle is None else angle, *scales)

    def push_out(
        self,
        max_distance: int | None = None,
        *,
        layers: int | None = None,
        exclude: Sprite | None = None,
        skip_live: bool = False,
    ) -> PushOut | None:
        """The shortest move that would free it, if one is within `max_distance`, by default 64. It does not move."""
        context, distance = self._context, or_default(max_distance, "max_distance")
        among = filter_(context, layers, exclude, skip_live)
        call = abi.hm_sprite_push_out, self._handle, distance, among
        return context.resolve(_to_push_out, context.struct, abi.HmPushOut, *call)


class Sprite(SpriteView):
    """Made by `World.add` and its like. It stays until it is removed or its world closes."""

    __slots__ = ("data", "_draw")

    _context: WorldContext
    # Whether its shape is that of its parts or its tiles.
    _is_compound = False

    data: Any
    """The game's own object. It can still be read once the sprite is removed."""

    def __init__(self, context: WorldContext, handle: int) -> None:
        self._context, self._handle, self.data = context, handle, None
        # The callback of a drawn sprite, which the library can reach for as long as this holds it.
        self._draw: object = None

    @reprlib.recursive_repr()
    def __repr__(self) -> str:
        return f"<{type(self).__name__} data={self.data!r}>"

    def __copy__(self) -> NoReturn:
        raise TypeError("a sprite is copied only with its world; add another, or use deepcopy")

    def remove(self) -> None:
        self._context.remove(self._context.sprites, abi.hm_sprite_remove, self._handle)

    def ignore(self, other: Sprite, ignored: bool = True) -> None:
        """Makes two sprites, bodies or tile maps neither pair nor block each other, as a shot and its shooter."""
        self._set(abi.hm_sprite_set_ignored, self._context.sprite(other), bool(ignored))

    def teleport(self, x: float, y: float) -> None:
        """Sets its position so that it meets nothing on the way, and no continuous sprite meets it there."""
        self._set(abi.hm_sprite_teleport, x, y)

    def submit(
        self,
        *,
        layers: int | None = None,
        count: bool = False,
        min_pixels: int = 1,
        skip_live: bool = False,
        by_body: bool = False,
        discrete: bool = False,
    ) -> PairTicket:
        """Starts `collisions` without waiting for GL."""
        asked = query(None, layers, count, min_pixels, skip_live, by_body, discrete)
        return PairTicket(self._context, abi.hm_collide_sprite_submit, self._handle, asked)

    def move_and_slide(
        self,
        dx: float,
        dy: float,
        *,
        up: Iterable[float] = (0, 0),
        step_height: int = 0,
        push_distance: int | None = None,
        one_way_layers: int = 0,
        one_way_left: int = 0,
        one_way_right: int = 0,
        one_way_top: int = 0,
        one_way_bottom: int = 0,
        max_floor_angle: float | None = None,
        snap_distance: int = 0,
        constant_speed: bool = False,
        corner: int = 0,
        carry: bool = False,
        list_hits: bool = False,
        layers: int | None = None,
        exclude: Sprite | None = None,
        skip_live: bool = False,
    ) -> Slide:
        """Moves it, sliding along what it meets. `up` is (0, -1) for a platformer whose y grows downward.

        Sprites on `one_way_layers` stop it only from above, and those on `one_way_left` only when it comes from the
        lesser x; `one_way_top` is the lesser y. A slope steeper than `max_floor_angle`, in radians, is a wall. It goes
        down by up to `snap_distance` to keep a floor, and round a corner that it clips by up to `corner` pixels.
        `constant_speed` keeps its speed along slopes. With `carry` it first moves as its floor has since its last
        slide. `list_hits` fills the result's `hits`.
        """
        context, desc = self._context, sized(abi.HmSlideDesc)
        desc.up_x, desc.up_y = unpack(up, "up", 2)
        desc.step_height = u32(step_height, "step_height")
        desc.push_distance = or_default(push_distance, "push_distance")
        desc.one_way_layers = u32(one_way_layers, "one_way_layers")
        desc.one_way_left, desc.one_way_right = u32(one_way_left, "one_way_left"), u32(one_way_right, "one_way_right")
        desc.one_way_top, desc.one_way_bottom = u32(one_way_top, "one_way_top"), u32(one_way_bottom, "one_way_bottom")
        desc.snap_distance, desc.corner = u32(snap_distance, "snap_distance"), u32(corner, "corner")
        desc.flags = abi.HM_SLIDE_CARRY * bool(carry) | abi.HM_SLIDE_CONSTANT_SPEED * bool(constant_speed)
        if max_floor_angle is not None:
            desc.max_floor_angle = max_floor_angle
            # To C, 0 is the default.
            if not desc.max_floor_angle:
                raise InvalidArgumentError(f"max_floor_angle is {max_floor_angle}; pass radians above 0, or None")
        call = abi.hm_sprite_move_and_slide, self._handle, dx, dy, desc, filter_(context, layers, exclude, skip_live)
        # The library keeps the hits of the last slide alone, so a finalizer must not slide before they are read.
        if list_hits:
            desc.flags |= abi.HM_SLIDE_LIST_HITS
            return context.resolve(_to_slide_with_hits, context.exclusive, SlideHit, _slide_and_list, context, call)
        context.refuse_during(SlideHit)
        return context.resolve(_to_slide, context.struct, abi.HmSlide, *call)

    def erase_circle(self, x: float, y: float, radius: float) -> Rect:
        """Empties its texture under a circle in the world. Gives the rectangle around the texels that changed."""
        return self._edit(abi.hm_sprite_erase_circle, x, y, radius)

    def erase_rect(self, x: float, y: float, width: float, height: float) -> Rect:
        """`erase_circle` for a rectangle."""
        return self._edit(abi.hm_sprite_erase_rect, x, y, width, height)

    def erase_sprite(self, brush: Sprite) -> Rect:
        """`erase_circle` for the pixels that another sprite covers, even if that is disabled."""
        return self._edit(abi.hm_sprite_erase_sprite, self._context.sprite(brush))

    def fill_circle(self, x: float, y: float, radius: float) -> Rect:
        """Makes solid what `erase_circle` would empty. A texture never grows."""
        return self._edit(abi.hm_sprite_fill_circle, x, y, radius)

    def fill_rect(self, x: float, y: float, width: float, height: float) -> Rect:
        """Makes solid what `erase_rect` would empty."""
        return self._edit(abi.hm_sprite_fill_rect, x, y, width, height)

    def fill_sprite(self, brush: Sprite) -> Rect:
        """Makes solid what `erase_sprite` would empty."""
        return self._edit(abi.hm_sprite_fill_sprite, self._context.sprite(brush))

    def split(self, diagonal: bool = False, *, min_count: int = 0, layers: int | None = None) -> list[Sprite]:
        """Replaces it by a sprite for each of `Texture.islands`, with its pose, options and `data` and a new texture.

        A tile map stays, and loses the islands of its tiles on `layers`.
        """
        fragments = cut(self, abi.hm_sprite_split, island_desc(diagonal, min_count, layers))
        return [sprite for sprite, _, _ in fragments]

    def detach(
        self,
        dug: Iterable[int] | None = None,
        *,
        borders: Border | Iterable[Border] = (),
        anchors: Iterable[Iterable[int]] = (),
        was_anchored: bool = False,
        diagonal: bool = False,
        min_count: int = 0,
        layers: int | None = None,
    ) -> Detached:
        """Erases the islands that have no texel on `borders` or in `anchors`, and makes them sprites as `split` does.

        It looks only at those in or beside `dug`, which is what an erase gave, or with None at all. Rectangles are in
        texels. `was_anchored` promises that nothing was loose before that erase, which shortens the search.
        """
        desc, changed = detach_desc(island_desc(diagonal, min_count, layers), borders, was_anchored), abi.HmRect()
        region = None if dug is None else rect(dug, "dug")
        fragments = cut(self, abi.hm_sprite_detach, region, desc, *to_anchors(anchors), changed)
        return Detached([Fragment(*fragment) for fragment in fragments], read_rect(changed))

    def overlap_texture(self, other: Sprite) -> tuple[Texture, Rect] | None:
        """A new texture of the pixels that both cover, if any, and the rectangle of the world that it fills."""
        context, bounds = self._context, abi.HmRect()
        handle = context.number(abi.hm_texture_from_overlap, self._handle, context.sprite(other), bounds)
        return (context.textures[handle], read_rect(bounds)) if handle else None

    def capture(self, *, pivot: Pivot = (0, 0), alpha_threshold: int | None = None) -> Texture:
        """Makes an ordinary texture from one call of a drawn sprite's callback."""
        return self._context.with_callbacks(self._capture, texture_desc(pivot, alpha_threshold))

    def _capture(self, desc: abi.HmTextureDesc) -> Texture:
        texture = make_texture(self._context, abi.hm_texture_from_drawn, self._handle, desc)
        if self._context.failure is not None:
            texture.remove()
        return texture

    def _edit(self, function: Function, *shape: float) -> Rect:
        changed = abi.HmRect()
        self._set(function, *shape, changed)
        return read_rect(changed)


class Body(Sprite):
    """Made by `World.add_body`. It has no texture, and carries `parts` that never pair with each other."""

    __slots__ = ()

    _is_compound = True

    def remove(self) -> None:
        """Removes its parts too."""
        self._context.remove_with_parts(array("Q", [self._handle]), [self._handle])

    def _set_layers(self, layers: int | None, ignores: int | None) -> None:
        """The library sets both on every part, and each part is to keep the one that is not given."""
        before = [(part, part._info()) for part in self.parts]
        super()._set_layers(layers, ignores)
        for part, info in before:
            part._set_layers(info.layers if layers is None else None, info.ignores if ignores is None else None)


class Pair(NamedTuple):
    """Two sprites that collide. `pixels` is 0 unless the query counted them."""

    a: Sprite
    b: Sprite
    pixels: int


class Fragment(NamedTuple):
    """An island that has become a sprite, and the rectangle of the original's texels that its texture fills."""

    sprite: Sprite
    texels: Rect
    island: Island


class Detached(NamedTuple):
    """What came loose, and the rectangle around the texels that were erased, those of crumbs too."""

    fragments: list[Fragment]
    changed: Rect


class _SweepHit(NamedTuple):
    sprite: Sprite
    position: Point
    fraction: float
    normal: Point
    step: Point
    started_inside: bool


class SweepHit(_SweepHit):
    """`position` is the last that tested free, and `step` the one that was blocked."""

    part: Sprite | None = None
    """The part that was stopped: the swept sprite itself, unless that is a body or a map. None for a shape."""
    point: Point | None = None
    """The point of impact. `World.sweep_many` gives it only on request. Like `part`, it is not in the tuple."""
    pose: Pose | None = None
    """`position`, with the angle and the scales there. It comes with `point`."""


class SweepContact(NamedTuple):
    """A sprite that a sweep meets on its way, and where it first does. `part` is as in `SweepHit`."""

    sprite: Sprite
    fraction: float
    point: Point
    started_inside: bool
    part: Sprite


class Distance(NamedTuple):
    """The shortest line between two sprites, and the sprites, parts or tiles that it ends on. It is 0 if they touch."""

    distance: float
    a: Sprite
    b: Sprite
    point_a: Point
    point_b: Point


class _Surface(NamedTuple):
    sprite: Sprite
    normal: Point


class Surface(_Surface):
    """A sprite that a sliding one has met, and the normal that points out of it."""

    part: Sprite
    """The sliding one's part that met it, as in `SweepHit`."""


class _PushOut(NamedTuple):
    move: tuple[int, int]
    position: Point


class PushOut(_PushOut):
    """A move by whole pixels that frees a sprite, and its position after it."""

    sprite: Sprite | None = None
    """The first sprite that it overlaps now, if any. It is not in the tuple."""
    part: Sprite | None = None
    """Its own first part that overlaps that one, as in `SweepHit`."""

    def __reduce__(self) -> tuple[type[PushOut], tuple[Any, ...]]:
        """A copy has the numbers alone, since a sprite would bring its whole world."""
        return PushOut, tuple(self)


class SlideHit(NamedTuple):
    """One of the surfaces that a slide met, with the point of impact. `part` is as in `SweepHit`."""

    sprite: Sprite
    kind: SurfaceKind
    point: Point
    normal: Point
    part: Sprite


class _Slide(NamedTuple):
    position: Point
    floor: Surface | None
    wall: Surface | None
    ceiling: Surface | None
    pushed: bool
    crushed: bool


class Slide(_Slide):
    """What became of a sliding sprite. One that was `crushed` had no way out of an overlap, and has not moved."""

    floor_motion: Point = (0.0, 0.0)
    """With `carry`, how far the floor that it stood on has moved since its last slide. It is not in the tuple."""
    hits: list[SlideHit] | None = None
    """With `list_hits`, all that it met, in that order. It is not in the tuple."""


class PairTicket(Ticket):
    """A ticket for pairs."""

    __slots__ = ()

    def collect(self) -> list[Pair]:
        """Gives the pairs, waiting for them if need be, and uses the ticket up."""
        self._context.free_dropped()
        return self._collect(lambda: to_pairs(self._context.sprites, self._answer()))

    def collect_array(self) -> Any:
        """`collect`, with the answer as `World.collision_array` gives it."""
        self._context.free_dropped()
        return pair_array(self._collect(self._answer))

    def _answer(self) -> bytearray:
        return self._context.results(abi.HmPair, abi.hm_collide_collect, self._handle)


def to_objects(registry: Mapping[int, Any], handles: Iterable[int]) -> list[Any]:
    return [registry[handle] for handle in handles]


def to_pairs(sprites: Mapping[int, Sprite], data: bytearray) -> list[Pair]:
    return [new_tuple(Pair, (sprites[a], sprites[b], pixels)) for a, b, _, _, pixels in records(abi.HmPair, data)]


def to_sweep_hits(sprites: Mapping[int, Sprite], data: bytearray, parts: Iterable[int]) -> list[SweepHit | None]:
    hits: list[SweepHit | None] = []
    for record, part in zip(records(abi.HmSweepHit, data), parts, strict=True):
        sprite, _, x, y, fraction, nx, ny, dx, dy, inside = record
        hit = None
        if sprite:
            hit = new_tuple(SweepHit, (sprites[sprite], (x, y), fraction, (nx, ny), (dx, dy), inside != 0))
            hit.part = sprites[part] if part else None
        hits.append(hit)
    return hits


def find_impact(context: Context, function: Function, *arguments: Any) -> SweepHit | None:
    """Makes a sweep or a cast that fills an HmImpact."""
    return context.resolve(_to_impact, context.struct, abi.HmImpact, function, *arguments)


def _to_impact(sprites: Mapping[int, Sprite], out: abi.HmImpact) -> SweepHit | None:
    if hit := to_sweep_hits(sprites, bytearray(out.hit), [out.part])[0]:
        hit.point, hit.pose = (out.point_x, out.point_y), read_pose(out.pose)
    return hit


def _to_sweep_contacts(sprites: Mapping[int, Sprite], data: bytearray) -> list[SweepContact]:
    return [
        SweepContact(sprites[sprite], fraction, (x, y), inside != 0, sprites[part])
        for sprite, _, part, _, fraction, x, y, inside in records(abi.HmSweepContact, data)
    ]


def _to_distance(sprites: Mapping[int, Sprite], out: abi.HmDistance) -> Distance | None:
    if not out.a:
        return None
    return Distance(out.distance, sprites[out.a], sprites[out.b], (out.a_x, out.a_y), (out.b_x, out.b_y))


def _to_push_out(sprites: Mapping[int, Sprite], out: abi.HmPushOut) -> PushOut | None:
    if not out.found:
        return None
    push = PushOut((out.dx, out.dy), (out.x, out.y))
    if out.sprite:
        push.sprite, push.part = sprites[out.sprite], sprites[out.part]
    return push


def _to_slide(sprites: Mapping[int, Sprite], out: abi.HmSlide) -> Slide:
    floor = _to_surface(sprites, out.floor, out.floor_part)
    wall = _to_surface(sprites, out.wall, out.wall_part)
    ceiling = _to_surface(sprites, out.ceiling, out.ceiling_part)
    slide = Slide((out.x, out.y), floor, wall, ceiling, bool(out.pushed), bool(out.crushed))
    slide.floor_motion = out.floor_dx, out.floor_dy
    return slide


def _slide_and_list(context: Context, call: tuple[Any, ...]) -> tuple[abi.HmSlide, bytearray]:
    return context.struct(abi.HmSlide, *call), context.results(abi.HmSlideHit, abi.hm_slide_get_hits)


def _to_slide_with_hits(sprites: Mapping[int, Sprite], answer: tuple[abi.HmSlide, bytearray]) -> Slide:
    out, data = answer
    slide, offsets = _to_slide(sprites, out), range(0, len(data), sizeof(abi.HmSlideHit))
    slide.hits = [_to_slide_hit(sprites, abi.HmSlideHit.from_buffer(data, offset)) for offset in offsets]
    return slide


def _to_slide_hit(sprites: Mapping[int, Sprite], hit: abi.HmSlideHit) -> SlideHit:
    normal = hit.surface.normal_x, hit.surface.normal_y
    return SlideHit(sprites[hit.surface.sprite], _SURFACE_KINDS[hit.kind], (hit.x, hit.y), normal, sprites[hit.part])


def _to_surface(sprites: Mapping[int, Sprite], met: abi.HmSurface, part: int) -> Surface | None:
    if not met.sprite:
        return None
    surface = Surface(sprites[met.sprite], (met.normal_x, met.normal_y))
    surface.part = sprites[part]
    return surface
