"""Set out each chapter's timed plan, and the links to its pack, for lecturers."""

from html import escape
from urllib.parse import quote

from bookbuild.pages import Page, fragment, heading_html
from bookbuild.parts import Chapter, Step
from helpers.widgets._figure.titles import slug

LECTURERS = "book/lecturers"
PARTS = "slides", "handout", "problems", "key"
HEAD = "<thead><tr><th>Minutes</th><th>Step</th></tr></thead>"


def name_of(page: Page, part: str) -> str:
    """Return where a part of a chapter's pack lies in the site."""
    return f"teaching/{page.file.stem}-{part}.html"


def set_out(pages: dict[str, Page], chapters: list[Chapter]) -> None:
    """Add them to the lecturers' page, in the section that holds the place for them."""
    if not (lecturers := pages.get(LECTURERS)):
        return
    if not (place := lecturers.article.find(class_="plans")):
        raise lecturers.cells[0].mistake('It needs a <div class="plans"></div>.')
    for taught in chapters:
        page, steps = taught.page, taught.steps
        chapter = quote(lecturers.address(f"{page.name}.html"))
        parts = _links(lecturers, page, PARTS)
        rows = "".join(_row(chapter, step) for step in steps)
        table = f'<table class="table">{HEAD}<tbody>{rows}</tbody></table>'
        place.append(
            fragment(
                f'<section class="plan" id="plan-{slug(page.file.stem)}"><h3>'
                f'<a href="{chapter}">{heading_html(page.article.h1)}</a></h3>'
                f'<p class="pack">{parts}</p>{table if steps else ""}</section>'
            )
        )


def link_pack(chapter: Chapter) -> None:
    """End a chapter's opening with the way to its slides and sheets."""
    page = chapter.page
    links = _links(page, page, PARTS[:-1])  # the key is for lecturers
    line = fragment(f'<p class="pack">This chapter as {links}</p>')
    if first_section := page.article.section.section:
        first_section.insert_before(line)
    else:
        page.article.section.append(line)


def _links(start: Page, chapter: Page, parts: tuple[str, ...]) -> str:
    return " · ".join(
        f'<a href="{quote(start.address(name_of(chapter, part)))}">{part}</a>'
        for part in parts
    )


def _row(chapter: str, step: Step) -> str:
    """The first sentence is the link, so that exercises in the next get their own."""
    first, stop, rest = escape(step.words).partition(". ")
    link = f'<a href="{chapter}#{step.anchor}">{first}</a>'
    return f"<tr><td>{step.minutes}</td><td>{link}{stop}{rest}</td></tr>"
