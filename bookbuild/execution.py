"""Execute the notebooks side by side, and reuse outputs while their inputs stand."""

import base64
import hashlib
import json
import os
import shutil
import sys
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from importlib import metadata
from itertools import pairwise
from pathlib import Path
from typing import Any

import joblib
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from sphinx.util import logging

from bookbuild import keeper, witness
from bookbuild.cells import Cell, cells_of

logger = logging.getLogger(__name__)

TIMEOUT = 900  # seconds for one cell
SLOWEST = 10  # seconds, for a shown cell that the page may run
# The kernel reads these tags, so they can change what it does.
ACTIVE_TAGS = {"raises-exception", "skip-execution"}
FIRST = f"""
_witness = __import__("runpy").run_path({witness.__file__!r})["Witness"]()
_keeper = __import__("runpy").run_path({keeper.__file__!r})["Keeper"]
_keeper = _keeper(get_ipython(), _witness.has_read_a_file)
"""
KEEP = "print(_keeper.keep(), end='')"
LAST = "print(__import__('json').dumps(_witness.testify() | {'files': _keeper.files}))"


@dataclass
class Outputs:
    """For each notebook, a record of its outputs and of the files that it read."""

    root: Path
    folder: Path

    def refresh(self, paths: list[Path]) -> None:
        # The last chapter takes longest, so it starts first.
        with ThreadPoolExecutor(joblib.cpu_count()) as pool:
            list(pool.map(self._refresh, sorted(paths, reverse=True)))

    def notebook(self, path: Path) -> NotebookNode:
        """Return a notebook with the build's outputs, whatever was saved in it."""
        notebook = nbformat.read(path, 4)
        notebook.metadata.pop("widgets", None)
        code = [cell for cell in notebook.cells if cell.cell_type == "code"]
        record = self._record(path)
        for cell, own, scope in zip(
            code, record["outputs"], record["scopes"], strict=True
        ):
            cell.outputs, cell.execution_count = nbformat.from_dict(own), None
            cell.metadata.scope = scope
        return notebook

    def write_names(self, paths: Iterable[Path], folder: Path) -> None:
        """Write the files from which the page gets these notebooks' names."""
        folder.mkdir(parents=True, exist_ok=True)
        for path in paths:
            shutil.copytree(self._names(path), folder, dirs_exist_ok=True)

    def runs_used(self, paths: Iterable[Path]) -> list[Path]:
        """List the kept runs that these notebooks read or wrote."""
        return [
            Path(run) for path in paths for run in self._record(path).get("runs", [])
        ]

    def _refresh(self, path: Path) -> None:
        cells = cells_of(path, nbformat.read(path, 4))
        prose = "\n".join(cell.source for cell in cells if not cell.is_code)
        if not any(line.startswith("# ") for line in prose.splitlines()):
            raise Cell(path.name).mistake("It has no title: a line that begins '# '.")
        code = [cell for cell in cells if cell.is_code]
        key = _key(code)
        if _is_fresh(self._record(path), key) and self._names(path).exists():
            return
        began = time.perf_counter()
        record = _execute(code, path.parent, self.root)
        logger.info("executed %s in %.0f s", path.name, time.perf_counter() - began)
        # The record goes first and comes back last, so it never has another's files.
        self._file(path).unlink(missing_ok=True)
        shutil.rmtree(self._names(path), ignore_errors=True)
        self._names(path).mkdir(parents=True)
        for name, data in record.pop("files").items():
            (self._names(path) / name).write_bytes(base64.b64decode(data))
        self._file(path).write_text(json.dumps(record | {"key": key}))

    def _record(self, path: Path) -> dict[str, Any]:
        try:
            return json.loads(self._file(path).read_bytes())
        except (OSError, ValueError):  # never made, or cut short
            return {}

    def _file(self, path: Path) -> Path:
        return self.folder / path.relative_to(self.root).with_suffix(".json")

    def _names(self, path: Path) -> Path:
        return self._file(path).with_suffix(".names")


def _execute(code: list[Cell], folder: Path, root: Path) -> dict[str, Any]:
    """Return the cells' outputs, with what `witness` saw and `keeper` kept."""
    new = nbformat.v4.new_code_cell
    own = [new(cell.source, metadata={"tags": sorted(cell.tags)}) for cell in code]
    keeps = [new(KEEP if needed else "") for needed in _need_names(code)]
    ask = new(LAST)
    in_turn = [cell for pair in zip(keeps, own) for cell in pair]
    notebook = nbformat.v4.new_notebook(cells=[new(FIRST), *in_turn, ask])
    # The kernel imports this checkout's helpers, and takes one core.
    environment = os.environ | {"BOOK_STATIC_FIGURES": "1", "PYTHONPATH": str(root)}
    environment |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    started: list[int] = []
    client = NotebookClient(notebook, timeout=TIMEOUT, kernel_name="python3")
    client.on_cell_start = lambda cell, cell_index: started.append(cell_index)
    try:
        client.execute(cwd=str(folder), env=environment)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        culprit = code[min((started[-1] - 1) // 2, len(code) - 1)]
        raise culprit.mistake(f"It failed.\n{error}") from None
    for cell, ran in zip(code, own):
        if noise := [one.text for one in ran.outputs if one.get("name") == "stderr"]:
            raise cell.mistake(f"It wrote to stderr.\n{''.join(noise)}")
    seen = json.loads("".join(output.text for output in ask.outputs))
    scopes = ["".join(output.text for output in one.outputs) for one in keeps]
    for k, cell in enumerate(code):
        if cell.is_shown and _seconds(own[k]) > SLOWEST:
            scopes[k] = ""
    return seen | {"outputs": [cell.outputs for cell in own], "scopes": scopes}


def _need_names(code: list[Cell]) -> list[bool]:
    """Say which cells the page may run: shown ones, playgrounds and checks."""
    checks = {check for check, cell in pairwise(code) if "exercise" in cell.tags}
    return [one.is_shown or "playground" in one.tags or one in checks for one in code]


def _seconds(cell: NotebookNode) -> float:
    times = list(
        map(datetime.fromisoformat, cell.metadata.get("execution", {}).values())
    )
    return (max(times) - min(times)).total_seconds() if times else 0


def _is_fresh(record: dict[str, Any], key: str) -> bool:
    if record.get("key") != key or not all(map(os.path.exists, record["runs"])):
        return False
    return all(witness.digest(path) == seen for path, seen in record["read"].items())


def _key(code: list[Cell]) -> str:
    """Hash the code, the place of the book, and the installed versions."""
    active = [(cell.source, sorted(ACTIVE_TAGS & cell.tags)) for cell in code]
    whole = active, _need_names(code), FIRST, _installed()
    return hashlib.sha256(repr(whole).encode()).hexdigest()


@cache
def _installed() -> str:
    versions = sorted((one.name, one.version) for one in metadata.distributions())
    return f"{sys.version} {versions}"
