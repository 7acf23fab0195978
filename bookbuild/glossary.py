"""Join the glossary to the sentences that define its terms, and to their first uses."""

import posixpath
import re
from collections.abc import Iterator
from html import escape
from typing import Any
from urllib.parse import unquote

from bookbuild import vocabulary
from bookbuild.pages import Page, Place
from helpers.widgets._figure.titles import slug

GLOSSARY = "book/glossary"


def define(pages: dict[str, Page]) -> Iterator[Place]:
    """Yield the place where each term is in bold, in the section its row links to."""
    glossary = pages.get(GLOSSARY)
    for row in glossary.article.select("tbody tr") if glossary else ():
        assert glossary
        english, korean, meaning = row("td")
        term, (file, _, section) = english.text, english.a["href"].partition("#")
        name = posixpath.normpath(f"{posixpath.dirname(GLOSSARY)}/{file}")
        page = pages[name.removesuffix(".html")]
        within = page.article.find(id=unquote(section)) if section else page.article
        bold = next(
            (
                b
                for b in within.select("strong:not(.slide-only *)")
                if _pattern([term]).fullmatch(b.text)
            ),
            None,
        )
        if not bold:
            raise glossary.cells[0].mistake(
                f"“{term}” is not in bold in {page.name}#{section}."
            )
        card = (
            f"<p><strong>{escape(term)}</strong> · {korean.p.decode_contents()}</p>"
            f"<p>{meaning.p.decode_contents()}</p>"
        )
        names = [term, *korean.text.split(", ")]
        for others in vocabulary.ALSO_CALLED.findall(meaning.text):
            names += others.split(", ")
        text = escape(f"{korean.text}: {meaning.text}")
        place = Place(page, f"term-{slug(term)}", term, names, text, card)
        english.a["href"] = glossary.href(place)
        # Here the reader is already at the definition, so the card is all there is.
        bold.name, bold["id"], bold["tabindex"] = "dfn", place.anchor, "0"
        bold["data-card"] = page.link(place, "")["data-card"]
        yield place


def link_first_uses(page: Page, terms: list[Place]) -> None:
    """In a chapter, link the first use of each term that another chapter defines."""
    by_name = {_key(place.names[0]): place for place in terms}
    waiting = {key for key, place in by_name.items() if place.page is not page}
    # A chapter that puts a term in bold gives it a sense of its own, from there on.
    bold = {_key(one.text) for one in page.article.select("strong:not(.slide-only *)")}

    def link(match: re.Match[str], string: Any) -> list[Any]:
        key = _key(match[1])
        too_soon = key in bold and string.parent.name != "strong"
        if key not in waiting or too_soon or string.find_parent("dfn"):
            return [match[0]]
        waiting.remove(key)
        made = page.link(by_name[key], match[0])
        made["class"] = "term"
        return [made]

    if page.number and terms:
        page.replace_words(_pattern([place.names[0] for place in terms]), link)


def _pattern(terms: list[str]) -> re.Pattern[str]:
    """Match any of the terms, the longest first, as a plural or with hyphens too."""
    ordered = sorted(terms, key=len, reverse=True)
    choices = ("[- ]".join(map(re.escape, re.split("[- ]", term))) for term in ordered)
    return re.compile(rf"(?<![\w-])({'|'.join(choices)})s?(?![\w-])", re.IGNORECASE)


def _key(term: str) -> str:
    return term.lower().replace("-", " ")
