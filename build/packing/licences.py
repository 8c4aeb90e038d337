"""The licence texts that go with each download."""

from packing import BUILD, ROOT
from packing.archives import Files
from packing.sources import FONTS

_PYGAME = ("pygame-ce", "SDL", "FreeType")
WEB_RUNTIME = ("Python", "Pyodide", "Emscripten", "musl", *_PYGAME)
DESKTOP_RUNTIME = ("Python", *_PYGAME)


def licences(*runtime: str) -> Files:
    """Ours, the font's, and those of the named parts of a runtime."""
    paths = {"Crownhead.txt": ROOT / "LICENSE", "THIRD_PARTY.md": ROOT / "THIRD_PARTY.md"}
    paths["Manrope.txt"] = FONTS / "OFL.txt"
    paths |= {f"{name}.txt": BUILD / "licenses" / f"{name}.txt" for name in runtime}
    return {f"licenses/{name}": path.read_bytes() for name, path in paths.items()}
