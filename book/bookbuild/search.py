"""Write the index that the search page reads: named places first, then paragraphs."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bookbuild.pages import Page, Place, heading_text

TEX = re.compile(r"\\\(.*?\\\)|\\\[.*?\\\]", re.DOTALL)


def helpers_on(page: Page) -> Iterator[Place]:
    """Yield what the reference describes, under each way of writing its name."""
    for entry in page.article.select("dt.sig[id], [id^='module-']"):
        parts = entry["id"].removeprefix("module-").split(".")
        names = [".".join(parts[k:]) for k in range(len(parts))]
        words = entry.find_next("p")
        yield Place(page, entry["id"], names[min(1, len(parts) - 1)], names, words.text)


def passages_of(page: Page) -> Iterator[Place]:
    """Yield the sections and paragraphs. Hints and solutions stay unsearchable."""
    for number, one in enumerate(page.article.select("h1, h2, h3, p, tbody tr")):
        if one.name.startswith("h"):
            title = heading_text(one)
            yield Place(page, one.parent["id"], title, [re.sub(r"^\d+\. ", "", title)])
        elif one.text and not one.get("class") and not any(map(_hides, one.parents)):
            one["id"] = one.get("id", f"passage-{number}")
            yield Place(page, one["id"], title, [], one.text)


def _hides(parent: Any) -> bool:
    answer = parent.name == "details" and "second-reading" not in parent.get(
        "class", []
    )
    return answer or parent.name in ("template", "td", "th", "figure")


def write(site: Path, places: list[Place]) -> None:
    """Write a script and not JSON, since only a script can be loaded from file://."""
    entries: list[dict[str, Any]] = [
        {
            "address": f"{place.page.name}.html#{place.anchor}",
            "title": place.names[0]
            if place.anchor.startswith("term-")
            else place.label,
            "page": place.page.title,
            "names": place.names,
            "text": " ".join(TEX.sub("…", place.text).split()),
        }
        for place in places
    ]
    script = f"window.searchIndex = {json.dumps(entries, ensure_ascii=False)};\n"
    (site / "searchindex.js").write_text(script, "utf-8")
