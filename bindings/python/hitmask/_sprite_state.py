"""The attributes of a sprite. They all live in the library, though `_quick` keeps copies of positions."""

from __future__ import annotations

from collections.abc import Iterable
from ctypes import c_uint32
from typing import Any

from . import _abi as abi
from ._context import Member
from ._convert import both, integer, rect, u32, unpack
from ._errors import InvalidStateError
from ._native_context import Function
from ._quick import coordinate
from ._texture import Texture
from ._values import POSE_DEFAULTS, Kind, Matrix, Point, Pose, Rect, read_pose, read_rect

_KINDS: dict[int, Kind] = {
    abi.HM_KIND_SPRITE: "sprite",
    abi.HM_KIND_BODY: "body",
    abi.HM_KIND_TILEMAP: "tilemap",
    abi.HM_KIND_TILE: "tile",
}


def to_pose(pose: Iterable[float]) -> abi.HmPose:
    given = unpack(pose, "pose", 2, 3, 4, 5)
    return abi.HmPose(*given, *POSE_DEFAULTS[len(given) - 2 :])


def to_matrix(matrix: Iterable[float]) -> abi.HmMatrix:
    return abi.HmMatrix(*unpack(matrix, "matrix", 6))


def _read_matrix(matrix: abi.HmMatrix) -> Matrix:
    return Matrix(matrix.a, matrix.b, matrix.c, matrix.d, matrix.x, matrix.y)


def to_id(number: int) -> int:
    """Ids are signed in numpy's arrays, where they are indices."""
    return integer(number, "id", 0, 2**63 - 1)


class SpriteState(Member):
    __slots__ = ()

    @property
    def alive(self) -> bool:
        """False once it is removed, is undone by a restore, or its world is closed."""
        return self._context.is_alive(self._context.sprites, abi.hm_sprite_get_serial, self._handle)

    @property
    def kind(self) -> Kind:
        return _KINDS[self._info().kind]

    @property
    def cell(self) -> tuple[int, int] | None:
        """A tile's column and row. None for any other sprite."""
        info = self._info()
        return (info.column, info.row) if info.kind == abi.HM_KIND_TILE else None

    @property
    def position(self) -> Point:
        """Of the pivot. A part's is in its body's frame, as are its pose and its matrix."""
        matrix = self._info().matrix
        return matrix.x, matrix.y

    @position.setter
    def position(self, position: Iterable[float]) -> None:
        self._set(abi.hm_sprite_set_position, *unpack(position, "position", 2))

    x: float = coordinate(0)
    y: float = coordinate(1)

    @property
    def pose(self) -> Pose:
        """An error to read, as are `angle` and `scale`, while the sprite is placed by a matrix."""
        return read_pose(self._pose())

    @pose.setter
    def pose(self, pose: Iterable[float]) -> None:
        self._set(abi.hm_sprite_set_pose, to_pose(pose))

    @property
    def angle(self) -> float:
        """In radians. A positive angle turns +x toward +y."""
        return self._pose().angle

    @angle.setter
    def angle(self, angle: float) -> None:
        pose = self._pose()
        pose.angle = angle
        self._set(abi.hm_sprite_set_pose, pose)

    @property
    def scale(self) -> Point:
        """Can be set to one number for both axes. A negative scale mirrors."""
        return self.pose[3:]

    @scale.setter
    def scale(self, scale: float | Iterable[float]) -> None:
        self.pose = *self.pose[:3], *both(scale, "scale")

    @property
    def matrix(self) -> Matrix:
        return _read_matrix(self._info().matrix)

    @matrix.setter
    def matrix(self, matrix: Iterable[float]) -> None:
        self._set(abi.hm_sprite_set_matrix, to_matrix(matrix))

    @property
    def world_matrix(self) -> Matrix:
        """Its matrix composed with its body's."""
        return _read_matrix(self._info().world_matrix)

    @property
    def bounds(self) -> Rect:
        """A rectangle that holds every pixel that it covers. Only that of a drawn sprite can be set."""
        return read_rect(self._info().bounds)

    @bounds.setter
    def bounds(self, bounds: Iterable[int]) -> None:
        self._set(abi.hm_sprite_set_bounds, rect(bounds, "bounds"))

    @property
    def texture(self) -> Texture | None:
        """None for a drawn sprite, a body, a tile map or an empty cell."""
        handle = self._info().texture
        return self._context.textures[handle] if handle else None

    @texture.setter
    def texture(self, texture: Texture) -> None:
        self._set(abi.hm_sprite_set_texture, self._context.texture(texture))

    @property
    def layers(self) -> int:
        """The bits of the layers that it is on."""
        return self._info().layers

    @layers.setter
    def layers(self, layers: int) -> None:
        self._set_layers(u32(layers, "layers"), None)

    @property
    def ignores(self) -> int:
        """The bits of the layers that it has no interest in."""
        return self._info().ignores

    @ignores.setter
    def ignores(self, ignores: int) -> None:
        self._set_layers(None, u32(ignores, "ignores"))

    @property
    def enabled(self) -> bool:
        """Whether queries find it."""
        return bool(self._info().enabled)

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        self._set(abi.hm_sprite_set_enabled, bool(enabled))

    @property
    def sensor(self) -> bool:
        """Whether it blocks nothing. Setting it on a body sets the parts that it has now, as does setting `layers`."""
        return bool(self._info().sensor)

    @sensor.setter
    def sensor(self, sensor: bool) -> None:
        self._set(abi.hm_sprite_set_sensor, bool(sensor))

    @property
    def continuous(self) -> bool:
        """Whether it gives pairs and events for all that it met on its way. Setting it on a body is as for `sensor`."""
        return bool(self._info().continuous)

    @continuous.setter
    def continuous(self, continuous: bool) -> None:
        if continuous:
            self._context.has_continuous = True
        self._set(abi.hm_sprite_set_continuous, bool(continuous))

    @property
    def min_pixels(self) -> int:
        """The least pixels that make a pair with it."""
        return self._info().min_pixels

    @min_pixels.setter
    def min_pixels(self, min_pixels: int) -> None:
        self._set(abi.hm_sprite_set_min_pixels, u32(min_pixels, "min_pixels"))

    @property
    def id(self) -> int:
        """The number that stands for it in `World.collision_array`: at first, how many were added before it."""
        return self._info().user_data

    @id.setter
    def id(self, number: int) -> None:
        self._set(abi.hm_sprite_set_user_data, to_id(number))

    @property
    def serial(self) -> int:
        """A number that the world gives to no other sprite, even after a restore."""
        return self._context.number(abi.hm_sprite_get_serial, self._handle)

    @property
    def order(self) -> int:
        """How many sprites were added before it. It cannot be set, and is the same in a replay and in a loaded copy."""
        return self._context.number(abi.hm_sprite_get_order, self._handle)

    @property
    def touching(self) -> bool:
        """Whether it is in a pair that has begun and not ended, as of the last events."""
        return bool(self._context.number(abi.hm_sprite_is_touching, self._handle, kind=c_uint32))

    def _info(self) -> abi.HmSpriteInfo:
        return self._context.struct(abi.HmSpriteInfo, abi.hm_sprite_get_info, self._handle)

    def _pose(self) -> abi.HmPose:
        info = self._info()
        if not info.has_pose:
            raise InvalidStateError(f"{self!r} is placed by a matrix; use that, or give it a whole pose")
        return info.pose

    def _set_layers(self, layers: int | None, ignores: int | None) -> None:
        """What is None stays as it is."""
        now = self._info()
        layers, ignores = now.layers if layers is None else layers, now.ignores if ignores is None else ignores
        self._set(abi.hm_sprite_set_layers, layers, ignores)

    def _set(self, function: Function, *arguments: Any) -> None:
        self._context.call(function, self._handle, *arguments)
