"""Puts the native library into the wheel.

Cargo builds it, unless HITMASK_WHEEL_FILES names a folder that has it. All of that folder then goes in, and
HITMASK_WHEEL_PLATFORM is the tag of the platforms that it suits.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags


def build_library(root: str) -> Path:
    cargo = shutil.which("cargo")
    if cargo is None:
        raise FileNotFoundError("hitmask is built with Rust, and cargo is not on PATH: see https://rustup.rs")
    command = "rustc --locked --lib --crate-type cdylib --profile dist --message-format json-render-diagnostics"
    lines = subprocess.check_output([cargo, *command.split()], cwd=root).splitlines()
    files = [Path(name) for line in lines for name in json.loads(line).get("filenames", [])]
    # The earlier ones are macros.
    return [path for path in files if path.suffix in (".so", ".dylib", ".dll")][-1]


class NativeLibrary(BuildHookInterface):  # type: ignore[type-arg]  # Not every version takes the same ones.
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        built = os.environ.get("HITMASK_WHEEL_FILES")
        platform = os.environ.get("HITMASK_WHEEL_PLATFORM") or next(platform_tags())
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")
        for path in Path(built).iterdir() if built else [build_library(self.root)]:
            if version == "editable":
                folder = Path(self.root, "bindings/python/hitmask/_native")
                folder.mkdir(exist_ok=True)
                shutil.copy(path, folder)
            else:
                build_data["force_include"][str(path)] = f"hitmask/_native/{path.name}"
