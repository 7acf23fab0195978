"""The build, in order.

Before Sphinx writes the pages:

1. Forget the last build, but for the notebooks' outputs.
2. Execute the notebooks that have changed (`execution`).
3. Hand Sphinx each notebook, with its outputs and with its cells marked (`cells`).

Afterwards, `finish` adds what plain Markdown cannot say. Its stages are numbered there.
"""

import shutil
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

from bookbuild import (
    buttons,
    cells,
    cover,
    crossrefs,
    download,
    dressing,
    execution,
    fonts,
    formulas,
    glossary,
    interactive,
    navigation,
    progress,
    reading,
    runtime,
    search,
)
from bookbuild.pages import Page
from bookbuild.teaching import pack, plans
from helpers.widgets._figure import assets
from helpers.widgets._practice import markup as practice

LATE = 900  # after the theme's own handlers
SCRIPTS = "explorable python exercises page cards tools"
SCRIPTS += " chapters progress transfer printing"
STYLESHEETS = "theme book reading exercises progress"


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("config-inited", forget)
    app.connect("env-before-read-docs", execute)
    app.connect("source-read", hand_over)
    app.connect("html-page-context", buttons.add, LATE)
    app.connect("html-page-context", formulas.drop_mathjax, LATE)
    app.connect("html-page-context", navigation.add, LATE)
    app.connect("html-page-context", fonts.add, LATE)
    app.connect("build-finished", finish)
    scripts = [f"{name}.js" for name in SCRIPTS.split()]
    for name in *assets.SCRIPTS, *practice.SCRIPTS, *scripts:
        app.add_js_file(name, LATE)
    stylesheets = [f"{name}.css" for name in STYLESHEETS.split()]
    for name in assets.STYLESHEET, practice.STYLESHEET, *stylesheets:
        app.add_css_file(name, LATE)
    cells.name_cells_in_warnings()
    return {"parallel_read_safe": False}


def forget(app: Sphinx, _config: Config) -> None:
    """Sphinx's memory of a build keeps removed pages, and forgets old errors."""
    (Path(app.doctreedir) / "environment.pickle").unlink(missing_ok=True)
    site = Path(app.outdir)
    if site.parent.name == "_build":  # anywhere else, the folder may not be ours
        # The folder itself stays, since a server may be running in it.
        for old in site.glob("*"):
            if old.is_file():
                old.unlink()
            elif old.name != ".git":
                shutil.rmtree(old)


def execute(app: Sphinx, env: BuildEnvironment, names: list[str]) -> None:
    sources = [Path(env.doc2path(name)) for name in names]
    _outputs(app).refresh([path for path in sources if path.suffix == ".ipynb"])


def hand_over(app: Sphinx, name: str, source: list[str]) -> None:
    path = Path(app.env.doc2path(name))
    if path.suffix == ".ipynb":
        source[0] = cells.marked(_outputs(app).notebook(path))
    source[0] = crossrefs.respell_links(source[0])


def finish(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    root, site = Path(app.srcdir), Path(app.outdir)
    # 4. Read each page's parts. Chapters come first, and so win a tie in a search.
    names = sorted(
        app.env.found_docs, key=lambda name: (name.startswith("book/"), name)
    )
    book = {name: reading.read(_page(app, name)) for name in names}
    pages = {name: chapter.page for name, chapter in book.items()}
    taught = [book[name] for name in names if name.startswith("notebooks/")]
    # 5. Make cells, exercises and playgrounds work, and try them as the page will.
    has_python = runtime.install(root, site)
    sources = [Path(app.env.doc2path(name)) for name in names]
    notebooks = [path for path in sources if path.suffix == ".ipynb"]
    _outputs(app).write_names(notebooks, site / runtime.NAMES)
    trials = [trial for one in book.values() for trial in interactive.enliven(one)]
    interactive.rehearse(trials, site / runtime.NAMES)
    # 6. Give things their anchors, and set out the plans, which mention some of them.
    named = [place for chapter in book.values() for place in crossrefs.label(chapter)]
    terms = list(glossary.define(pages))
    plans.set_out(pages, taught)
    # 7. Link the mentions. A link brings its card, which may hold formulas.
    for page in pages.values():
        glossary.link_first_uses(page, terms)
        crossrefs.link_mentions(page, named)
    # 8. Typeset the formulas. All that follows copies them from the finished page.
    formulas.install_fonts(site)
    fonts.install(root, site)
    for page in pages.values():
        formulas.typeset(page, site.parent / "formulas")
        if has_python:
            runtime.announce(page)
    # 9. Cut the teaching packs, while the pages still hold the slides' own words.
    for chapter in taught:
        pack.write(chapter, taught, terms)
    # 10. Put the code away, and write the cover, the two indexes and the pages.
    for chapter in book.values():
        dressing.mark_parts(chapter)
        dressing.put_code_away(chapter)
    for chapter in taught:
        plans.link_pack(chapter)
    cover.illustrate(pages[app.config.root_doc], taught)
    progress.write(site, taught)
    search.write(site, terms + named, list(pages.values()))
    for page in pages.values():
        page.save()
    download.write(root, site, _outputs(app).runs_used(root.glob("notebooks/*.ipynb")))


def _outputs(app: Sphinx) -> execution.Outputs:
    return execution.Outputs(Path(app.srcdir), Path(app.outdir).parent / "executed")


def _page(app: Sphinx, name: str) -> Page:
    path = Path(app.env.doc2path(name))
    own = [cells.Cell(path.name)]
    if path.suffix == ".ipynb":
        own = cells.cells_of(path, _outputs(app).notebook(path))
    return Page(Path(app.outdir), name, own)
