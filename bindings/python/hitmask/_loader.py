"""Finds GL's functions by asking the system which context is current, whichever toolkit made it."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from ctypes import CDLL, c_char_p, c_void_p, cast
from typing import Any

from ._errors import GlHostStateError

Loader = Callable[[str], Any]


def _address(library: CDLL, name: str, *arguments: bytes) -> int | None:
    """Calls a function that returns a pointer."""
    function = library[name]
    function.restype, function.argtypes = c_void_p, [c_char_p] * len(arguments)
    address: int | None = function(*arguments)
    return address


def _exported(library: CDLL, name: str) -> int | None:
    return cast(library[name], c_void_p).value if hasattr(library, name) else None


if sys.platform == "win32":
    from ctypes import WinDLL

    def _find() -> Loader | None:
        gl = WinDLL("opengl32")
        if not _address(gl, "wglGetCurrentContext"):
            return None
        # wglGetProcAddress knows nothing of OpenGL 1.1, whose functions are exported.
        return lambda name: _exported(gl, name) or _address(gl, "wglGetProcAddress", name.encode())

elif sys.platform == "darwin":

    def _find() -> Loader | None:
        gl = CDLL("/System/Library/Frameworks/OpenGL.framework/OpenGL")
        return (lambda name: _exported(gl, name)) if _address(gl, "CGLGetCurrentContext") else None

else:
    _SYSTEMS = [
        ("libEGL.so.1", "eglGetCurrentContext", "eglGetProcAddress"),
        ("libGLX.so.0", "glXGetCurrentContext", "glXGetProcAddressARB"),
        ("libGL.so.1", "glXGetCurrentContext", "glXGetProcAddressARB"),
    ]

    def _find() -> Loader | None:
        return next(filter(None, (_ask(*system) for system in _SYSTEMS)), None)

    def _ask(file: str, get_context: str, get_address: str) -> Loader | None:
        try:
            gl = CDLL(file, os.RTLD_NOLOAD)
        except OSError:
            return None
        return (lambda name: _address(gl, get_address, name.encode())) if _address(gl, get_context) else None


def current() -> Loader:
    loader = _find()
    if loader is None:
        raise GlHostStateError("no GL context is current on this thread; make one current first, or pass a loader")
    return loader
