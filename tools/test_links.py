"""Checks that each link in the manual leads to a file and a heading that exist, and that the README has every page."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
README = ROOT / "README.md"
PAGES = sorted(ROOT.glob("docs/*.md"))


def prose(page: Path) -> str:
    """Without its fenced code."""
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page: Path) -> set[str]:
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page: Path) -> Iterator[tuple[Path, str]]:
    """The file and the anchor of each link within the repository."""
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`]*`", "", prose(page))):
        yield (page.parent / path).resolve() if path else page, anchor


def faults() -> Iterator[str]:
    for page in README, *PAGES:
        for file, anchor in links(page):
            if not file.exists():
                yield f"{page} links to {file}, which does not exist"
            elif anchor and anchor not in anchors(file):
                yield f"{page} links to #{anchor}, which is no heading of {file}"
    listed = {file for file, _ in links(README)}
    yield from (f"the README does not link to {page}" for page in PAGES if page not in listed)


def main() -> None:
    if found := list(faults()):
        sys.exit("\n".join(found))
    print(f"{sum(len(list(links(page))) for page in (README, *PAGES))} links in {len(PAGES) + 1} pages resolve")


if __name__ == "__main__":
    main()
