"""The sprites of the pairs that have begun, kept so that an end event can name one that was removed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import _abi as abi
from ._convert import records
from ._values import Event, Events

if TYPE_CHECKING:
    from ._sprite import Sprite


@dataclass
class History:
    # As in the library's history, by the two handles.
    touching: dict[tuple[int, int], Event] = field(default_factory=dict)
    # Whether each began. Events wait here while a call raises the exception of a draw callback in their place.
    untold: dict[Event, bool] = field(default_factory=dict)

    def copy(self) -> History:
        return History(self.touching.copy(), self.untold.copy())

    def advance(self, sprites: Mapping[int, Sprite], data: bytearray) -> None:
        for a, b, _, _, began, _ in records(abi.HmEvent, data):
            if began:
                event = self.touching[a, b] = Event(sprites[a], sprites[b])
            else:
                event = self.touching.pop((a, b))
            # An event cancels its opposite.
            if self.untold.pop(event, None) is None:
                self.untold[event] = bool(began)

    def tell(self) -> Events:
        events = Events([], [])
        for event, began in self.untold.items():
            (events.began if began else events.ended).append(event)
        self.untold.clear()
        return events
