"""Turns the library's arrays of results into Python's values."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from . import _abi as abi
from ._convert import records
from ._values import Pair, RayHit, SweepHit

if TYPE_CHECKING:
    from ._sprite import Sprite


def pairs(sprites: Mapping[int, Sprite], data: bytearray) -> list[Pair]:
    # Twice as quick as Pair(...), which runs Python code.
    new = tuple.__new__
    return [new(Pair, (sprites[a], sprites[b], pixels)) for a, b, _, _, pixels in records(abi.HmPair, data)]


def pair_array(data: bytearray) -> Any:
    import numpy

    return numpy.frombuffer(data, _pair_dtype())


@cache
def _pair_dtype() -> Any:
    import numpy

    whole: Any = numpy.dtype(abi.HmPair)
    offsets = [whole.fields[name][1] for name in ("user_a", "user_b", "pixels")]
    names = ["a", "b", "pixels"]
    return numpy.dtype({"names": names, "formats": ["i8"] * 3, "offsets": offsets, "itemsize": whole.itemsize})


def hits(sprites: Mapping[int, Sprite], data: bytearray) -> list[Sprite]:
    return [sprites[sprite] for sprite, _ in records(abi.HmHit, data)]


def ray_hits(sprites: Mapping[int, Sprite], data: bytearray) -> list[RayHit | None]:
    return [
        RayHit(sprites[sprite], (x, y), fraction, (nx, ny), (column, row), bool(inside)) if sprite else None
        for sprite, _, x, y, fraction, nx, ny, column, row, inside in records(abi.HmRayHit, data)
    ]


def sweep_hits(sprites: Mapping[int, Sprite], data: bytearray) -> list[SweepHit | None]:
    return [
        SweepHit(sprites[sprite], (x, y), fraction, (nx, ny), (step_x, step_y), bool(inside)) if sprite else None
        for sprite, _, x, y, fraction, nx, ny, step_x, step_y, inside in records(abi.HmSweepHit, data)
    ]
