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
from bookbuild.pages import Page, Place, heading_html
from bookbuild.teaching import excerpts, plans, sentences, sheets, slides

REVEAL = "sphinx_revealjs/_static/revealjs/dist"
TEMPLATES = "book/_teaching", "book/_static", "helpers/widgets/assets"
# A copy that is saved or printed has no book round it, so its words lose their links.
LINK = re.compile(r"<a [^>]*>|</a>")
FILE = re.compile(
    rf'(?<=url\(")\.\./{FONTS_ON_SITE}/[^"]+|(?<= src=")\.\./_images/[^"]+\.png'
)
TYPES = {".woff": "font/woff", ".png": "image/png"}


def write(
    page: Page, steps: list[plans.Step], terms: list[Place], head: str, root: Path
) -> None:
    """Make a typeset chapter's pack. `head` is what its formulas and Python need."""
    picked = excerpts.pick(page, steps)
    sections = groupby(sheets.handout(picked), lambda item: item[0])
    question = page.article.select_one("h1 + p > strong")
    context: dict[str, Any] = {
        "name": page.title,
        "title": heading_html(page.article.h1),
        "head": head,
        "question": question.decode_contents() if question else "",
        "steps": steps,
        "slides": slides.lay_out(picked),
        "sections": [(heading, list(items)) for heading, items in sections],
        "terms": [place for place in terms if place.page is page],
        "problems": list(sheets.problems(page)),
        "chapter": f"../{page.name}.html",
    }
    templates = _templates(root)
    for part in plans.PARTS:
        file = page.site / plans.name_of(page, part)
        file.parent.mkdir(exist_ok=True)
        template = templates.get_template(f"{part}.html")
        html = template.render(context, part=part, file=file.name)
        whole = FILE.sub(lambda name: _embedded(page.file.parent / name[0]), html)
        file.write_text(whole, "utf-8")


@cache
def _templates(root: Path) -> jinja2.Environment:
    reveal = metadata.distribution("sphinx-revealjs").locate_file(REVEAL)
    loader = jinja2.FileSystemLoader([str(reveal), *(root / one for one in TEMPLATES)])
    templates = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined
    )
    templates.globals["source"] = lambda name: Markup(
        loader.get_source(templates, name)[0]
    )
    templates.filters["quoted"] = lambda html: Markup(LINK.sub("", html))
    templates.tests["asking"] = sentences.asks
    return templates


def _embedded(file: Path) -> str:
    data = base64.b64encode(file.read_bytes()).decode()
    return f"data:{TYPES[file.suffix]};base64,{data}"
