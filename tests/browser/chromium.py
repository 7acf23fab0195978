"""Find a browser for the tests. Run as a script, get one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)


def on_path():
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    """Start the browser on PATH, or else Playwright's own. Raise if there is none."""
    return playwright.chromium.launch(executable_path=on_path())


def install():
    release = Path("/etc/os-release")
    # Ubuntu's package of this name is only a pointer to a snap.
    debian = release.exists() and "ID=debian" in release.read_text().splitlines()
    if debian and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=True)
    else:
        command = [sys.executable, "-m", "playwright", "install", "chromium"]
        subprocess.run(command, check=True)


if __name__ == "__main__" and not on_path():
    install()
