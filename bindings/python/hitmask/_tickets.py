"""Queries that are submitted now and collected later."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Mapping
from ctypes import c_uint32
from typing import TYPE_CHECKING, Any

from . import _abi as abi
from . import _results as results
from ._context import Context, Function, Member
from ._errors import Error, InvalidHandleError
from ._values import Events, Pair

if TYPE_CHECKING:
    from ._sprite import Sprite


class Ticket(Member):
    """A query in flight. Its answer is that of the moment of submission, and may name sprites removed since."""

    __slots__ = ("_gone", "_failure")

    def __init__(self, context: Context, submit: Function, *arguments: Any) -> None:
        earlier, context.failure = context.failure, None
        try:
            super().__init__(context, context.number(submit, *arguments))
        finally:
            # Raised on collection: raising it now would lose the ticket.
            self._failure, context.failure = context.failure, earlier
        # The sprites removed since, which the answer may name and whose callbacks may yet run.
        self._gone: dict[int, Sprite] = {}
        context.tickets.add(self)

    @property
    def ready(self) -> bool:
        """Whether `collect` would return at once."""
        with self._context.turn():
            return bool(self._context.number(abi.hm_ticket_poll, self._handle, kind=c_uint32))

    def _land(self, kind: Any, collect: Function) -> tuple[Mapping[int, Sprite], bytearray]:
        context = self._context
        try:
            data = context.results(kind, collect, self._handle)
        except Error:
            # Some failures use the ticket up and some do not. Only the library knows which.
            try:
                context.number(abi.hm_ticket_poll, self._handle, kind=c_uint32)
            except InvalidHandleError:
                self._settle()
            except Error:
                pass
            raise
        gone = self._gone
        self._settle()
        return ChainMap(gone, context.sprites) if gone else context.sprites, data

    def _settle(self) -> None:
        self._context.tickets.discard(self)
        self._context.failure = self._failure or self._context.failure
        self._gone, self._failure = {}, None


class PairTicket(Ticket):
    """A ticket for pairs."""

    __slots__ = ()

    def collect(self) -> list[Pair]:
        """Gives the pairs, waiting for them if need be, and uses the ticket up."""
        with self._context.turn(), self._context.calling_back():
            return results.pairs(*self._land(abi.HmPair, abi.hm_collide_collect))

    def collect_array(self) -> Any:
        """`collect`, with the answer as `World.collision_array` gives it."""
        with self._context.turn(), self._context.calling_back():
            return results.pair_array(self._land(abi.HmPair, abi.hm_collide_collect)[1])


class EventTicket(Ticket):
    """A ticket for events. These are collected in the order of their submission."""

    __slots__ = ()

    def collect(self) -> Events:
        """Gives the events, waiting for them if need be, and uses the ticket up."""
        context = self._context
        with context.turn():
            with context.calling_back():
                context.history.advance(*self._land(abi.HmEvent, abi.hm_collide_events_collect))
            return context.history.tell()
