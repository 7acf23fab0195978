"""Execute the notebooks side by side, and reuse outputs while their inputs stand."""

import hashlib
import json
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path
from typing import Any

import joblib
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError
from sphinx.util import logging

from bookbuild import witness

logger = logging.getLogger(__name__)

TIMEOUT = 900  # seconds for one cell
# The kernel reads these tags, so they can change what it does.
ACTIVE_TAGS = {"raises-exception", "skip-execution"}


def execute_all(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """Make sure that the cache holds the outputs of every notebook."""
    paths = [Path(env.doc2path(name)) for name in sorted(docnames, reverse=True)]
    notebooks = [path for path in paths if path.suffix == ".ipynb"]
    installed = sorted((one.name, one.version) for one in metadata.distributions())
    # The last chapter takes longest, so it starts first.
    with ThreadPoolExecutor(joblib.cpu_count()) as pool:
        reports = pool.map(lambda path: _refresh(app, path, installed), notebooks)
        faults = list(filter(None, reports))
    if faults:
        raise ExtensionError("\n".join(faults))


def insert_outputs(app: Sphinx, docname: str, source: list[str]) -> None:
    """Give the parser a notebook with the build's outputs, whatever was saved in it."""
    path = Path(app.env.doc2path(docname))
    if path.suffix == ".ipynb":
        notebook = nbformat.reads(source[0], 4)
        notebook.metadata.pop("widgets", None)
        outputs = json.loads(_record(app, path).read_bytes())["outputs"]
        for cell, own in zip(_code_cells(notebook), outputs, strict=True):
            cell.outputs, cell.execution_count = nbformat.from_dict(own), None
        source[0] = nbformat.writes(notebook)


def _refresh(app: Sphinx, path: Path, installed: Any) -> str | None:
    """Execute one notebook if need be. Return what is wrong with it, if anything."""
    notebook, record = nbformat.read(path, 4), _record(app, path)
    prose = "\n".join(c.source for c in notebook.cells if c.cell_type == "markdown")
    if not any(line.startswith("# ") for line in prose.splitlines()):
        return f"{path.name} has no title. Give it a Markdown line that begins '# '."
    cells = _code_cells(notebook)
    key = _key(cells, installed)
    if _is_fresh(record, key):
        return None
    logger.info("executing %s", path.name)
    began = time.perf_counter()
    try:
        read = _execute(cells, path.parent, Path(app.srcdir))
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        return f"A cell of {path.name} failed.\n{error}"
    outputs = [cell.outputs for cell in cells]
    noise = [o.text for own in outputs for o in own if o.get("name") == "stderr"]
    if noise:
        return f"A cell of {path.name} wrote to stderr.\n{''.join(noise)}"
    logger.info("executed %s in %.0f s", path.name, time.perf_counter() - began)
    record.parent.mkdir(parents=True, exist_ok=True)
    record.write_text(json.dumps({"key": key, "read": read, "outputs": outputs}))
    return None


def _execute(cells: list[Any], folder: Path, root: Path) -> dict[str, str]:
    """Fill in the cells' outputs. Return each file that they read, with its digest."""
    new = nbformat.v4.new_code_cell
    watch = new(
        f"_witness = __import__('runpy').run_path({witness.__file__!r})['Witness']()"
    )
    ask = new("print(_witness.testify())")
    notebook = nbformat.v4.new_notebook()
    notebook.cells = [watch, *cells, ask]
    # The kernel imports this checkout's helpers, and takes one core.
    threads = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    environment = (
        os.environ | threads | {"BOOK_STATIC_FIGURES": "1", "PYTHONPATH": str(root)}
    )
    client = NotebookClient(notebook, timeout=TIMEOUT, kernel_name="python3")
    client.execute(cwd=str(folder), env=environment)
    return json.loads("".join(output.text for output in ask.outputs))


def _is_fresh(record: Path, key: str) -> bool:
    try:
        kept = json.loads(record.read_bytes())
    except (OSError, ValueError):  # never made, or cut short
        return False
    same = (witness.digest(path) == seen for path, seen in kept["read"].items())
    return kept["key"] == key and all(same)


def _key(cells: list[Any], installed: Any) -> str:
    """Hash the code, the place of the book, and the installed versions."""
    code = [
        (c.source, sorted(ACTIVE_TAGS & {*c.metadata.get("tags", [])})) for c in cells
    ]
    return hashlib.sha256(
        repr((code, __file__, sys.version, installed)).encode()
    ).hexdigest()


def _record(app: Sphinx, path: Path) -> Path:
    name = path.relative_to(app.srcdir).with_suffix(".json")
    return Path(app.outdir).parent / "executed" / name


def _code_cells(notebook: Any) -> list[Any]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]
