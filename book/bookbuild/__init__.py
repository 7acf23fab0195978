"""The book's Sphinx extension."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from bookbuild import execution, repository


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("config-inited", execution.configure)
    app.connect("config-inited", repository.configure)
    app.connect("env-before-read-docs", execution.fill_cache)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
