"""A chapter's timed plan: read from its comments, and set out for lecturers."""

import re
from dataclasses import dataclass
from html import escape
from typing import Any
from urllib.parse import quote

from bs4 import Comment
from sphinx.errors import ExtensionError

from bookbuild.pages import Page, fragment, heading_html, slug

LECTURERS = "book/lecturers"
PARTS = "slides", "handout", "problems", "key"
HEAD = "<thead><tr><th>Minutes</th><th>Step</th></tr></thead>"
MARK = re.compile(r"plan, (?:([1-9]\d*) minutes?|spare): (\S.*)")
MEANT = re.compile(r"plan(,|\W+(\d|spare))", re.IGNORECASE)  # not just any note


@dataclass(frozen=True)
class Step:
    anchor: str  # of the place in the chapter where it begins
    words: str
    start: int
    end: int

    @property
    def spare(self) -> bool:
        return self.end == self.start

    @property
    def minutes(self) -> str:
        return "spare" if self.spare else f"{self.start}–{self.end}"


def name_of(page: Page, part: str) -> str:
    """Return where a part of a chapter's pack lies in the site."""
    return f"teaching/{page.file.stem}-{part}.html"


def read(page: Page) -> list[Step]:
    """Take the plan's comments out of a chapter, and give each step an anchor."""
    steps: list[Step] = []
    clock = 0
    for comment in page.article.find_all(string=lambda one: isinstance(one, Comment)):
        words, place = " ".join(comment.split()), comment.find_next()
        if MEANT.match(words):
            match = MARK.fullmatch(words)
            if not (match and place and comment.parent.name == "section"):
                raise ExtensionError(
                    f"{page.name} has the comment “{words}”. A step of a plan is "
                    "<!-- plan, 10 minutes: words --> or <!-- plan, spare: words -->, "
                    "as a paragraph of its own, above the place where it begins."
                )
            place["id"] = place.get("id", f"step-{len(steps) + 1}")
            start, clock = clock, clock + int(match[1] or 0)
            steps.append(Step(place["id"], match[2], start, clock))
        comment.extract()
    return steps


def set_out(lecturers: Page, plans: dict[Page, list[Step]]) -> None:
    """Add each chapter's links and plan to the section called Plans."""
    section: Any = lecturers.article.find(id="plans")
    for page, steps in plans.items():
        chapter = quote(lecturers.address(f"{page.name}.html"))
        parts = " · ".join(
            f'<a href="{quote(lecturers.address(name_of(page, part)))}">{part}</a>'
            for part in PARTS
        )
        rows = "".join(_row(chapter, step) for step in steps)
        table = f'<table class="table">{HEAD}<tbody>{rows}</tbody></table>'
        section.append(
            fragment(
                f'<section class="plan" id="plan-{slug(page.file.stem)}"><h3>'
                f'<a href="{chapter}">{heading_html(page.article.h1)}</a></h3>'
                f'<p class="pack">{parts}</p>{table if steps else ""}</section>'
            )
        )


def _row(chapter: str, step: Step) -> str:
    """The first sentence is the link, so that exercises in the next get their own."""
    first, stop, rest = escape(step.words).partition(". ")
    link = f'<a href="{chapter}#{step.anchor}">{first}</a>'
    return f"<tr><td>{step.minutes}</td><td>{link}{stop}{rest}</td></tr>"
