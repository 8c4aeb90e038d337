"""Serve a built site on this machine."""

import argparse
from contextlib import suppress

from packing import DIST, BuildError, exit_after
from packing.server import LOOPBACK, site_server


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", nargs="?", choices=("app", "pygbag"), default="app")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
    parser.add_argument("--bind", default=LOOPBACK, metavar="ADDRESS", help="0.0.0.0 lets a phone on your network in")
    options = parser.parse_args()
    folder = DIST / options.target
    if not (folder / "index.html").is_file():
        raise BuildError(f"dist/{options.target} has not been built. Run `make web` first.")
    try:
        server = site_server(folder, options.port, options.bind)
    except (OSError, OverflowError) as error:
        raise BuildError(f"cannot listen on port {options.port} ({error}). Choose another with --port.") from None
    print(f"Serving dist/{options.target} at http://{options.bind}:{server.server_port}/ (Ctrl+C stops)", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    exit_after(main)
