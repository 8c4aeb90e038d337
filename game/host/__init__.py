"""The one package that knows whether the game runs on a desktop or in a browser."""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.host.protocol import Host

__all__ = ["create_host"]


def create_host() -> "Host":
    """Open the window, or take over the page. Starts pygame's display and fonts, but not its mixer."""
    if sys.platform == "emscripten":
        from game.host.browser import BrowserHost

        return BrowserHost()
    from game.host.desktop.window import DesktopHost

    return DesktopHost()
