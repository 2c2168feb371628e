"""Loads the native library: the one in the package, or the one that HITMASK_LIBRARY names."""

from __future__ import annotations

import ctypes
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

_NAME = {"win32": "_native.dll", "darwin": "lib_native.dylib"}.get(sys.platform, "lib_native.so")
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
