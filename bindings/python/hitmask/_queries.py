"""The part of a world that answers questions. Every answer is a copy, which no later call changes."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from ctypes import c_uint64, sizeof
from typing import Any

from . import _abi as abi
from . import _results as results
from ._context import Context, Function
from ._convert import Rows, as_list, first, floats, same_length, unpack
from ._options import filter_, query
from ._sprite import Sprite
from ._tickets import EventTicket, PairTicket
from ._values import Events, Pair, RayHit, SweepHit


class Queries:
    _context: Context

    def collisions(
        self,
        layers_a: int | None = None,
        layers_b: int | None = None,
        *,
        count: bool = False,
        min_pixels: int = 1,
        skip_live: bool = False,
    ) -> list[Pair]:
        """Each pair that collides, once, with `a` on one of `layers_a` and `b` on one of `layers_b`; None is any.

        `a` is the older sprite unless the layers decide. `count` counts each pair's pixels, which takes longer.
        """
        context, asked = self._context, query(layers_a, layers_b, count, min_pixels, skip_live)
        with context.turn(), context.calling_back():
            return results.pairs(context.sprites, context.results(abi.HmPair, abi.hm_collide_all, asked))

    def collision_array(
        self,
        layers_a: int | None = None,
        layers_b: int | None = None,
        *,
        count: bool = False,
        min_pixels: int = 1,
        skip_live: bool = False,
    ) -> Any:
        """`collisions` as one numpy array with the fields "a" and "b", which hold the sprites' ids, and "pixels"."""
        context, asked = self._context, query(layers_a, layers_b, count, min_pixels, skip_live)
        with context.turn(), context.calling_back():
            return results.pair_array(context.results(abi.HmPair, abi.hm_collide_all, asked))

    def submit(
        self,
        layers_a: int | None = None,
        layers_b: int | None = None,
        *,
        count: bool = False,
        min_pixels: int = 1,
        skip_live: bool = False,
    ) -> PairTicket:
        """Starts `collisions` without waiting for GL."""
        asked = query(layers_a, layers_b, count, min_pixels, skip_live)
        with self._context.turn():
            return PairTicket(self._context, abi.hm_collide_all_submit, asked)

    def events(self) -> Events:
        """The pairs that began and that ended since events were last taken. Every begin gets exactly one end."""
        context = self._context
        with context.turn():
            with context.calling_back():
                context.history.advance(context.sprites, context.results(abi.HmEvent, abi.hm_collide_events))
            return context.history.tell()

    def submit_events(self) -> EventTicket:
        """Starts `events` without waiting for GL. The ticket must be collected before `events` works again."""
        with self._context.turn():
            return EventTicket(self._context, abi.hm_collide_events_submit)

    def overlaps(self, sprites: Iterable[Sprite], others: Iterable[Sprite]) -> list[int]:
        """`Sprite.overlap` for each sprite and its other, in one batch."""
        context, sides = self._context, (as_list(sprites), as_list(others))
        with context.turn(), context.calling_back():
            a, b = map(context.handles, sides)
            same_length("others", len(b), len(a))
            pixels = array("Q", bytes(8 * len(a)))
            context.call(abi.hm_collide_pairs, first(c_uint64, a), first(c_uint64, b), len(a), first(c_uint64, pixels))
        return pixels.tolist()

    def at(
        self, x: float, y: float, *, layers: int | None = None, exclude: Sprite | None = None, skip_live: bool = False
    ) -> list[Sprite]:
        """The sprites that cover the pixel that holds a point, oldest first.

        It looks on `layers`, where None is any, and leaves out `exclude`. Live and drawn sprites are an error unless
        `skip_live` leaves them out.
        """
        return self._find(abi.hm_collide_point, (x, y), layers, exclude, skip_live)

    def in_rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        layers: int | None = None,
        exclude: Sprite | None = None,
        skip_live: bool = False,
    ) -> list[Sprite]:
        """`at` for the pixels whose centres are in a rectangle."""
        return self._find(abi.hm_collide_rect, (x, y, width, height), layers, exclude, skip_live)

    def in_circle(
        self,
        x: float,
        y: float,
        radius: float,
        *,
        layers: int | None = None,
        exclude: Sprite | None = None,
        skip_live: bool = False,
    ) -> list[Sprite]:
        """`at` for the pixels whose centres are in or on a circle."""
        return self._find(abi.hm_collide_circle, (x, y, radius), layers, exclude, skip_live)

    def raycast(
        self,
        start: Iterable[float],
        end: Iterable[float],
        *,
        layers: int | None = None,
        exclude: Sprite | None = None,
        skip_live: bool = False,
    ) -> RayHit | None:
        """The first covered pixel on a segment, if there is one. The keywords are as in `at`."""
        context, ray, hit = self._context, _ray(start, end), bytearray(sizeof(abi.HmRayHit))
        with context.turn():
            context.call(abi.hm_ray_cast, ray, filter_(context, layers, exclude, skip_live), first(abi.HmRayHit, hit))
            return results.ray_hits(context.sprites, hit)[0]

    def raycast_all(
        self,
        start: Iterable[float],
        end: Iterable[float],
        *,
        layers: int | None = None,
        exclude: Sprite | None = None,
        skip_live: bool = False,
    ) -> list[RayHit]:
        """The first pixel of every sprite on a segment, nearest first."""
        context, ray = self._context, _ray(start, end)
        with context.turn():
            data = context.results(abi.HmRayHit, abi.hm_ray_cast_all, ray, filter_(context, layers, exclude, skip_live))
            return list(filter(None, results.ray_hits(context.sprites, data)))

    def raycast_many(
        self,
        rays: Rows,
        *,
        casters: Iterable[Sprite] | None = None,
        layers: int | None = None,
        exclude: Sprite | None = None,
        skip_live: bool = False,
    ) -> list[RayHit | None]:
        """`raycast` for each row of x0, y0, x1, y1. Each ray leaves out its own one of `casters`."""
        context, flat = self._context, floats(rays, "rays", 4)
        count, listed = len(flat) // 4, None if casters is None else as_list(casters)
        hits = bytearray(count * sizeof(abi.HmRayHit))
        with context.turn():
            own = [0] * count if listed is None else context.handles(listed)
            same_length("casters", len(own), count)
            packed = bytearray().join(bytes(abi.HmRay(*flat[4 * i : 4 * i + 4], own[i])) for i in range(count))
            among = filter_(context, layers, exclude, skip_live)
            context.call(abi.hm_rays_cast, first(abi.HmRay, packed), count, among, first(abi.HmRayHit, hits))
            return results.ray_hits(context.sprites, hits)

    def sweep_many(
        self,
        sprites: Iterable[Sprite],
        moves: Rows,
        *,
        layers: int | None = None,
        exclude: Sprite | None = None,
        skip_live: bool = False,
    ) -> list[SweepHit | None]:
        """`Sprite.sweep` for each sprite and its row of dx, dy, among the others as they stand."""
        context, listed, flat = self._context, as_list(sprites), floats(moves, "moves", 2)
        with context.turn():
            handles = context.handles(listed)
            same_length("moves", len(flat) // 2, len(handles))
            hits = bytearray(len(handles) * sizeof(abi.HmSweepHit))
            inputs = first(c_uint64, handles), first(abi.HmMove, flat), len(handles)
            among = filter_(context, layers, exclude, skip_live)
            context.call(abi.hm_sprites_sweep, *inputs, among, first(abi.HmSweepHit, hits))
            return results.sweep_hits(context.sprites, hits)

    def _find(
        self, function: Function, shape: tuple[float, ...], layers: int | None, exclude: Sprite | None, skip_live: bool
    ) -> list[Sprite]:
        context = self._context
        with context.turn():
            data = context.results(abi.HmHit, function, *shape, filter_(context, layers, exclude, skip_live))
            return results.hits(context.sprites, data)


def _ray(start: Iterable[float], end: Iterable[float]) -> abi.HmRay:
    return abi.HmRay(*unpack(start, "start", 2), *unpack(end, "end", 2))
