"""Fetching the variants' data, in a browser."""

from collections.abc import Callable, Iterable

from game.engine.data import downloads
from game.host.protocol import Host
from game.i18n import _
from game.jobs import Jobs
from game.rules import Variant
from game.tasks import Pending, Task


class Fetcher:
    def __init__(self, host: Host, jobs: Jobs, toast: Callable[[str], None]) -> None:
        self._host, self._jobs, self._toast = host, jobs, toast
        self._under_way: dict[Variant, Pending[None]] = {}
        self.received: dict[str, int] = {}  # bytes, by file

    def lacks(self, variant: Variant) -> bool:
        return bool(downloads.awaited(variant))

    def is_fetching(self, variant: Variant) -> bool:
        return variant in self._under_way

    def percent(self, variants: Iterable[Variant]) -> int:
        files = [
            (file, file in downloads.awaited(variant)) for variant in variants for file in downloads.listed(variant)
        ]
        done = sum(self.received.get(file.name, 0) if awaited else file.size for file, awaited in files)
        return 100 * done // max(1, sum(file.size for file, _awaited in files))

    def want(self, variant: Variant) -> None:
        """Start to fetch, unless the data is here or on its way. After a failure, this tries again."""
        if self.lacks(variant) and not self.is_fetching(variant):
            self._under_way[variant] = Pending()
            self._jobs.start(f"fetch {variant.name}", self._fetch(variant), lambda done: None)

    def wait(self, variant: Variant) -> Task[None]:
        """Until the data is here, or has failed to come."""
        self.want(variant)
        if variant in self._under_way:
            yield from self._under_way[variant].wait()

    def _fetch(self, variant: Variant) -> Task[None]:
        try:
            for file in downloads.awaited(variant):
                downloads.install(file, (yield from self._host.fetch(file)))
        except OSError:
            self._toast(_("A download failed. Until it works, the computer judges some games by rules of thumb."))
        finally:
            self._under_way.pop(variant).resolve(None)
