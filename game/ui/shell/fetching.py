"""Fetching the variants' data, in a browser."""

from collections.abc import Callable, Iterable

from game.engine.data import downloads
from game.engine.data.downloads import File
from game.host.protocol import Host
from game.i18n import _
from game.jobs import Jobs
from game.rules import Variant
from game.tasks import Pending, Task


class Fetcher:
    def __init__(self, host: Host, jobs: Jobs, toast: Callable[[str], None]) -> None:
        self._host, self._jobs, self._toast = host, jobs, toast
        self._under_way: dict[File, Pending[None]] = {}
        self.received: dict[str, int] = {}  # bytes, by file

    def lacks(self, variant: Variant) -> bool:
        return bool(downloads.awaited(variant))

    def is_fetching(self, variant: Variant, *, large: bool = False) -> bool:
        return any(file in self._under_way for file in downloads.listed(variant, large=large))

    def percent(self, variants: Iterable[Variant], *, large: bool = False) -> int:
        files = {
            file: file in downloads.awaited(variant, large=large)
            for variant in variants
            for file in downloads.listed(variant, large=large)
        }
        done = sum(self.received.get(file.name, 0) if awaited else file.size for file, awaited in files.items())
        return 100 * done // max(1, sum(file.size for file in files))

    def want(self, variant: Variant, *, large: bool = False) -> None:
        """Start to fetch what is neither here nor on its way. After a failure, this tries again."""
        for file in downloads.awaited(variant, large=large):
            if file not in self._under_way:
                self._under_way[file] = Pending()
                self._jobs.start(file.name, self._fetch(file), lambda done: None)

    def wait(self, variant: Variant) -> Task[None]:
        """Until the data is here, or has failed to come."""
        self.want(variant)
        for file in downloads.listed(variant):
            if file in self._under_way:
                yield from self._under_way[file].wait()

    def _fetch(self, file: File) -> Task[None]:
        try:
            downloads.install(file, (yield from self._host.fetch(file)))
        except OSError:
            self._toast(_("A download failed. Until it works, the computer judges some games by rules of thumb."))
        finally:
            self._under_way.pop(file).resolve(None)
