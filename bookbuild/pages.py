"""A written page, opened again so that the build can finish its article."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from html import unescape
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Comment, PageElement, Tag
from bs4.dammit import EntitySubstitution
from bs4.element import PreformattedString
from bs4.formatter import HTMLFormatter

from bookbuild.cells import MARK, Cell

ARTICLE = re.compile(r"<article class=\"bd-article\">.*</article>", re.DOTALL)
# Drawings and highlighted code are most of a page's elements, and none is dressed.
OPAQUE = re.compile(
    r'(<pre>|<div class="panel" [^>]*>(?=<svg))(.*?)(?=</pre>|</div>)', re.DOTALL
)
# Words in these are not the book's prose, or are already part of a link.
NOT_PROSE = "a, code, pre, dt, summary, h1, h2, h3, h4, figcaption, .math, .cell"
NOT_PROSE += ", .coding, .where-to-run, .slide-only"


class Markup(PreformattedString):
    """HTML that is written out as it is, since parsing it would only take time."""


class _InOrder(HTMLFormatter):
    """Leaves attributes in their order, where Beautiful Soup would sort them."""

    def attributes(self, tag: Tag) -> Any:
        return tag.attrs.items()


class Page:
    def __init__(self, site: Path, name: str, cells: list[Cell]) -> None:
        self.site, self.name, self.file = site, name, site / f"{name}.html"
        self.cells, self.is_notebook = cells, cells[0].number is not None
        self.head = ""  # what the stages add to its <head>
        html = self.file.read_text("utf-8")
        found = ARTICLE.search(html)
        assert found, f"{name} has no article"
        self.before, self.after = html[: found.start()], html[found.end() :]
        self.article: Any = fragment(OPAQUE.sub(r"\1<opaque/>", found[0])).article
        holes = self.article("opaque")
        for hole, (_, kept) in zip(holes, OPAQUE.findall(found[0]), strict=True):
            hole.replace_with(Markup(kept))
        self._cards: set[str] = set()
        self.title = heading_text(self.article.find("h1"))
        number = re.match(r"(\d+)\. ", self.title)
        self.number = number[1] if number else None  # a chapter's

    def cell_of(self, node: PageElement) -> Cell:
        """Return the cell in which this was written, by the mark that `cells` left."""
        for block in node, *node.parents:
            for name in (
                block.get_attribute_list("class") if isinstance(block, Tag) else ()
            ):
                if name.startswith(f"tag_{MARK}"):
                    return self.cells[int(name.removeprefix(f"tag_{MARK}")) - 1]
        for before in node.previous_elements:
            if isinstance(before, Comment) and before.startswith(MARK):
                return self.cells[int(before.removeprefix(MARK)) - 1]
        return self.cells[0]

    def address(self, name: str) -> str:
        """Return the way from this page to a file of the site."""
        return posixpath.relpath(name, posixpath.dirname(self.name))

    def href(self, place: "Place") -> str:
        file = "" if place.page is self else self.address(f"{place.page.name}.html")
        return f"{file}#{place.anchor}"

    def link(self, place: "Place", text: str) -> Tag:
        """Return a link to a place. If that has a card, this page gets a copy."""
        link = tag("a", text, href=self.href(place))
        if place.card:
            link["data-card"] = name = f"card-{place.anchor}"
            if name not in self._cards:
                self._cards.add(name)
                onward = tag("a", f"Go to {place.label}", href=link["href"])
                card = f"{place.card}<p class='onward'>{onward}</p>"
                self.article.append(
                    fragment(f"<template id='{name}'>{card}</template>")
                )
        return link

    def replace_words(self, pattern: re.Pattern[str], make: Callable[..., Any]) -> None:
        """Replace each match in the prose by `make(match, string)`, a list of nodes."""
        barred = {id(one) for one in self.article.select(f"{NOT_PROSE}, template")}
        strings = [one for one in self.article.strings if pattern.search(one)]
        for string in strings:
            if not any(id(parent) in barred for parent in string.parents):
                nodes, end = [], 0
                for match in pattern.finditer(string):
                    nodes += [string[end : match.start()], *make(match, string)]
                    end = match.end()
                string.replace_with(*nodes, string[end:])

    def save(self) -> None:
        for words in self.article.select(".slide-only"):
            words.parent.extract()
        for comment in self.article(string=lambda one: isinstance(one, Comment)):
            comment.extract()
        before = self.before.replace("</head>", f"{self.head}</head>", 1)
        article = self.article.decode(
            formatter=_InOrder(EntitySubstitution.substitute_xml)
        )
        self.file.write_text(f"{before}{article}{self.after}", "utf-8")


@dataclass
class Place:
    """Something with a name, to which a link or a search can lead."""

    page: Page
    anchor: str
    label: str
    names: list[str] = field(default_factory=list)  # what a reader may search for
    text: Tag | str = ""  # HTML, shown under its search result
    card: str = ""  # HTML, shown when a reader points at a link to it


def tag(name: str, text: str = "", **attributes: Any) -> Tag:
    made = Tag(name=name, attrs=attributes)
    made.string = text
    return made


def fragment(html: str) -> Any:
    return BeautifulSoup(html, "html.parser")


def is_formula(block: Tag | None) -> bool:
    return block is not None and block.css.match("div.math")


def with_own_ids(pictures: str, prefix: str) -> str:
    """Rename the parts of some SVG, so that a page can hold a second copy."""
    return re.sub(r'(id="|url\(#|href="#)', rf"\1{prefix}", pictures)


def plain(html: Any) -> str:
    """Return the characters of some HTML. A typeset formula's are in its MathML."""
    return unescape(re.sub(r"<[^>]*>", "", str(html)))


def heading_text(heading: Tag) -> str:
    return heading.get_text().removesuffix("#").strip()


def heading_html(heading: Any) -> str:
    """Return a heading's words and formulas, without its link to itself."""
    return heading.decode_contents().partition('<a class="headerlink"')[0]
