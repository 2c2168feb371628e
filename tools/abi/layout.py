"""Where C puts each field of the header's structs, for pointers of 4 and of 8 bytes."""

from __future__ import annotations

from dataclasses import dataclass

from header import Header, Struct, Type

POINTER_SIZES = (4, 8)
NUMBER_SIZES = {"uint8_t": 1, "int32_t": 4, "uint32_t": 4, "float": 4, "int64_t": 8, "uint64_t": 8}


@dataclass(frozen=True)
class Layout:
    """In bytes. `fields` gives each field's offset and size, and `padding` is what no field accounts for."""

    size: int
    alignment: int
    fields: dict[str, tuple[int, int]]
    padding: int = 0


def layouts(header: Header, pointer: int) -> dict[str, Layout]:
    """Aligns 64-bit numbers to 8, as ARM and wasm32 do. With no padding, x86's 4 gives the same offsets."""
    known = {name: Layout(size, size, {}) for name, size in NUMBER_SIZES.items()}
    known["size_t"] = address = Layout(pointer, pointer, {})
    known |= {callback.name: address for callback in header.callbacks}
    known |= {alias.name: known[alias.type.name] for alias in header.aliases}

    def of(kind: Type) -> Layout:
        return address if kind.pointers else known[kind.name]

    structs = [struct for struct in header.structs if struct.fields]
    for struct in structs:
        known[struct.name] = _lay_out(struct, [of(field.type) for field in struct.fields])
    return {struct.name: known[struct.name] for struct in structs}


def _lay_out(struct: Struct, parts: list[Layout]) -> Layout:
    fields, end = {}, 0
    for field, part in zip(struct.fields, parts, strict=True):
        offset, size = end + -end % part.alignment, part.size * (field.length or 1)
        fields[field.name], end = (offset, size), offset + size
    alignment = max(part.alignment for part in parts)
    end += -end % alignment
    return Layout(end, alignment, fields, end - sum(size for _, size in fields.values()))
