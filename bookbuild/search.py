"""Write the index that the search page reads: named places first, then paragraphs."""

import json
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from xml.etree import ElementTree

from bs4 import Tag

from bookbuild.pages import Page, Place, heading_html, plain

FORMULA = re.compile(
    r"<mjx-container.*?(<math.*?</math>).*?</mjx-container>", re.DOTALL
)
# How each kind of MathML element is written on one line, from its children.
ON_A_LINE = {
    "msub": "{}_{}",
    "msup": "{}^{}",
    "msubsup": "{}_{}^{}",
    "munder": "{}_{}",
    "munderover": "{}_{}^{}",
    "mfrac": "{}/{}",
}


def write(site: Path, named: list[Place], pages: list[Page]) -> None:
    """Write a script and not JSON, since only a script can be loaded from file://."""
    places = named + [
        place
        for find in (_helpers_on, _passages_of)
        for page in pages
        for place in find(page)
    ]
    entries = [
        {
            "address": f"{place.page.name}.html#{place.anchor}",
            "title": place.label,
            "page": place.page.title,
            "names": place.names,
            "text": _on_a_line(str(place.text)),
        }
        for place in places
    ]
    script = f"window.searchIndex = {json.dumps(entries, ensure_ascii=False)};\n"
    (site / "searchindex.js").write_text(script, "utf-8")


def _helpers_on(page: Page) -> Iterator[Place]:
    """Yield what the reference describes, under each way of writing its name."""
    for entry in page.article.select("dt.sig[id], [id^='module-']"):
        parts = entry["id"].removeprefix("module-").split(".")
        names = [".".join(parts[k:]) for k in range(len(parts))]
        label = names[min(1, len(parts) - 1)]
        yield Place(page, entry["id"], label, names, entry.find_next("p"))


def _passages_of(page: Page) -> Iterator[Place]:
    """Yield the sections and paragraphs. Hints and solutions stay unsearchable."""
    for number, one in enumerate(page.article.select("h1, h2, h3, p, tbody tr")):
        if one.name.startswith("h"):
            title = _on_a_line(heading_html(one))
            yield Place(page, one.parent["id"], title, [re.sub(r"^\d+\. ", "", title)])
        elif _is_passage(one):
            one["id"] = one.get("id", f"passage-{number}")
            yield Place(page, one["id"], title, [], one)


def _is_passage(block: Tag) -> bool:
    special = block.get("class") or block.select_one(".slide-only")
    return bool(block.text) and not special and not any(map(_hides, block.parents))


def _hides(parent: Tag) -> bool:
    if parent.name == "details":
        return "second-reading" not in parent.get_attribute_list("class")
    return parent.name in ("template", "td", "th", "figure", "form")


def _on_a_line(html: str) -> str:
    html = FORMULA.sub(
        lambda one: escape(_written(ElementTree.fromstring(one[1]))), html
    )
    return " ".join(plain(html).split())


def _written(element: ElementTree.Element) -> str:
    kind, parts = element.tag.partition("}")[2], [_written(child) for child in element]
    if kind == "msqrt":
        return f"√({''.join(parts)})"
    if kind in ON_A_LINE:
        bracketed = (f"({p})" if re.search(r".[ +−]", p) else p for p in parts)
        return ON_A_LINE[kind].format(*bracketed)
    words = (element.text or "") + (" " if kind in ("mtable", "mtr") else "").join(
        parts
    )
    return f" {words} " if kind == "mo" and words in "=<>≤≥←" and words else words
