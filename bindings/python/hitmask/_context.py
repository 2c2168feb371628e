"""The native context, and the one way into it: no two calls overlap, and none follows its destruction."""

from __future__ import annotations

import threading
import weakref
from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from ctypes import POINTER, ArgumentError, addressof, c_char, c_size_t, c_uint64, c_void_p, memmove, sizeof
from typing import TYPE_CHECKING, Any, NoReturn

from . import _abi as abi
from ._convert import S, sized
from ._errors import BusyError, ClosedError, InvalidHandleError, check
from ._events import History

if TYPE_CHECKING:
    from ._snapshot import Snapshot
    from ._sprite import Sprite
    from ._texture import Texture
    from ._tickets import Ticket

Function = Callable[..., int]

# Contexts that were collected inside a callback, where the library takes no call. The next new world frees them.
_orphans: deque[c_void_p] = deque()


def _destroy(pointer: c_void_p) -> None:
    if abi.hm_context_destroy(pointer) == abi.HM_OK:
        pointer.value = None
    else:
        _orphans.append(pointer)


class Context:
    """What a world and its objects share. Methods other than `turn`, `close` and `once` need a turn."""

    def __init__(self, desc: abi.HmContextDesc) -> None:
        self._lock = threading.Lock()
        self._pointer = c_void_p()
        check(abi.hm_context_create(desc, self._pointer))
        # Not at exit, when a daemon thread may be in a call.
        weakref.finalize(self, _destroy, self._pointer).atexit = False  # type: ignore[misc]
        # By handle. An object is valid for just as long as it is here.
        self.sprites: dict[int, Sprite] = {}
        self.textures: dict[int, Texture] = {}
        self.snapshots: dict[int, Snapshot] = {}
        self.tickets: weakref.WeakSet[Ticket] = weakref.WeakSet()
        self.history = History()
        self.next_id = 0
        self.loaders: list[object] = []
        # The first exception of a callback that has not been raised again yet.
        self.failure: BaseException | None = None
        # The last lists of sprites, with their handles. Comparing two lists is far quicker than reading one.
        self._lists: deque[tuple[list[Sprite], array[int]]] = deque(maxlen=8)
        with suppress(IndexError):
            for _ in range(len(_orphans)):
                _destroy(_orphans.popleft())

    @property
    def closed(self) -> bool:
        return not self._pointer

    def turn(self) -> AbstractContextManager[Any]:
        """The lock. To wait for it could deadlock, since a callback may be waiting for this thread."""
        if self._lock.locked():
            raise BusyError(
                "another call is using the world; use it from one thread at a time, and never from its own callbacks"
            )
        self._check_open()
        return self._lock

    def _check_open(self) -> None:
        if not self._pointer:
            raise ClosedError("the world is closed; make a new one")

    def close(self) -> None:
        if self.closed:
            return
        with self.turn():
            pointer = self._pointer.value
            try:
                # Cleared first, so that no interruption leaves a freed pointer behind.
                self._pointer.value = None
                check(abi.hm_context_destroy(pointer))
            except BusyError:
                self._pointer.value = pointer
                raise
        self.sprites, self.textures, self.snapshots = {}, {}, {}
        self.history, self.failure, self.loaders = History(), None, []
        self._lists.clear()

    def call(self, function: Function, *arguments: Any) -> None:
        try:
            status = function(self._pointer, *arguments)
        except ArgumentError as error:
            raise TypeError(f"a coordinate or a size is not a number that fits a float ({error})") from None
        if status:
            # Another thread may have closed the world just before this one got the lock.
            self._check_open()
            check(status)

    def once(self, function: Function, *arguments: Any) -> None:
        with self.turn():
            self.call(function, *arguments)

    def number(self, function: Function, *arguments: Any, kind: Any = c_uint64) -> int:
        out = kind()
        self.call(function, *arguments, out)
        return int(out.value)

    def struct(self, kind: type[S], function: Function, *arguments: Any) -> S:
        out = sized(kind)
        self.call(function, *arguments, out)
        return out

    def results(self, kind: Any, function: Function, *arguments: Any) -> bytearray:
        """A copy of the array that a query lends."""
        items, count = POINTER(kind)(), c_size_t()
        self.call(function, *arguments, items, count)
        data = bytearray(count.value * sizeof(kind))
        if data:
            memmove(addressof(c_char.from_buffer(data)), items, len(data))
        return data

    def lent_handles(self, function: Function, *arguments: Any) -> array[int]:
        return array("Q", self.results(c_uint64, function, *arguments))

    @contextmanager
    def calling_back(self) -> Iterator[None]:
        """Raises, at its end, what a callback raised."""
        try:
            yield
        finally:
            failure, self.failure = self.failure, None
            if failure is not None:
                raise failure

    def sprite(self, sprite: Sprite) -> int:
        return _handle(sprite, self.sprites, "sprite")

    def texture(self, texture: Texture) -> int:
        return _handle(texture, self.textures, "texture")

    def snapshot(self, snapshot: Snapshot) -> int:
        return _handle(snapshot, self.snapshots, "snapshot")

    def handles(self, listed: list[Sprite]) -> array[int]:
        """The caller must not change the array."""
        for known, handles in self._lists:
            if known == listed:
                return handles
        listed = listed.copy()
        handles = array("Q", map(self.sprite, listed))
        self._lists.appendleft((listed, handles))
        return handles

    def forget(self, handles: Iterable[int]) -> dict[int, Sprite]:
        """Takes out sprites that the library no longer has.

        Keep the result until the turn is over: the finalizers of their data may want a turn of their own.
        """
        gone = {handle: self.sprites.pop(handle) for handle in handles}
        self._lists.clear()
        if self.tickets:
            for ticket in self.tickets:
                ticket._gone.update(gone)
        return gone


class Member:
    """An object of a world. There is one for each sprite, texture, ticket or snapshot, so `is` compares them."""

    __slots__ = ("_context", "_handle", "__weakref__")

    def __init__(self, context: Context, handle: int) -> None:
        self._context, self._handle = context, handle

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} belongs to its world, and cannot be copied or pickled")


def _handle(member: object, members: Mapping[int, Member], kind: str) -> int:
    if isinstance(member, Member) and members.get(member._handle) is member:
        return member._handle
    if not isinstance(member, Member) or type(member).__name__.lower() != kind:
        raise TypeError(f"{member!r} is not a {kind}; pass one that the world gave")
    raise InvalidHandleError(
        f"{member!r} is not in this world: it was removed, was undone by a restore, or belongs to another"
    )
