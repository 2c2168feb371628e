"""Lays out the Unity package, from bindings/unity, the C# binding's sources and native libraries.

usage: unity_package.py NATIVES OUT

NATIVES holds <rid>/<library>. The package goes in OUT, as a folder and as a tarball.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import uuid
from functools import partial
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
NAME = "com.hitmask.unity"


class Platform(NamedTuple):
    """As a plugin's .meta file names it. `editor` is the system of the editor that loads it, if one does."""

    player: str
    cpu: str
    editor: str = ""


PLATFORMS = {
    "linux-x64": Platform("Standalone: Linux64", "x86_64", "Linux"),
    "win-x64": Platform("Standalone: Win64", "x86_64", "Windows"),
    "win-x86": Platform("Standalone: Win", "x86"),
    "win-arm64": Platform("Standalone: Win64", "ARM64", "Windows"),
    "osx": Platform("Standalone: OSXUniversal", "AnyCPU", "OSX"),
    "osx-x64": Platform("Standalone: OSXUniversal", "x86_64", "OSX"),
    "osx-arm64": Platform("Standalone: OSXUniversal", "ARM64", "OSX"),
    "android-arm": Platform("Android: Android", "ARMv7"),
    "android-arm64": Platform("Android: Android", "ARM64"),
    "android-x64": Platform("Android: Android", "X86_64"),
    "ios-arm64": Platform("iPhone: iOS", "ARM64"),
    "browser-wasm": Platform("WebGL: WebGL", "AnyCPU"),
}

IMPORTERS = {
    ".cs": "MonoImporter",
    ".asmdef": "AssemblyDefinitionImporter",
    ".json": "PackageManifestImporter",
    ".md": "TextScriptImporter",
    ".txt": "TextScriptImporter",
    ".html": "TextScriptImporter",
}

SAMPLES = {
    "Platformer": "A hero slides over the slopes of a tile map, and takes coins that are triggers.",
    "Bullets": "Continuous bullets from native arrays wear away a thin ring.",
    "Quarry": "A drill cuts pillars, whose tops fall as rigid bodies.",
}


def manifest(version: str) -> dict[str, object]:
    return {
        "name": NAME,
        "version": version,
        "displayName": "Hitmask",
        "description": "Pixel-perfect 2D collision for sprites, tile maps and bullets.",
        "unity": "2022.3",
        "license": "MIT OR Apache-2.0",
        "dependencies": {"com.unity.modules.physics2d": "1.0.0", "com.unity.modules.tilemap": "1.0.0"},
        "samples": [
            {"displayName": name, "description": text, "path": f"Samples~/{name}"} for name, text in SAMPLES.items()
        ],
    }


def plugin_importer(platform: Platform) -> list[str]:
    def entry(name: str, enabled: bool, settings: str) -> list[str]:
        second = [
            f"      enabled: {int(enabled)}",
            "      settings:",
            *(f"        {it}" for it in settings.split(", ")),
        ]
        return ["  - first:", f"      {name}", "    second:", *second]

    editor = f"CPU: {platform.cpu}, DefaultValueInitialized: true, OS: {platform.editor or 'AnyOS'}"
    return [
        "PluginImporter:",
        "  serializedVersion: 2",
        "  platformData:",
        *entry("Any:", False, "CPU: None"),
        *entry("Editor: Editor", bool(platform.editor), editor),
        *entry(platform.player, True, f"CPU: {platform.cpu}"),
    ]


def meta(path: Path, package: Path) -> str:
    """The GUID comes from the path alone. Scenes refer to scripts by it, so a component's file must never move."""
    guid = uuid.uuid5(uuid.NAMESPACE_OID, f"{NAME}/{path.relative_to(package).as_posix()}").hex
    if path.parent.name in PLATFORMS:
        lines = plugin_importer(PLATFORMS[path.parent.name])
    else:
        lines = ["folderAsset: yes"] * path.is_dir()
        lines += [f"{IMPORTERS.get(path.suffix, 'DefaultImporter')}:", "  externalObjects: {}"]
        lines += ["  serializedVersion: 2"] * (path.suffix == ".cs")
    return "\n".join(["fileFormatVersion: 2", f"guid: {guid}", *lines, ""])


def choose_plugins(rids: set[str]) -> set[str]:
    """Those of the platforms that Unity can have in one project."""
    left_out = dict.fromkeys(rids - PLATFORMS.keys(), f"it is none of {', '.join(PLATFORMS)}")
    thin = rids & {"osx-x64", "osx-arm64"}
    if "osx" in rids:
        left_out |= dict.fromkeys(thin, "the universal library in osx serves")
    elif len(thin) == 2:
        sys.exit(
            "Unity cannot merge osx-x64 and osx-arm64. Pass PLATFORMS=osx, or join them in NATIVES: "
            "lipo -create osx-*/libhitmask.dylib -output osx/libhitmask.dylib"
        )
    if {"win-x64", "win-arm64"} <= rids:
        left_out["win-arm64"] = (
            "beside win-x64 it breaks every Windows build before Unity 2022.3.62. Put it in the Assets of a project "
            "that builds for ARM64"
        )
    for rid, reason in sorted(left_out.items()):
        print(f"Leaving out {rid}: {reason}.")
    return rids - left_out.keys()


def copy_manual(package: Path) -> None:
    """The README, and the pages that it links to. A link to anything else becomes its text."""
    link = re.compile(r"!?\[([^\]]*)\]\((?!#|http)([^)#]+)([^)]*)\)")
    readme = (ROOT / "docs" / "unity.md").read_text(encoding="utf-8")
    pages = {name: package / "Documentation~" / name for _, name, _ in link.findall(readme) if "/" not in name}
    pages["unity.md"] = package / "README.md"

    def relink(match: re.Match[str], folder: Path) -> str:
        text, name, anchor = match.groups()
        if name not in pages:
            return text
        return f"[{text}]({Path(os.path.relpath(pages[name], folder)).as_posix()}{anchor})"

    for name, path in pages.items():
        path.parent.mkdir(exist_ok=True)
        page = (ROOT / "docs" / name).read_text(encoding="utf-8")
        path.write_text(link.sub(partial(relink, folder=path.parent), page), encoding="utf-8", newline="\n")


def main() -> None:
    natives, out = map(Path, sys.argv[1:])
    version = re.findall(r'^version = "(.*)"', (ROOT / "Cargo.toml").read_text(encoding="utf-8"), re.M)[0]
    package = out / NAME
    plugins = choose_plugins({folder.name for folder in natives.iterdir()})
    shutil.rmtree(package, ignore_errors=True)
    for old in out.glob(f"{NAME}-*.tgz"):
        old.unlink()
    for folder in ("Runtime", "Editor"):
        shutil.copytree(ROOT / "bindings" / "unity" / folder, package / folder)
    binding = ROOT / "bindings" / "csharp" / "src"
    shutil.copytree(binding, package / "Runtime" / "Binding", ignore=shutil.ignore_patterns("*.csproj", "bin", "obj"))
    for rid in plugins:
        shutil.copytree(natives / rid, package / "Runtime" / "Plugins" / rid)
    shutil.copytree(ROOT / "bindings" / "unity" / "Samples", package / "Samples~")
    copy_manual(package)
    subprocess.run([ROOT / "tools/licenses/copy", ROOT, package], check=True)
    (package / "package.json").write_text(json.dumps(manifest(version), indent=4) + "\n", encoding="utf-8")

    for path in sorted(package.rglob("*[!~]")):
        path.with_name(f"{path.name}.meta").write_text(meta(path, package), encoding="utf-8", newline="\n")
    with tarfile.open(out / f"{NAME}-{version}.tgz", "w:gz", compresslevel=6) as tarball:
        tarball.add(package, "package")


if __name__ == "__main__":
    main()
