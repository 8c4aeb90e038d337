"""The web builds, in memory."""

from pathlib import PurePosixPath

from packing.app_site import app_site, compile_archive
from packing.archives import Files, unzipped, zipped
from packing.pygbag_site import ARCHIVE, pygbag_site
from packing.sources import web_files
from packing.wheel import pygame_wheel


class Builds:
    def __init__(self) -> None:
        self.wheel = pygame_wheel()
        self.pygbag = pygbag_site(web_files())
        self._compiled = compile_archive(self.pygbag[ARCHIVE], self.wheel)
        self.app = app_site(self.pygbag[ARCHIVE], self._compiled, self.wheel)

    def archive_with(self, changes: Files) -> bytes:
        return zipped(unzipped(self.pygbag[ARCHIVE]) | {f"assets/{name}": data for name, data in changes.items()})

    def app_with(self, changes: Files) -> Files:
        """Another release, in which these files of the game differ. They go without bytecode, to save a compile."""
        stale = tuple(f"app/assets/{path.parent}/__pycache__/{path.stem}." for path in map(PurePosixPath, changes))
        overlay = {name: data for name, data in unzipped(self._compiled.overlay).items() if not name.startswith(stale)}
        return app_site(self.archive_with(changes), self._compiled._replace(overlay=zipped(overlay)), self.wheel)
