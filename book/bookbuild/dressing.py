"""Once Sphinx has written the pages, add what plain Markdown cannot say."""

import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from bookbuild import exercises, formulas, names, runtime, search, terms
from bookbuild.pages import Page
from bookbuild.teaching import pack, plans


def drop_mathjax(
    _app: Sphinx, _page: str, _template: str, context: Any, _: Any
) -> None:
    """The formulas will be typeset already, so no page loads MathJax."""
    scripts = context["script_files"]
    scripts[:] = [one for one in scripts if "mathjax" not in str(one.filename).lower()]


def dress(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    site = Path(app.outdir)
    order = sorted(
        app.env.found_docs, key=lambda name: (name.startswith("book/"), name)
    )
    pages = {name: Page(site, name) for name in order}
    for name, page in pages.items():
        if (source := Path(app.env.doc2path(name))).suffix == ".ipynb":
            exercises.enliven(page, source)
    has_python = runtime.install(Path(app.srcdir), site)
    chapters = [page for name, page in pages.items() if name.startswith("notebooks/")]
    steps = {page: plans.read(page) for page in chapters}
    named = [place for page in pages.values() for place in names.label(page)]
    defined = list(terms.define(pages))
    if lecturers := pages.get(plans.LECTURERS):
        plans.set_out(lecturers, steps)
    places = defined + named
    for find in search.helpers_on, search.passages_of:
        places += [place for page in pages.values() for place in find(page)]
    search.write(site, places)
    shutil.copytree(formulas.FONTS, site / formulas.FONTS_ON_SITE, dirs_exist_ok=True)
    for page in pages.values():
        terms.link_first_uses(page, defined)
        names.link_mentions(page, named)
        head = formulas.typeset(page, site.parent / "formulas")
        head += runtime.MARK.format(page.address(runtime.FOLDER)) * has_python
        page.save(head)
        if page in steps:
            pack.write(page, steps[page], defined, head, Path(app.srcdir))
