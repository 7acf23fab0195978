"""Give the front page each chapter's first picture, and a way back into the book."""

import re
from urllib.parse import unquote

from bookbuild.pages import Markup, Page, tag
from bookbuild.parts import Chapter, Figure

# What comes before the id of an SVG element.
NAME = re.compile(r'(id="|url\(#|href="#)')


def illustrate(cover: Page, chapters: list[Chapter]) -> None:
    way_back = tag("a", hidden="", **{"class": "go-on"})  # progress.js fills it in
    (cover.article.select_one("h1 + p") or cover.article.h1).insert_after(way_back)
    by_address = {cover.address(f"{one.page.name}.html"): one for one in chapters}
    for number, link in enumerate(cover.article.select(".chapters li a:first-child")):
        chapter = by_address.get(unquote(link["href"]))
        for figure in chapter.all(Figure)[:1] if chapter else ():
            frame = figure.drawn.frames[
                tuple(one.start for one in figure.drawn.settings)
            ]
            picture = tag("span", **{"class": "thumbnail", "aria-hidden": "true"})
            picture.append(
                Markup(NAME.sub(rf"\1c{number}", frame.fixed + frame.moving))
            )
            link.insert(0, picture)
            for paragraph in link.find_parents("p"):  # which may not hold a picture
                paragraph.unwrap()
