"""pygame-ce for Pyodide: from `PYGAME_WASM_WHEEL`, else the cache, else Pyodide's own distribution."""

import hashlib
import http.client
import os
import urllib.request
import zipfile
from pathlib import Path

from packing import BuildError, cache_folder, pyodide

DISTRIBUTION = f"https://cdn.jsdelivr.net/pyodide/v{pyodide.VERSION}/full/"
_NAME = "pygame_ce-*-cp313-cp313-*_2025_0_wasm32.whl"
_REMEDY = "Set PYGAME_WASM_WHEEL to a copy of it, or compile one into the cache with build/build-pygame-wasm."
_TIMEOUT_SECONDS = 20


def local_wheel() -> Path | None:
    """The wheel, if it is at hand without a download."""
    if given := os.environ.get("PYGAME_WASM_WHEEL"):
        wheel = Path(given).resolve()
        if not wheel.is_file():
            raise BuildError(f"PYGAME_WASM_WHEEL names {given}, which is not a file. Correct it or unset it.")
        if not (wheel.match(_NAME) and zipfile.is_zipfile(wheel)):
            raise BuildError(f"PYGAME_WASM_WHEEL names {given}, but Pyodide needs a whole wheel named like {_NAME}.")
        return wheel
    return max(filter(zipfile.is_zipfile, (cache_folder() / "wheels").glob(_NAME)), default=None)


def pygame_wheel() -> Path:
    if wheel := local_wheel():
        return wheel
    package = pyodide.lock()["packages"]["pygame-ce"]
    return download(DISTRIBUTION + package["file_name"], package["sha256"])


def download(url: str, sha256: str) -> Path:
    """Fetch a wheel into the cache."""
    try:
        with urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            data = response.read()
    except (OSError, http.client.HTTPException) as error:
        raise BuildError(f"could not download {url} ({getattr(error, 'reason', error)}). {_REMEDY}") from None
    if hashlib.sha256(data).hexdigest() != sha256:
        raise BuildError(f"{url} does not have the SHA-256 that pyodide-lock.json gives. {_REMEDY}")
    wheel = cache_folder() / "wheels" / url.rpartition("/")[2]
    wheel.parent.mkdir(exist_ok=True)
    partial = wheel.with_suffix(f".{os.getpid()}.part")
    partial.write_bytes(data)
    return partial.replace(wheel)
