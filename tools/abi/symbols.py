"""Reads a library's exported names, one a line, and fails unless they are exactly the header's functions."""

from __future__ import annotations

import sys

import header


def main() -> None:
    exported, declared = set(sys.stdin.read().split()), {function.name for function in header.read().functions}
    faults = [f"{name} is exported, but not in the header" for name in sorted(exported - declared)]
    faults += [f"{name} is in the header, but not exported" for name in sorted(declared - exported)]
    faults += [f"{name} does not start with hm_" for name in sorted(declared) if not name.startswith("hm_")]
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
