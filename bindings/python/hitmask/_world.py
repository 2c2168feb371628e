"""A world: its life, its snapshots and its pictures. Its other parts are its base classes."""

from __future__ import annotations

from collections.abc import Iterable
from ctypes import c_uint8
from typing import NoReturn

from . import _abi as abi
from ._context import Context
from ._convert import FilePath, first, or_default, path, rect, sized, u32, unpack
from ._gl import Gl
from ._images import GREATEST_SIDE, check_size
from ._options import filter_
from ._queries import Queries
from ._snapshot import Snapshot
from ._sprite import Sprite
from ._values import BACKENDS, Info, Pixels, Rect, Stats

# The longer side of a picture whose area and size were both left to the default.
_OVERVIEW_SIDE = GREATEST_SIDE // 4


class World(Gl, Queries):
    """Textures and sprites. One thread at a time uses a world, and any thread may."""

    def __init__(
        self,
        *,
        cell_size: int | None = None,
        threads: int = 1,
        max_candidates: int | None = None,
        one_sided: bool = False,
        portable: bool = False,
    ) -> None:
        """`one_sided` makes one sprite's interest in another enough for a pair. `portable` turns SIMD off."""
        desc = sized(
            abi.HmContextDesc,
            cell_size=or_default(cell_size, "cell_size"),
            threads=u32(threads, "threads"),
            max_candidates=or_default(max_candidates, "max_candidates"),
            flags=abi.HM_CONTEXT_ONE_SIDED * bool(one_sided) | abi.HM_CONTEXT_PORTABLE * bool(portable),
        )
        # So that a handle names one object for ever, across restores too.
        desc.flags |= abi.HM_CONTEXT_UNIQUE_HANDLES
        self._context = Context(desc)

    def __enter__(self) -> World:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a World cannot be copied or pickled; take a snapshot instead")

    def close(self) -> None:
        """Frees the world. It makes no GL call: `detach_gl` first, if the GL context is to live on."""
        self._context.close()

    @property
    def closed(self) -> bool:
        return self._context.closed

    @property
    def info(self) -> Info:
        with self._context.turn():
            info = self._context.struct(abi.HmContextInfo, abi.hm_context_get_info)
        return Info(BACKENDS[info.backend], info.sprites, info.textures, info.cell_size, info.kernel.decode())

    @property
    def stats(self) -> Stats:
        with self._context.turn():
            stats = self._context.struct(abi.HmStats, abi.hm_context_get_stats)
        return Stats(BACKENDS[stats.backend], stats.candidates, stats.pairs, stats.gl_queries, stats.gl_waits)

    def snapshot(self) -> Snapshot:
        """Saves the sprites, the textures and the history of events, for `Snapshot.restore`."""
        with self._context.turn():
            return Snapshot(self._context)

    def draw(
        self,
        area: Iterable[int] | None = None,
        size: Iterable[int] | None = None,
        *,
        boxes: bool = False,
        cells: bool = False,
        layers: int | None = None,
        exclude: Sprite | None = None,
        skip_live: bool = False,
    ) -> Pixels:
        """Draws an area, by default that of all sprites, as RGBA of a size. Pixels covered more than once are red."""
        context, view = self._context, self._view(area, size, boxes, cells)
        check_size(view.width, view.height)
        rgba = bytearray(4 * view.width * view.height)
        with context.turn():
            among = filter_(context, layers, exclude, skip_live)
            context.call(abi.hm_context_draw, view, among, first(c_uint8, rgba), len(rgba))
        return Pixels(rgba, view.width, view.height)

    def save_png(
        self,
        file: FilePath,
        area: Iterable[int] | None = None,
        size: Iterable[int] | None = None,
        *,
        boxes: bool = False,
        cells: bool = False,
        layers: int | None = None,
        exclude: Sprite | None = None,
        skip_live: bool = False,
    ) -> None:
        """Writes what `draw` draws to a file."""
        context, view = self._context, self._view(area, size, boxes, cells)
        with context.turn():
            context.call(abi.hm_context_draw_png, view, filter_(context, layers, exclude, skip_live), path(file))

    @property
    def bounds(self) -> Rect:
        """A rectangle that holds every pixel that an enabled sprite covers."""
        boxes = [box for sprite in self.sprites if sprite.enabled and (box := sprite.bounds).width and box.height]
        if not boxes:
            return Rect(0, 0, 0, 0)
        x, y = min(box.x for box in boxes), min(box.y for box in boxes)
        return Rect(x, y, max(box.x + box.width for box in boxes) - x, max(box.y + box.height for box in boxes) - y)

    def _view(self, area: Iterable[int] | None, size: Iterable[int] | None, boxes: bool, cells: bool) -> abi.HmViewDesc:
        view = sized(abi.HmViewDesc, flags=abi.HM_VIEW_BOXES * bool(boxes) | abi.HM_VIEW_CELLS * bool(cells))
        shrink = 1
        if area is None:
            x, y, width, height = self.bounds
            area = x - 1, y - 1, width + 2, height + 2
            shrink = -(-(max(width, height) + 2) // _OVERVIEW_SIDE)
        view.area = rect(area, "area")
        if size is None:
            view.width, view.height = -(-view.area.width // shrink), -(-view.area.height // shrink)
        else:
            view.width, view.height = (or_default(side, "a side of size") for side in unpack(size, "size", 2))
        return view
