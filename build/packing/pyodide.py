"""Pyodide, from npm."""

import json
from pathlib import Path
from typing import Any

from packing.npm import Package

VERSION = "0.29.5"
_PACKAGE = Package("pyodide", VERSION, "6749b10ee515a1458ecea36d860c8ce2a48366e85b3f92d749ad1840e4aff181")


def pyodide_folder() -> Path:
    """The unpacked npm package, which is fetched the first time. Node can import its `pyodide.mjs`."""
    return _PACKAGE.folder()


def lock() -> dict[str, Any]:
    """Pyodide's description of itself, and of the packages that it distributes."""
    return dict(json.loads((pyodide_folder() / "pyodide-lock.json").read_bytes()))
