"""Fails unless every shared library in a folder would load on a player's machine, and there is at least one."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import lief

ANDROID_PAGE = 16384
# What manylinux and Steam's runtime both have.
LINUX_LIBRARY = re.compile(r"(libc|libm|libdl|libpthread|librt|libutil|libgcc_s|ld-linux-[\w-]+)\.so\.\d")
# The runtimes of Visual C++ and of MinGW, which are no part of Windows.
WINDOWS_RUNTIME = re.compile(r"vcruntime|msvcp\d|msvcr\d|lib", re.IGNORECASE)


def numbers(version: str) -> list[int]:
    return [int(number) for number in version.split(".")]


def linux_faults(library: lief.ELF.Binary, glibc: str) -> Iterator[str]:
    yield from (f"needs {name!s}" for name in library.libraries if not LINUX_LIBRARY.fullmatch(str(name)))
    for requirement in library.symbols_version_requirement:
        for symbol in requirement.get_auxiliary_symbols():
            family, _, version = str(symbol.name).partition("_")
            if family == "GLIBC" and not (version[0].isdigit() and numbers(version) <= numbers(glibc)):
                yield f"needs glibc {version}, not {glibc}"


def android_faults(library: lief.ELF.Binary) -> Iterator[str]:
    loaded = (segment for segment in library.segments if segment.type == lief.ELF.Segment.TYPE.LOAD)
    if (page := min(segment.alignment for segment in loaded)) < ANDROID_PAGE:
        yield f"is aligned for pages of {page} bytes, not {ANDROID_PAGE}"


def faults(path: Path, glibc: str) -> Iterator[str]:
    if path.suffix == ".so" and (elf := lief.ELF.parse(path)):
        # glibc's is libc.so.6.
        yield from android_faults(elf) if "libc.so" in elf.libraries else linux_faults(elf, glibc)
    elif path.suffix == ".dll" and (pe := lief.PE.parse(path)):
        yield from (f"needs {it.name!s}" for it in pe.imports if WINDOWS_RUNTIME.match(str(it.name)))
    elif path.suffix == ".dylib" and (slices := lief.MachO.parse(path)):
        cpus = {it.header.cpu_type for it in slices}
        universal = {lief.MachO.Header.CPU_TYPE.ARM64, lief.MachO.Header.CPU_TYPE.X86_64}
        if cpus != universal and not path.parent.name.startswith("ios"):
            yield "is not for both arm64 and x86-64"
    else:
        yield "cannot be read"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--glibc", required=True, help="the newest version that a Linux library may need")
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    paths = sorted(path for path in arguments.folder.rglob("*") if path.suffix in (".so", ".dll", ".dylib"))
    if not paths:
        sys.exit(f"{arguments.folder} holds no shared library")
    if found := [f"{path} {fault}" for path in paths for fault in faults(path, arguments.glibc)]:
        sys.exit("\n".join(found))
    print("ok:", *(path.relative_to(arguments.folder) for path in paths))


if __name__ == "__main__":
    main()
