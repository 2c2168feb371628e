"""The lowest layer of the C# binding: the header's declarations, under their own names."""

from __future__ import annotations

from csharp_text import block, source, spaced
from header import Function, Header, Struct, Type, Variable

PRIMITIVES = {
    "void": "void",
    "char": "byte",
    "float": "float",
    "uint8_t": "byte",
    "int32_t": "int",
    "uint32_t": "uint",
    "uint64_t": "ulong",
    "size_t": "UIntPtr",
}

LIBRARY = [
    "#if (UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR",
    'private const string Library = "__Internal";',
    "#else",
    'private const string Library = "hitmask";',
    "#endif",
]


def grows(struct: Struct) -> bool:
    return struct.fields[0].name == "struct_size"


class Native:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.names = PRIMITIVES | {alias.name: PRIMITIVES[alias.type.name] for alias in header.aliases}
        self.names |= {callback.name: "IntPtr" for callback in header.callbacks}
        self.names |= {struct.name: struct.name if struct.fields else "void" for struct in header.structs}

    def source(self) -> str:
        constants = [
            f"public const {'int' if it.name.startswith(('HM_OK', 'HM_ERROR_')) else 'uint'} {it.name} = {it.value};"
            for it in self.header.constants
        ]
        imported = "[DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]"
        functions = [[imported, f"public static extern {self.signature(it)};"] for it in self.header.functions]
        called = "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]"
        parts = [
            *(self.struct(struct) for struct in self.header.structs if struct.fields),
            *([called, f"internal unsafe delegate {self.signature(it)};"] for it in self.header.callbacks),
            block("internal static unsafe class Native", spaced([LIBRARY, constants, *functions])),
        ]
        return source(parts, ["System", "System.Runtime.InteropServices"])

    def type(self, type: Type) -> str:
        return self.names[type.name] + "*" * type.pointers

    def signature(self, function: Function) -> str:
        arguments = ", ".join(f"{self.type(it.type)} @{it.name}" for it in function.arguments)
        return f"{self.type(function.result)} {function.name}({arguments})"

    def field(self, field: Variable) -> str:
        declared = f"{self.type(field.type)} {field.name}"
        return f"public fixed {declared}[{field.length}];" if field.length else f"public {declared};"

    def struct(self, struct: Struct) -> list[str]:
        name, lines = struct.name, [self.field(field) for field in struct.fields]
        if grows(struct):
            lines += ["", f"public static {name} Init => new {name} {{ struct_size = (uint)sizeof({name}) }};"]
        return ["[StructLayout(LayoutKind.Sequential)]", *block(f"internal unsafe struct {name}", lines)]
