"""Give the front page each chapter's first picture, and a way back into the book."""

from urllib.parse import unquote

from bookbuild.pages import Markup, Page, tag, with_own_ids
from bookbuild.parts import Chapter, Figure


def thumbnail(chapter: Chapter) -> str:
    """Return the picture with which a chapter opens, if it has one."""
    for figure in chapter.all(Figure):
        frame = figure.drawn.frames[tuple(one.start for one in figure.drawn.settings)]
        picture = with_own_ids(frame.fixed + frame.moving, f"c{chapter.page.number}")
        return f'<span class="thumbnail" aria-hidden="true">{picture}</span>'
    return ""


def illustrate(cover: Page, chapters: list[Chapter]) -> None:
    way_back = tag("a", hidden="", **{"class": "go-on"})  # progress.js fills it in
    (cover.article.select_one("h1 + p") or cover.article.h1).insert_after(way_back)
    by_address = {cover.address(f"{one.page.name}.html"): one for one in chapters}
    for link in cover.article.select(".chapters li a:first-child"):
        if chapter := by_address.get(unquote(link["href"])):
            link.insert(0, Markup(thumbnail(chapter)))
            for paragraph in link.find_parents("p"):  # which may not hold a picture
                paragraph.unwrap()
