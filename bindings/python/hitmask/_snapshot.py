"""Rollback."""

from __future__ import annotations

from . import _abi as abi
from ._context import Context, Member


class Snapshot(Member):
    """A saved state of a world. It stays, with its sprites and their data, until it is removed or the world closes."""

    __slots__ = ("_state",)

    def __init__(self, context: Context) -> None:
        state = context.sprites.copy(), context.textures.copy(), context.history.copy(), context.next_id
        super().__init__(context, context.number(abi.hm_snapshot_take))
        self._state = state
        context.snapshots[self._handle] = self

    def restore(self) -> None:
        """Goes back. Objects made since become invalid, and those removed since are valid again."""
        context = self._context
        with context.turn():
            context.call(abi.hm_snapshot_restore, context.snapshot(self))
            sprites, textures, history, context.next_id = self._state
            gone = context.forget(context.sprites.keys() - sprites.keys())
            context.sprites, context.textures, context.history = sprites.copy(), textures.copy(), history.copy()
        del gone  # Only now, as `forget` asks.

    def remove(self) -> None:
        context = self._context
        with context.turn():
            context.call(abi.hm_snapshot_remove, context.snapshot(self))
            del context.snapshots[self._handle]
        del self._state
