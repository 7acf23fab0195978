"""Pack the notebooks and `helpers` into the site's one download."""

import zipfile
from pathlib import Path

from sphinx.application import Sphinx

NAME = "the-answer-and-the-route"
PACKED = (
    "notebooks/*.ipynb",
    "helpers/**/*.py",
    "helpers/**/*.js",
    "helpers/**/*.css",
    "helpers/py.typed",
    "helpers/data/*",
    "pyproject.toml",
    "requirements-lab.txt",
)


def write(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    root = Path(app.srcdir)
    files = {
        file.relative_to(root).as_posix(): file for p in PACKED for file in root.glob(p)
    }
    files["README.md"] = root / "book/_download/README.md"
    with zipfile.ZipFile(Path(app.outdir) / f"{NAME}.zip", "w") as archive:
        for name, file in sorted(files.items()):
            if ".ipynb_checkpoints" not in name:
                entry = zipfile.ZipInfo(f"{NAME}/{name}")  # undated, so builds agree
                entry.external_attr = 0o644 << 16
                archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED)
