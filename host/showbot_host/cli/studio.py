"""`showbot studio`: serve the page, and open it."""

import argparse
import asyncio
import socket
import webbrowser
from collections.abc import Callable
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path
from threading import Thread

from showbot_host.errors import UserError
from showbot_host.reports.recording_file import load_recording
from showbot_host.studio.sandbox import sandboxes
from showbot_host.studio.server import listen, serving
from showbot_host.studio.source import Source
from showbot_host.studio.tab import RECORDING, playback_of
from showbot_host.studio.watch import Watch

DEFAULT_PORT = 8642


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=int, default=DEFAULT_PORT, metavar="N", help=f"by default {DEFAULT_PORT}; 0 takes any free one")
    add("--no-browser", action="store_true", help="only print the page's address")
    one = parser.add_mutually_exclusive_group().add_argument
    one("--replay", type=Path, metavar="FILE.csv", help="begin by playing this recording")
    one("--hub-name", nargs="?", const="", metavar="NAME", help="watch a real hub: this one, or the only one in reach")
    one("--serial", metavar="PORT", help="watch the hub on this USB serial port, such as /dev/ttyACM0 or COM3")


def run(arguments: argparse.Namespace) -> int:
    if not 0 <= arguments.port <= 65535:
        raise UserError(f"There is no port {arguments.port}. Choose one up to 65535, or 0 for any free one.")
    with listen(arguments.port) as listener, suppress(KeyboardInterrupt):
        asyncio.run(_serve(listener, arguments))
    return 0


async def _serve(listener: socket.socket, arguments: argparse.Namespace) -> None:
    sources: dict[str, Callable[[], Source]] = {}
    async with AsyncExitStack() as stack:
        if arguments.replay:
            sources[RECORDING] = playback_of(arguments.replay.name, load_recording(arguments.replay))
        elif arguments.serial or arguments.hub_name is not None:
            hub = await _follow_hub(arguments, stack)
            sources["real hub"] = lambda: hub
        address = await stack.enter_async_context(serving(listener, sources | sandboxes()))
        print(f"The studio is at {address} until you press Ctrl-C.", flush=True)
        if not arguments.no_browser:  # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        await asyncio.Event().wait()


async def _follow_hub(arguments: argparse.Namespace, stack: AsyncExitStack) -> Source:
    # Only this needs Bluetooth, which is slow to import.
    from showbot_host.link.connection import connect
    from showbot_host.studio.real_hub import RealHub

    print("Looking for a hub.", flush=True)
    connection = await stack.enter_async_context(connect(arguments.hub_name or None, arguments.serial))
    hub = RealHub(connection, stack.enter_context(closing(Watch())))
    stack.callback(asyncio.create_task(hub.follow()).cancel)
    return hub
