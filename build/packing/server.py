"""A static server for a built site."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

# Not "localhost": a pygbag page there looks for its wheels on a development server.
LOOPBACK = "127.0.0.1"


class SiteHandler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where they are often wrong.
    extensions_map = SimpleHTTPRequestHandler.extensions_map | {
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
    }

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # a rebuild shows at the next reload
        super().end_headers()

    def handle(self) -> None:
        try:
            super().handle()
        except ConnectionError:
            self.close_connection = True  # the page was closed in mid-download

    def log_message(self, format: str, *args: Any) -> None:
        """Say nothing."""


def site_server(
    folder: Path, port: int = 0, address: str = LOOPBACK, handler: type[SiteHandler] = SiteHandler
) -> ThreadingHTTPServer:
    """Bound, but not yet serving. Port 0 takes any free one."""
    return ThreadingHTTPServer((address, port), partial(handler, directory=str(folder)))
