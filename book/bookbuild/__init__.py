"""The book's Sphinx extension."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from bookbuild import buttons, download, dressing, execution, freshness, names

LATE = 900  # after the theme's own handlers


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("config-inited", freshness.forget)
    app.connect("env-before-read-docs", execution.execute_all)
    app.connect("source-read", execution.insert_outputs)
    app.connect("source-read", names.respell_links)
    app.connect("html-page-context", buttons.add, LATE)
    app.connect("html-page-context", dressing.drop_mathjax, LATE)
    app.connect("build-finished", dressing.dress)
    app.connect("build-finished", download.write)
    return {"parallel_read_safe": False}
