"""`showbot studio`: serve the page and open it, or write it as a static site."""

import argparse
import asyncio
import socket
import webbrowser
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from threading import Thread

from showbot_host.errors import UserError
from showbot_host.reports.recording import Recording
from showbot_host.studio.server import listen, serving
from showbot_host.studio.session import Session
from showbot_host.text import printable

DEFAULT_PORT = 8642


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=int, default=DEFAULT_PORT, metavar="N", help=f"by default {DEFAULT_PORT}; 0 takes any free one")
    add("--no-browser", action="store_true", help="only print the page's address")
    one = parser.add_mutually_exclusive_group().add_argument
    one("--replay", type=Path, metavar="FILE.csv", help="begin by playing this recording")
    one("--hub-name", nargs="?", const="", metavar="NAME", help="watch a real hub: this one, or the only one in reach")
    one("--serial", metavar="PORT", help="watch the hub on this USB serial port, such as /dev/ttyACM0 or COM3")
    one("--build", type=Path, metavar="DIR", help="write the studio as a site for any web host; this needs npm")


def run(arguments: argparse.Namespace) -> int:
    if arguments.build:
        from showbot_host.studio.site import build_site

        size_mb = build_site(arguments.build) / 1e6
        print(printable(f"Wrote the site to {arguments.build} ({size_mb:.0f} MB). Copy all of it to any web host."))
        return 0
    if not 0 <= arguments.port <= 65535:
        raise UserError(f"There is no port {arguments.port}. Choose one up to 65535, or 0 for any free one.")
    with listen(arguments.port) as listener, suppress(KeyboardInterrupt):
        asyncio.run(_serve(listener, arguments))
    return 0


def _recording_in(path: Path) -> Recording:
    from showbot_host.tables.recorded import load_recording  # Polars is slow to import.

    if (recording := load_recording(path)).layout is None:
        raise UserError(f"{path} holds nothing from a Showbot robot. Record one while its program runs.")
    return recording


async def _serve(listener: socket.socket, arguments: argparse.Namespace) -> None:
    recording = _recording_in(arguments.replay) if arguments.replay else None
    async with AsyncExitStack() as stack:
        hub = None
        if arguments.serial or arguments.hub_name is not None:
            # Only this needs Bluetooth, which is slow to import.
            from showbot_host.link.connection import connect
            from showbot_host.studio.relay import Relay

            print("Looking for a hub.")
            hub = Relay(await stack.enter_async_context(connect(arguments.hub_name or None, arguments.serial)))
            stack.callback(asyncio.create_task(hub.follow()).cancel)
        address = await stack.enter_async_context(
            serving(listener, lambda: Session(recording, hub.new_link() if hub else None))
        )
        print(f"The studio is at {address} until you press Ctrl-C.")
        if not arguments.no_browser:  # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        await asyncio.Event().wait()
