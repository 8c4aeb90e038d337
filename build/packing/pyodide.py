"""Pyodide, from npm."""

import hashlib
import json
import tarfile
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from packing import BuildError, cache_folder, node_tool, run_tool

VERSION = "0.29.5"
_PACKAGE_SHA256 = "6749b10ee515a1458ecea36d860c8ce2a48366e85b3f92d749ad1840e4aff181"


def pyodide_folder() -> Path:
    """The unpacked npm package, which is fetched the first time. Node can import its `pyodide.mjs`."""
    folder = cache_folder() / f"pyodide-{VERSION}"
    if not folder.is_dir():
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            unpacked = _fetch(Path(scratch))
            with suppress(OSError):  # another build was quicker
                unpacked.rename(folder)
    return folder


def _fetch(scratch: Path) -> Path:
    run_tool(
        [node_tool("npm"), "pack", f"pyodide@{VERSION}", "--fetch-retries=0", "--fetch-timeout=60000"],
        folder=scratch,
        seconds=180,
        failure=f"npm could not fetch Pyodide {VERSION} ({{cause}}). Connect to the network and build again.",
    )
    package = scratch / f"pyodide-{VERSION}.tgz"
    if hashlib.sha256(package.read_bytes()).hexdigest() != _PACKAGE_SHA256:
        raise BuildError(f"npm gave a Pyodide {VERSION} with the wrong SHA-256. Check `npm config get registry`.")
    unpacked = scratch / "package"
    unpacked.mkdir()
    with tarfile.open(package) as archive:
        for member in archive:
            if file := archive.extractfile(member):
                (unpacked / Path(member.name).name).write_bytes(file.read())
    return unpacked


def lock() -> dict[str, Any]:
    """Pyodide's description of itself, and of the packages that it distributes."""
    return dict(json.loads((pyodide_folder() / "pyodide-lock.json").read_bytes()))
