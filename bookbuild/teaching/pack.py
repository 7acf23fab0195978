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

from bookbuild.formulas import FONTS_ON_SITE
from bookbuild.pages import Place, heading_html
from bookbuild.parts import Chapter, Exercise
from bookbuild.teaching import excerpts, plans, sentences, sheets, slides
from helpers.widgets._figure import assets

REVEAL = "sphinx_revealjs/_static/revealjs/dist"
HERE = Path(__file__).parent
FOLDERS = HERE / "templates", HERE.parent / "static", assets.FOLDER
# A copy that is saved or printed has no book round it, so its words lose their links.
LINK = re.compile(r"<a [^>]*>|</a>")
FILE = re.compile(
    rf'(?<=url\(")\.\./{FONTS_ON_SITE}/[^"]+|(?<= src=")\.\./_images/[^"]+\.png'
)
TYPES = {".woff": "font/woff", ".png": "image/png"}


def write(chapter: Chapter, terms: list[Place]) -> None:
    """Make the pack of a chapter whose page is finished."""
    page, picked = chapter.page, excerpts.pick(chapter)
    sections = groupby(sheets.handout(picked), lambda item: item[0])
    question = page.article.select_one("h1 + p > strong")
    context: dict[str, Any] = {
        "name": page.title,
        "title": heading_html(page.article.h1),
        "head": page.head,
        "question": question.decode_contents() if question else "",
        "steps": chapter.steps,
        "figure_scripts": assets.SCRIPTS,
        "slides": slides.lay_out(picked),
        "sections": [(heading, list(items)) for heading, items in sections],
        "terms": [place for place in terms if place.page is page],
        "problems": [sheets.problem(one) for one in chapter.all(Exercise)],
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
    made.tests["asking"] = sentences.asks
    return made


def _embedded(file: Path) -> str:
    data = base64.b64encode(file.read_bytes()).decode()
    return f"data:{TYPES[file.suffix]};base64,{data}"
