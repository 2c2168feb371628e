"""usage: licenses.py FOLDER [PACKAGE]

Writes into FOLDER the licences of all that is compiled into PACKAGE, by default the library, for any of TARGETS.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CARGO = os.environ.get("CARGO", "cargo")
NOTICES = ("LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE", "UNLICENSE")
TARGETS = (
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-pc-windows-gnu",
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
)


def run(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def third_party(package: str) -> str:
    """Cargo's metadata lists the tests' crates too, so its tree says which are linked."""
    edges = (*(f"--target={target}" for target in TARGETS), "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in run(CARGO, "tree", "--locked", "-p", package, *edges).splitlines()}
    sections = []
    for crate in json.loads(run(CARGO, "metadata", "--locked", "--format-version=1"))["packages"]:
        if crate["source"] is None or (crate["name"], f"v{crate['version']}") not in linked:
            continue
        folder = Path(crate["manifest_path"]).parent
        files = sorted(path for path in folder.iterdir() if path.is_file() and path.name.upper().startswith(NOTICES))
        source = f"Source: {crate['repository']}\n" if crate["repository"] else ""
        sections.append(f"{'=' * 80}\n{crate['name']} {crate['version']}: {crate['license']}\n{source}")
        if not files:
            print(f"{crate['name']} comes with no licence file, so its licence is only named.", file=sys.stderr)
        sections += (f"--- {path.name}\n\n{path.read_text(encoding='utf-8')}" for path in files)
    return "\n".join(sections)


def main() -> None:
    folder, package = Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else "hitmask"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "THIRD-PARTY-LICENSES.txt").write_text(third_party(package), encoding="utf-8")
    sysroot = Path(run(os.environ.get("RUSTC", "rustc"), "--print=sysroot").strip())
    shutil.copy(sysroot / "share/doc/rust/COPYRIGHT-library.html", folder / "RUST-LIBRARY-LICENSES.html")


if __name__ == "__main__":
    main()
