"""A faster pygame.sprite.groupcollide.

Only boxes go to hitmask's grid. pygame's own masks judge the pairs that it finds, so nothing is kept between calls
that an edited mask or a new surface could make stale.
"""

from __future__ import annotations

import threading
from array import array
from collections.abc import Callable
from ctypes import c_uint64
from typing import Any

import pygame

from . import _abi as abi
from ._convert import first, sized
from ._errors import Error
from ._options import query
from ._world import World

__all__ = ["groupcollide"]

# With no more pairs than this, pygame compares all their boxes sooner than the grid is filled.
_FEW_PAIRS = 200 * 200
# Added to each box's size. pygame truncates the offset between two FRects, and a Rect truncates each position.
_SLACK = 2

_Box = tuple[float, float, int, int]
_local = threading.local()


def groupcollide(
    groupa: Any, groupb: Any, dokilla: bool, dokillb: bool, collided: Callable[[Any, Any], Any] | None = None
) -> dict[Any, list[Any]]:
    """Gives what pygame.sprite.groupcollide gives, and calls that unless `collided` is pygame.sprite.collide_mask."""
    kinds = pygame.sprite.AbstractGroup, list, tuple
    if collided is not pygame.sprite.collide_mask or not (isinstance(groupa, kinds) and isinstance(groupb, kinds)):
        return pygame.sprite.groupcollide(groupa, groupb, dokilla, dokillb, collided)
    found: dict[Any, list[Any]] = {}
    waiting = list(groupa)
    while waiting:
        waiting = waiting[_collide(waiting, groupb, dokillb, found) :]
    if dokilla:
        for sprite in found:
            sprite.kill()
    return found


def _collide(lefts: list[Any], group: Any, kill: bool, found: dict[Any, list[Any]]) -> int:
    """Returns how many of `lefts` are done. It stops after a kill() of the game's own, which may change anything."""
    rights = list(group)
    try:
        neighbours = _neighbours(_boxes(lefts), _boxes(rights))
    except (AttributeError, TypeError, OverflowError, Error):
        # Past the library's limits, or not sprites at all: pygame gives its answer, or its own error.
        found.update(pygame.sprite.groupcollide(lefts, group, False, kill, pygame.sprite.collide_mask))  # type: ignore[arg-type]
        return len(lefts)
    masks: list[Any] = [None] * len(rights)
    for index, near in neighbours.items():
        left, hits = lefts[index], []
        x, y, overlap = left.rect[0], left.rect[1], _mask(left).overlap
        for other in near:
            right, mask = rights[other], masks[other]
            if mask is None:
                mask = masks[other] = _mask(right)
            rect = right.rect
            if overlap(mask, (rect[0] - x, rect[1] - y)) and (not kill or right in group):
                hits.append(right)
        if hits:
            found[left] = hits
            if kill and not _kill(hits):
                return index + 1
    return len(lefts)


def _kill(sprites: list[Any]) -> bool:
    """Returns whether all of them only left their groups."""
    is_plain = all(getattr(sprite.kill, "__func__", None) is pygame.sprite.Sprite.kill for sprite in sprites)
    for sprite in sprites:
        sprite.kill()
    return is_plain


def _mask(sprite: Any) -> Any:
    return sprite.mask if hasattr(sprite, "mask") else pygame.mask.from_surface(sprite.image)


def _boxes(sprites: list[Any]) -> list[_Box]:
    """The size is the mask's, which need not be the rect's."""
    boxes = []
    for sprite in sprites:
        width, height = (sprite.mask if hasattr(sprite, "mask") else sprite.image).get_size()
        rect = sprite.rect
        boxes.append((rect[0], rect[1], width + _SLACK, height + _SLACK))
    return boxes


def _neighbours(lefts: list[_Box], rights: list[_Box]) -> dict[int, list[int]]:
    """For each left box that overlaps any, the right ones that it overlaps. All indices ascend."""
    if len(lefts) * len(rights) <= _FEW_PAIRS:
        rects = list(map(pygame.Rect, rights))
        return {index: near for index, box in enumerate(lefts) if (near := pygame.Rect(box).collidelistall(rects))}
    if not hasattr(_local, "grid"):
        _local.grid = _Grid()
    neighbours: dict[int, list[int]] = {}
    for left, right in _local.grid.pairs(lefts, rights):
        neighbours.setdefault(left, []).append(right)
    return neighbours


class _Grid:
    """A world in which each box is one stretched texel. Its sprites last for one call, so they get no objects."""

    def __init__(self) -> None:
        world = World()
        self._context, self._texel = world._context, world.rect_texture(1, 1)._handle

    def pairs(self, lefts: list[_Box], rights: list[_Box]) -> zip[tuple[int, int]]:
        context, handles = self._context, array("Q")
        with context.turn():
            try:
                handles += self._insert(lefts, 1)
                handles += self._insert(rights, 2)
                data = context.results(abi.HmPair, abi.hm_collide_all, query(1, 2, False, 1, False))
            finally:
                context.call(abi.hm_sprites_remove, first(c_uint64, handles), len(handles))
        # An HmPair is five words, and its third and fourth are the user data.
        words = array("Q", data)
        return zip(words[2::5], words[3::5], strict=True)

    def _insert(self, boxes: list[_Box], layer: int) -> array[int]:
        numbers: list[float] = []
        for x, y, width, height in boxes:
            numbers += x, y, 0, width, height
        poses, indices = array("f", numbers), array("Q", range(len(boxes)))
        desc, handles = sized(abi.HmSpriteDesc, texture=self._texel, layers=layer, ignores=layer), indices[:]
        inputs = first(abi.HmPose, poses), first(c_uint64, indices), len(boxes)
        self._context.call(abi.hm_sprites_insert, desc, *inputs, first(c_uint64, handles))
        return handles
