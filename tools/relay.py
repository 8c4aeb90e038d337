"""A relay for live games on a home network. docs/publishing.md describes one for a public site."""

import argparse
import asyncio
import logging
import socket
import sys
from contextlib import suppress

import psutil
from amqtt.broker import Broker
from amqtt.errors import BrokerError

_EVERYWHERE = "0.0.0.0"


def _own_addresses() -> list[str]:
    every = (each for card in psutil.net_if_addrs().values() for each in card if each.family == socket.AF_INET)
    return [each.address for each in every if not each.address.startswith(("127.", "169.254."))] or ["127.0.0.1"]


async def serve(bind: str, port: int) -> None:
    anyone = {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}}
    broker = Broker({"listeners": {"default": {"type": "ws", "bind": f"{bind}:{port}"}}, "plugins": anyone})
    await broker.start()
    addresses = [f"  ws://{each}:{port}" for each in (_own_addresses() if bind == _EVERYWHERE else [bind])]
    print("The relay is running (Ctrl+C stops it). Whoever invites enters this in Settings:", *addresses, sep="\n")
    sys.stdout.flush()
    await asyncio.Event().wait()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=9001)
    parser.add_argument("--bind", default=_EVERYWHERE, metavar="ADDRESS", help="by default, every network")
    options = parser.parse_args()
    logging.disable(logging.CRITICAL)  # amqtt reports every phone that falls asleep
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(serve(options.bind, options.port))
    except (BrokerError, OSError, OverflowError, ValueError) as error:
        sys.exit(
            f"error: cannot listen on port {options.port} ({error.__cause__ or error}). Choose another with --port."
        )


if __name__ == "__main__":
    main()
