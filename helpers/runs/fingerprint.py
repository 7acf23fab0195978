"""Sum up a function, with all the code and data that it uses, in one hash."""

import ast
import hashlib
import io
import sys
import sysconfig
from importlib.util import resolve_name
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle
import numpy as np

LIBRARIES = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]


def fingerprint(function: Any) -> str:
    """Hash what a worker would be sent, and the source files that it would import."""
    pickler = _Pickler(stream := io.BytesIO())
    pickler.dump(function)
    digest = hashlib.sha256(
        stream.getvalue() + f"{sys.version}{np.__version__}".encode()
    )
    for name, source in sorted(pickler.sources.items()):
        digest.update(name.encode() + source)
    return digest.hexdigest()


class _Pickler(cloudpickle.Pickler):
    """cloudpickle copies what a notebook defines, but only names what a module does."""

    def __init__(self, stream: io.BytesIO) -> None:
        super().__init__(stream)
        self.sources: dict[str, bytes] = {}

    def persistent_id(self, thing: Any) -> Any:
        if isinstance(thing, ModuleType):
            self._read(thing.__name__)
        else:
            named = thing if isinstance(thing, FunctionType | type) else type(thing)
            self._read(named.__module__)
        if isinstance(thing, CodeType):  # its cell's name changes with every kernel
            return _contents(thing)
        # Equal texts must hash alike, whether or not Python shares them in memory.
        return thing.encode(errors="surrogatepass") if type(thing) is str else None

    def _read(self, name: str) -> None:
        """Add a module and all that it imports; for a library, only its version."""
        module = sys.modules.get(name)
        file = getattr(module, "__file__", None)
        if (
            name in self.sources
            or name.startswith(("__main__", __package__))
            or not file
        ):
            return
        self.sources[name] = str(getattr(module, "__version__", "")).encode()
        self._read(name.rpartition(".")[0])
        installed = any(map(Path(file).is_relative_to, LIBRARIES))
        if file.endswith(".py") and (name.split(".")[0] == "helpers" or not installed):
            self.sources[name] = Path(file).read_bytes()
            for other in _imports(
                self.sources[name], getattr(module, "__package__", "")
            ):
                self._read(other)


def _contents(code: CodeType) -> str:
    """Return all that decides what compiled code does, and not where it was written."""
    constants = [_contents(c) if type(c) is CodeType else c for c in code.co_consts]
    counts = code.co_argcount, code.co_kwonlyargcount, code.co_flags
    names = code.co_names, code.co_varnames, code.co_freevars
    return repr((code.co_code, code.co_exceptiontable, constants, counts, names))


def _imports(source: bytes, package: str) -> list[str]:
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            home = resolve_name("." * node.level + (node.module or ""), package)
            names += [home, *(f"{home}.{alias.name}" for alias in node.names)]
    return names
