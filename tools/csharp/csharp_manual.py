"""Prints the C# of a page in docs/ as a source file, for the tests to compile and run.

usage: csharp_manual.py statements|types PAGE

Statements become one method, and each `// prints: TEXT` among them a line of the output that it must give.
"""

from __future__ import annotations

import json
import re
import sys
from pathlib import Path

from csharp_text import block


def main() -> None:
    kind, page = sys.argv[1:]
    code = "\n".join(re.findall(r"^```csharp\n(.*?)^```", Path(page).read_text(encoding="utf-8"), re.M | re.S))
    usings = sorted({line for line in code.splitlines() if re.fullmatch(r"using [\w.]+;", line)})
    lines = [line for line in code.splitlines() if line not in usings]
    if kind == "statements":
        prints = "".join(f"{text}\n" for text in re.findall(r"// prints: (.*)", code))
        run = block("public static void Run(System.Func<string, System.IntPtr> getProcAddress)", lines)
        lines = block("internal static class Manual", [f"public const string Prints = {json.dumps(prints)};", *run])
    print(*usings, *lines, sep="\n")


if __name__ == "__main__":
    main()
