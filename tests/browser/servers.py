"""A real JupyterLab, and the built site as a static host would serve it."""

import json
import os
import secrets
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import urlopen

SETTINGS = {
    # Keep every cell in the page, and do not look for news or updates.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@contextmanager
def static_host(folder):
    handler = partial(QuietHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def jupyterlab(folder):
    """Serve a folder. Yield a function that opens a notebook and its kernel."""
    for name, values in SETTINGS.items():
        file = folder / f".settings/@jupyterlab/{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    token, address = secrets.token_hex(), f"http://127.0.0.1:{port}"
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += ["--expose-app-in-browser", "--ip=127.0.0.1", f"--port={port}"]
    command += ["--LabApp.extension_manager=readonly", "--log-level=ERROR"]
    environment = os.environ | {
        "JUPYTER_TOKEN": token,
        "JUPYTERLAB_SETTINGS_DIR": str(folder / ".settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(folder / ".workspaces"),
        "OPENBLAS_NUM_THREADS": "1",
    }

    def open_notebook(page, name):
        page.goto(f"{address}/lab/tree/{name}?reset&token={token}")
        page.wait_for_function(f"{KERNEL}?.status === 'idle'", timeout=120_000)

    with subprocess.Popen(command, cwd=folder, env=environment) as server:
        try:
            for _ in range(300):
                with suppress(OSError), urlopen(f"{address}/api"):
                    break
                time.sleep(0.2)
            yield open_notebook
        finally:
            server.terminate()
