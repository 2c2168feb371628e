"""Holds the header to include/hitmask.abi, which only ever gains lines. With --record, adds the new ones to it."""

from __future__ import annotations

import sys
from collections.abc import Iterator

import header
from header import Function, Header, Struct
from layout import POINTER_SIZES, layouts

RECORD = header.PATH.with_suffix(".abi")
PREAMBLE = """\
# What programs built against hitmask.h rely on, one fact a line. `make abi` adds lines, and none may change or go.
# Sizes and offsets are in bytes, for 32-bit and then 64-bit pointers.
"""


def grows(struct: Struct) -> bool:
    return bool(struct.fields) and struct.fields[0].name == "struct_size"


def describe(api: Header) -> Iterator[str]:
    """The size of a struct that may grow is no fact: a new field adds a line, and changes none."""
    narrow, wide = (layouts(api, pointer) for pointer in POINTER_SIZES)
    yield from (f"constant {c.name} {c.value}" for c in api.constants if not c.name.startswith("HM_VERSION_"))
    yield from (f"alias {alias.name} {alias.type}" for alias in api.aliases)
    for struct in api.structs:
        name = struct.name
        if not struct.fields:
            yield f"struct {name} opaque"
        else:
            yield f"struct {name} " + ("grows" if grows(struct) else f"size {narrow[name].size} {wide[name].size}")
        for field in struct.fields:
            kind = f"{field.type}[{field.length}]" if field.length else field.type
            offsets = " ".join(str(each[name].fields[field.name][0]) for each in (narrow, wide))
            yield f"field {name}.{field.name} {kind} at {offsets}"
    yield from (f"callback {_signature(callback)}" for callback in api.callbacks)
    yield from (f"function {_signature(function)}" for function in api.functions)


def _signature(function: Function) -> str:
    """With the arguments' names, so that two of one type cannot change places unseen."""
    arguments = ", ".join(f"{argument.name}: {argument.type}" for argument in function.arguments)
    return f"{function.name}({arguments}) -> {function.result}"


def broken_conventions(api: Header) -> Iterator[str]:
    for items in (api.constants, api.aliases, api.structs, api.callbacks, api.functions):
        yield from (f"{item.name} is not documented" for item in items if not item.doc)
    growing = {struct.name for struct in api.structs if grows(struct)}
    for struct in api.structs:
        for field in struct.fields:
            if not field.doc:
                yield f"{struct.name}.{field.name} is not documented"
            if field.type.name in growing and not field.type.pointers:
                yield f"{struct.name}.{field.name} holds a struct that may grow"
    for pointer in POINTER_SIZES:
        for name, layout in layouts(api, pointer).items():
            if layout.padding:
                yield f"{name} has {layout.padding} bytes of implicit padding on {8 * pointer} bits"
    structs = {struct.name for struct in api.structs}
    for function in api.functions + api.callbacks:
        for kind in (function.result, *(argument.type for argument in function.arguments)):
            if kind.name in structs and not kind.pointers:
                yield f"{function.name} passes {kind.name} by value"


def faults(api: Header, recorded: str) -> list[str]:
    facts = set(describe(api))
    lost = (line for line in recorded.splitlines() if not line.startswith("#") and line not in facts)
    return [*broken_conventions(api), *(f"no longer true: {line}" for line in lost)]


def main() -> None:
    api, recorded = header.read(), RECORD.read_text(encoding="utf-8")
    if found := faults(api, recorded):
        sys.exit("\n".join(found))
    if sys.argv[1:] == ["--record"]:
        RECORD.write_text(PREAMBLE + "".join(f"{line}\n" for line in describe(api)), encoding="utf-8")
    elif added := set(describe(api)) - set(recorded.splitlines()):
        print(f"The ABI has {len(added)} additions, which nothing guards until `make abi` records them.")


if __name__ == "__main__":
    main()
