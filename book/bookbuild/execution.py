"""Execute the notebooks side by side, into a cache that cannot go stale."""

import hashlib
import os
import shutil
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import nbformat
from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn
from jupyter_cache.executors.utils import single_nb_execution
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError
from sphinx.util import logging

logger = logging.getLogger(__name__)


def fingerprint(root: Path) -> str:
    """Hash everything outside the notebooks that can change their output."""
    digest = hashlib.sha256()
    for file in [root / "requirements.txt", *sorted((root / "helpers").rglob("*"))]:
        if file.is_file() and "__pycache__" not in file.parts:
            digest.update(file.relative_to(root).as_posix().encode())
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def configure(app: Sphinx, config: Config) -> None:
    """Name the cache after the fingerprint, so that a new one rebuilds every page."""
    root = Path(app.srcdir)
    cache = Path(app.outdir).parent / ".jupyter_cache" / fingerprint(root)
    for other in cache.parent.glob("*/"):
        if other != cache:
            shutil.rmtree(other)
    config.nb_execution_cache_path = str(cache)
    # The kernels inherit these. They import the very helpers that were hashed, and
    # take one core each.
    os.environ.update(
        BOOK_STATIC_FIGURES="1",
        PYTHONPATH=str(root),
        OMP_NUM_THREADS="1",
        OPENBLAS_NUM_THREADS="1",
    )


def fill_cache(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """Execute each changed notebook that the cache does not already hold."""
    cache = get_cache(app.config.nb_execution_cache_path)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = {}
        for name in sorted(docnames, reverse=True):  # the last chapter takes longest
            path = Path(env.doc2path(name))
            if path.suffix != ".ipynb":
                continue
            notebook = nbformat.read(path, as_version=4)
            try:
                cache.match_cache_notebook(notebook)
            except KeyError:
                logger.info("executing %s", name)
                timeout = app.config.nb_execution_timeout
                run = pool.submit(
                    single_nb_execution, notebook, str(path.parent), timeout, False
                )
                runs[run] = path
        failures = []
        for run in as_completed(runs):
            path, result = runs[run], run.result()
            if result.err:
                failures.append(f"A cell of {path.name} failed.\n{result.err}")
                continue
            logger.info("executed %s in %.0f s", path.name, result.time)
            data = {"execution_seconds": result.time}
            bundle = CacheBundleIn(result.nb, str(path), data=data)
            cache.cache_notebook_bundle(bundle, check_validity=False, overwrite=True)
    if failures:
        raise ExtensionError("\n".join(failures))
