"""Loads the native library: the one in the package, or the one that HITMASK_LIBRARY names."""

from __future__ import annotations

import ctypes
import os
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path
from typing import Any

_NAME = {"win32": "hitmask.dll", "darwin": "libhitmask.dylib"}.get(sys.platform, "libhitmask.so")
_PATH = os.environ.get("HITMASK_LIBRARY") or str(Path(__file__).parent / "_native" / _NAME)

try:
    _library = ctypes.CDLL(_PATH)
except OSError as error:
    raise ImportError(
        f"cannot load {_PATH}: {error}; install hitmask with pip, or set HITMASK_LIBRARY to a built library"
    ) from error


def bind(name: str, result: Any, *arguments: Any) -> Callable[..., Any]:
    try:
        function = _library[name]
    except AttributeError:
        raise ImportError(f"{_PATH} lacks {name}; use a library as new as this package") from None
    function.restype, function.argtypes = result, arguments
    return function


def bind_bare(name: str, *, hold_gil: bool) -> Callable[..., int]:
    """A function that gives a status and converts nothing: each argument must be a ctypes object of the right type.

    Where Python has no GIL to hold, one that should hold it fails without a call.
    """
    if not hold_gil:
        return _library[name]
    if sys.implementation.name != "cpython" or sysconfig.get_config_var("Py_GIL_DISABLED"):
        return lambda *_: 1
    return ctypes.PyDLL(_PATH, handle=_library._handle)[name]
