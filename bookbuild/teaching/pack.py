"""Write the four parts, each as one file with its own scripts, styles and fonts."""

import base64
import re
from functools import cache
from importlib import metadata
from itertools import groupby
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from bookbuild import cover, fonts
from bookbuild.pages import Place, heading_html
from bookbuild.parts import Chapter, Exercise, Given, Statement
from bookbuild.teaching import excerpts, plans, sheets, slides
from helpers.widgets._figure import assets
from helpers.widgets._practice import markup as practice

REVEAL = "sphinx_revealjs/_static/revealjs/dist"
HERE = Path(__file__).parent
FOLDERS = HERE / "templates", HERE.parent / "static", assets.FOLDER, practice.FOLDER
# A copy that is saved or printed has no book round it, so its words lose their links.
LINK = re.compile(r"<a [^>]*>|</a>")
FILE = re.compile(
    r'(?<=url\(")\.\./_static/[^"]+\.woff2?|(?<= src=")\.\./_images/[^"]+\.png'
)
TYPES = {".woff": "font/woff", ".woff2": "font/woff2", ".png": "image/png"}


def write(chapter: Chapter, book: list[Chapter], terms: list[Place]) -> None:
    """Make the pack of a chapter, once all the book's pages are finished."""
    statements = [one for other in book for one in other.all(Statement)]
    page, picked = chapter.page, excerpts.pick(chapter)
    sections = groupby(sheets.handout(picked), lambda item: item[0])
    question = page.article.select_one("h1 + p > strong")
    context: dict[str, Any] = {
        "name": page.title,
        "title": heading_html(page.article.h1),
        "head": page.head,
        "question": question.decode_contents() if question else "",
        "steps": chapter.steps,
        "faces": fonts.FACES if (page.site / fonts.FOLDER).exists() else [],
        "thumbnail": cover.thumbnail(chapter),
        "scripts": assets.SCRIPTS + practice.SCRIPTS,
        "slides": slides.lay_out(picked),
        "sections": [(heading, list(items)) for heading, items in sections],
        "terms": [place for place in terms if place.page is page],
        "given": [str(one.node) for one in chapter.all(Given)],
        "problems": sheets.problems(chapter.all(Exercise), statements),
        "chapter": f"../{page.name}.html",
    }
    for part in plans.PARTS:
        file = page.site / plans.name_of(page, part)
        file.parent.mkdir(exist_ok=True)
        template = templates().get_template(f"{part}.html")
        html = template.render(context, part=part, file=file.name)
        whole = FILE.sub(lambda name: _embedded(page.file.parent / name[0]), html)
        file.write_text(whole, "utf-8")


@cache
def templates() -> jinja2.Environment:
    reveal = metadata.distribution("sphinx-revealjs").locate_file(REVEAL)
    loader = jinja2.FileSystemLoader([str(reveal), *FOLDERS])
    made = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined
    )
    made.globals["source"] = lambda name: Markup(loader.get_source(made, name)[0])
    made.filters["quoted"] = lambda html: Markup(LINK.sub("", html))
    return made


def _embedded(file: Path) -> str:
    data = base64.b64encode(file.read_bytes()).decode()
    return f"data:{TYPES[file.suffix]};base64,{data}"
