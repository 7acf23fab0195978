"""The first edition, from git, as the rival of today's site and notebooks."""

import os
import subprocess
import sys
from pathlib import Path

from tests.project import FIRST_EDITION, ROOT

FOLDER = ROOT / "_build/first-edition"


def checkout() -> Path:
    if not FOLDER.exists():
        FOLDER.mkdir(parents=True)
        command = ["git", "archive", FIRST_EDITION]
        files = subprocess.run(
            command, cwd=ROOT, check=True, capture_output=True
        ).stdout
        subprocess.run(["tar", "x"], cwd=FOLDER, input=files, check=True)
    return FOLDER


def site() -> Path:
    """Build it, the first time, with today's packages."""
    if not (checkout() / "_build/html/search.html").exists():
        command = [str(Path(sys.executable).parent / "jupyter-book"), "build", "."]
        environment = os.environ | {"PYTHONPATH": str(FOLDER)}
        subprocess.run(
            command, cwd=FOLDER, env=environment, check=True, capture_output=True
        )
    return FOLDER / "_build/html"
