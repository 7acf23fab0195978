"""The rival of the site: the same chapters, as Jupyter Book publishes them unaided."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.project import ROOT

# No cell is run, so its pages have no figures to load. It serves its own MathJax.
CONFIG = """
execute: {execute_notebooks: "off"}
sphinx: {extra_extensions: [sphinx-mathjax-offline]}
"""


def site(folder: Path) -> Path:
    """Build it in an empty folder."""
    shutil.copytree(
        ROOT / "notebooks", folder / "notebooks", ignore=shutil.ignore_patterns(".*")
    )
    (folder / "index.md").write_text("# Front\n")
    (folder / "_config.yml").write_text(CONFIG)
    (folder / "_toc.yml").write_text(
        "format: jb-book\nroot: index\nchapters:\n- glob: notebooks/*\n"
    )
    command = [str(Path(sys.executable).parent / "jupyter-book"), "build", "."]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "_build/html"
