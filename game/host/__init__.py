"""The one package that knows whether the game runs on a desktop or in a browser."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.host.protocol import Host

__all__ = ["create_host", "reporting_crashes"]


def create_host() -> "Host":
    """Open the window, or take over the page. Starts pygame's display and fonts, but not its mixer."""
    if sys.platform == "emscripten":
        from game.host.browser.page import BrowserHost

        return BrowserHost()
    from game.host.desktop.window import DesktopHost

    return DesktopHost()


@contextmanager
def reporting_crashes() -> Iterator[None]:
    """Show an error on the page on its way out, even one from before there is a host: pygbag would show nothing."""
    try:
        yield
    except Exception:
        if sys.platform == "emscripten":
            import traceback

            from game.host.browser.bridge import ask

            ask("fail", None, traceback.format_exc())
        raise
