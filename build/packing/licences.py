"""The licence texts that go with each download."""

from packing import BUILD, ROOT
from packing.archives import Files
from packing.npm import IDB_KEYVAL
from packing.sources import FONTS, package_licence

_PYGAME = ("pygame-ce", "SDL", "FreeType")
WEB_RUNTIME = ("Python", "Pyodide", "Emscripten", "musl", *_PYGAME)
DESKTOP_RUNTIME = ("Python", *_PYGAME)


def page_licences() -> Files:
    """Of the libraries in the host script."""
    return {"licenses/idb-keyval.txt": (IDB_KEYVAL.folder() / "LICENCE").read_bytes()}


def licences(*runtime: str) -> Files:
    """Ours, the font's, the decoder's, and those of the named parts of a runtime."""
    paths = {"Crownhead.txt": ROOT / "LICENSE", "THIRD_PARTY.md": ROOT / "THIRD_PARTY.md"}
    paths["Manrope.txt"] = FONTS / "OFL.txt"
    paths |= {f"{name}.txt": BUILD / "licenses" / f"{name}.txt" for name in runtime}
    texts = {name: path.read_bytes() for name, path in paths.items()}
    texts["charset-normalizer.txt"] = package_licence("charset-normalizer")
    return {f"licenses/{name}": text for name, text in texts.items()}
