"""Point the Binder and source buttons at this copy's repository, if it has one."""

import os
import re
import subprocess
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

# Any spelling of an address that Binder can open. A name or token before @ is dropped.
ADDRESS = re.compile(
    r"(?:\w+://)?(?:[^/]*@)?(github\.com|gitlab\.com)(?::\d+(?=/.+/))?[:/]"
    r"([\w.-]+/[\w.-]+?)(?:\.git)?/?"
)


def locate(root: Path) -> tuple[str, str] | None:
    """Return the repository's web address and branch, or None if they are unknown."""
    given = os.environ.get("BOOK_REPOSITORY")
    if not given and "GITHUB_REPOSITORY" in os.environ:
        given = (
            f"{os.environ.get('GITHUB_SERVER_URL')}/{os.environ['GITHUB_REPOSITORY']}"
        )
    match = ADDRESS.fullmatch(given or _git(root, "remote", "get-url", "origin"))
    if not match:
        return None
    branch = os.environ.get("BOOK_BRANCH") or _git(root, "branch", "--show-current")
    return f"https://{match[1]}/{match[2]}", branch or "main"


def configure(app: Sphinx, config: Config) -> None:
    if found := locate(Path(app.srcdir)):
        config.html_theme_options.update(
            repository_url=found[0],
            repository_branch=found[1],
            use_repository_button=True,
            use_source_button=True,
            launch_buttons={
                "binderhub_url": "https://mybinder.org",
                "notebook_interface": "jupyterlab",
            },
        )


def _git(root: Path, *arguments: str) -> str:
    if not (
        root / ".git"
    ).exists():  # an unpacked archive, perhaps in another's checkout
        return ""
    command = ["git", "-C", str(root), *arguments]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()
