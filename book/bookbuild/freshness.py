"""Start every build from nothing but the notebooks' cached outputs."""

import shutil
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config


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
