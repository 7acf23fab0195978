"""Give each theorem, exercise and figure an anchor, and link each mention of one."""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

from bookbuild import vocabulary
from bookbuild.pages import Page, Place, tag
from bookbuild.parts import Chapter, Exercise, Figure, Statement
from helpers.widgets._figure.titles import slug

NUMBER = r"\d+(?:\.\d+)?"
NUMBERS = rf"{NUMBER}(?:(?:{'|'.join(vocabulary.BETWEEN_NUMBERS)}){NUMBER})*"
MENTION = re.compile(
    rf"\b(?:{vocabulary.OPENING_FIGURE}\b"
    rf"|(?P<one>{'|'.join(vocabulary.SINGULARS)})\s(?P<number>{NUMBER})(?!\.?\d)"
    rf"|(?P<several>{'|'.join(vocabulary.PLURALS)})\s{NUMBERS}(?!\.?\d))",
    re.IGNORECASE,
)


def respell_links(source: str) -> str:
    """A notebook links to a heading as JupyterLab names it: 02.ipynb#Fit,-and-jump."""
    link = r"(\]\((?:[^()#]+\.ipynb)?#)([^)]+)"
    return re.sub(link, lambda found: found[1] + slug(found[2]), source)


def label(chapter: Chapter) -> Iterator[Place]:
    """Give a page's named parts their anchors and captions, and yield them."""
    page = chapter.page
    if page.number:
        name = f"{vocabulary.CHAPTER} {page.number}"
        yield Place(page, page.article.section["id"], name, [name])
    for part in chapter.parts:
        if isinstance(part, Statement):
            part.node["id"] = anchor = part.anchor
            names, card = [part.label, *part.names], part.node.decode_contents()
            part.title.wrap(_own_name(anchor))
            yield Place(page, anchor, part.label, names, part.node, card)
        elif isinstance(part, Exercise) and part.label:
            part.node["id"] = anchor = slug(part.label)
            yield Place(page, anchor, part.label, [part.label], escape(part.name))
        elif isinstance(part, Figure) and part.label:
            words = tag("figcaption", f" {caption(part)}")
            words.insert(0, _own_name(part.anchor, f"{part.label}."))
            part.node.wrap(tag("figure", id=part.anchor)).insert(0, words)
            names, text = [part.label, part.name], escape(part.drawn.description)
            yield Place(page, part.anchor, part.label, names, text)


def caption(figure: Figure) -> str:
    return figure.name[0].upper() + figure.name[1:]


def _own_name(anchor: str, text: str = "") -> Any:
    return tag("a", text, href=f"#{anchor}", **{"class": "own-name"})


def link_mentions(page: Page, places: list[Place]) -> None:
    """Turn each "Theorem 2.1" or "exercises 3 and 4" into links, or raise."""
    known = {place.label: place for place in places}

    def link(kind: str, number: str, text: str, string: Any) -> Any:
        if kind != vocabulary.CHAPTER and "." not in number:
            number = f"{page.number or _chapter_before(string)}.{number}"
        if f"{kind} {number}" not in known:
            raise page.cell_of(string).mistake(
                f"It mentions {kind} {number}, but there is none: "
                f"“{string.strip()[:200]}”"
            )
        return page.link(known[f"{kind} {number}"], text)

    def links(match: re.Match[str], string: Any) -> list[Any]:
        if match["one"]:
            kind = vocabulary.SINGULARS[match["one"].lower()]
            return [link(kind, match["number"], match[0], string)]
        if match["several"]:
            kind = vocabulary.PLURALS[match["several"].lower()]
            pieces = re.split(f"({NUMBER})", match[0])
            return [link(kind, p, p, string) if p[:1].isdigit() else p for p in pieces]
        return [link(vocabulary.FIGURE, "1", match[0], string)]

    page.replace_words(MENTION, links)


def _chapter_before(string: Any) -> str:
    """Outside a chapter, "exercise 3" belongs to the last chapter that was linked."""
    title = string.find_previous(
        lambda one: one.name == "a" and re.match(r"\d+\. ", one.text)
    )
    return title.text.split(".")[0] if title else "?"
