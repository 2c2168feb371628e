"""A sprite, and the questions and edits that are about one."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable
from ctypes import sizeof
from typing import Any

from . import _abi as abi
from . import _results as results
from ._context import Context, Function
from ._convert import first, or_default, sized, u32, unpack
from ._options import Pivot, filter_, query, texture_desc
from ._sprite_state import SpriteState, to_matrix, to_pose
from ._texture import Texture
from ._tickets import PairTicket
from ._values import Contact, Pair, PushOut, Rect, Slide, Surface, SweepHit, read_rect


class Sprite(SpriteState):
    """Made by `World.add` and its like. It stays until it is removed or its world closes.

    In its queries `layers`, `exclude` and `skip_live` are as in `World.at`.
    """

    __slots__ = ("_draw",)

    def __init__(self, context: Context, handle: int, data: Any, draw: object = None) -> None:
        super().__init__(context, handle)
        self.data, self._draw = data, draw
        context.sprites[handle] = self

    @reprlib.recursive_repr()
    def __repr__(self) -> str:
        return f"<Sprite data={self.data!r}>"

    def remove(self) -> None:
        with self._context.turn():
            self._context.call(abi.hm_sprite_remove, self._own())
            self._context.forget([self._handle])

    def overlap(self, other: Sprite) -> int:
        """The pixels that both cover, whatever their layers, and even if they are disabled."""
        context = self._context
        with context.turn(), context.calling_back():
            return context.number(abi.hm_collide_pair, self._own(), context.sprite(other))

    def contact(self, other: Sprite) -> Contact | None:
        """Where the two overlap, if they do."""
        context = self._context
        with context.turn():
            out = context.struct(abi.HmContact, abi.hm_collide_contact, self._own(), context.sprite(other))
        contact = Contact(out.pixels, read_rect(out.bounds), (out.x, out.y), (out.normal_x, out.normal_y))
        return contact if out.pixels else None

    def collisions(
        self, *, layers: int | None = None, count: bool = False, min_pixels: int = 1, skip_live: bool = False
    ) -> list[Pair]:
        """Its pairs, in each of which it is `a`. The keywords are as in `World.collisions`."""
        context, asked = self._context, query(None, layers, count, min_pixels, skip_live)
        with context.turn(), context.calling_back():
            data = context.results(abi.HmPair, abi.hm_collide_sprite, self._own(), asked)
            return results.pairs(context.sprites, data)

    def submit(
        self, *, layers: int | None = None, count: bool = False, min_pixels: int = 1, skip_live: bool = False
    ) -> PairTicket:
        """Starts `collisions` without waiting for GL."""
        asked = query(None, layers, count, min_pixels, skip_live)
        with self._context.turn():
            return PairTicket(self._context, abi.hm_collide_sprite_submit, self._own(), asked)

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
        with context.turn():
            among = filter_(context, layers, exclude, skip_live)
            return results.pairs(context.sprites, context.results(abi.HmPair, function, self._own(), placed, among))

    def sweep(
        self, dx: float, dy: float, *, layers: int | None = None, exclude: Sprite | None = None, skip_live: bool = False
    ) -> SweepHit | None:
        """What would stop it on a move, if anything. It does not move."""
        context, hit = self._context, bytearray(sizeof(abi.HmSweepHit))
        with context.turn():
            among = filter_(context, layers, exclude, skip_live)
            context.call(abi.hm_sprite_sweep, self._own(), dx, dy, among, first(abi.HmSweepHit, hit))
            return results.sweep_hits(context.sprites, hit)[0]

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
        with context.turn():
            among = filter_(context, layers, exclude, skip_live)
            out = context.struct(abi.HmPushOut, abi.hm_sprite_push_out, self._own(), distance, among)
        return PushOut((out.dx, out.dy), (out.x, out.y)) if out.found else None

    def move_and_slide(
        self,
        dx: float,
        dy: float,
        *,
        up: Iterable[float] = (0, 0),
        step_height: int = 0,
        push_distance: int | None = None,
        one_way_layers: int = 0,
        layers: int | None = None,
        exclude: Sprite | None = None,
        skip_live: bool = False,
    ) -> Slide:
        """Moves it, sliding along what it meets. `up` is (0, -1) for a platformer whose y grows downward."""
        context, desc = self._context, sized(abi.HmSlideDesc)
        desc.up_x, desc.up_y = unpack(up, "up", 2)
        desc.step_height = u32(step_height, "step_height")
        desc.push_distance = or_default(push_distance, "push_distance")
        desc.one_way_layers = u32(one_way_layers, "one_way_layers")
        with context.turn():
            among = filter_(context, layers, exclude, skip_live)
            out = context.struct(abi.HmSlide, abi.hm_sprite_move_and_slide, self._own(), dx, dy, desc, among)
            floor, wall, ceiling = (
                Surface(context.sprites[met.sprite], (met.normal_x, met.normal_y)) if met.sprite else None
                for met in (out.floor, out.wall, out.ceiling)
            )
        return Slide((out.x, out.y), floor, wall, ceiling, bool(out.pushed), bool(out.crushed))

    def erase_circle(self, x: float, y: float, radius: float) -> Rect:
        """Empties its texture under a circle in the world. Gives the rectangle around the texels that changed."""
        return self._edit(abi.hm_sprite_erase_circle, x, y, radius)

    def erase_rect(self, x: float, y: float, width: float, height: float) -> Rect:
        """`erase_circle` for a rectangle."""
        return self._edit(abi.hm_sprite_erase_rect, x, y, width, height)

    def erase_sprite(self, brush: Sprite) -> Rect:
        """`erase_circle` for the pixels that another sprite covers, even if that is disabled."""
        return self._edit(abi.hm_sprite_erase_sprite, self._brush(brush))

    def fill_circle(self, x: float, y: float, radius: float) -> Rect:
        """Makes solid what `erase_circle` would empty. A texture never grows."""
        return self._edit(abi.hm_sprite_fill_circle, x, y, radius)

    def fill_rect(self, x: float, y: float, width: float, height: float) -> Rect:
        """Makes solid what `erase_rect` would empty."""
        return self._edit(abi.hm_sprite_fill_rect, x, y, width, height)

    def fill_sprite(self, brush: Sprite) -> Rect:
        """Makes solid what `erase_sprite` would empty."""
        return self._edit(abi.hm_sprite_fill_sprite, self._brush(brush))

    def capture(self, *, pivot: Pivot = (0, 0), alpha_threshold: int | None = None) -> Texture:
        """Makes an ordinary texture from one call of a drawn sprite's callback."""
        context, desc = self._context, texture_desc(pivot, alpha_threshold)
        with context.turn(), context.calling_back():
            texture = Texture(context, context.number(abi.hm_texture_from_drawn, self._own(), desc))
            if context.failure is not None:
                context.call(abi.hm_texture_remove, context.textures.pop(texture._handle)._handle)
            return texture

    def _brush(self, brush: Sprite) -> int:
        with self._context.turn():
            return self._context.sprite(brush)

    def _edit(self, function: Function, *shape: float) -> Rect:
        changed = abi.HmRect()
        self._set(function, *shape, changed)
        return read_rect(changed)
