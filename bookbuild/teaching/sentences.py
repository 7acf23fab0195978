"""Part typeset prose into sentences, which may run through displayed formulas."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from typing import Any

from bs4 import Tag

from bookbuild.pages import plain

ENDED = re.compile(r"[.?!∎⋯][)”]?$")


def asks(sentence: str) -> bool:
    return plain(sentence).endswith("?")


def continues(before: str, after: str) -> bool:
    """Say whether two pieces of HTML belong to one sentence."""
    words = plain(before).rstrip()
    bracketed = sum(map(words.count, "([")) > sum(map(words.count, ")]"))
    return bracketed or not ENDED.search(words) or after[0].islower() or after[0] == "∎"


def split(blocks: Iterable[Any]) -> list[str]:
    """Return the HTML of each sentence in a run of paragraphs and formulas."""
    sentences: list[str] = []
    for word in (word for block in blocks for word in _words(block)):
        if sentences and continues(sentences[-1], word):
            sentences[-1] += f" {word}"
        else:
            sentences.append(word)
    return sentences


def _words(block: Any) -> Iterator[str]:
    """Split at spaces, but never inside an element."""
    if block.name not in ("p", "span", "li"):
        yield str(block)
        return
    word = ""
    for child in block.children:
        if isinstance(child, Tag):
            word += str(child)
            continue
        first, *others = re.split(r"[ \n]+", escape(child, quote=False))
        word += first
        for other in others:
            yield from filter(None, [word])
            word = other
    yield from filter(None, [word])
