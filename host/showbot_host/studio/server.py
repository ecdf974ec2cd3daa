"""The web server: a fixed set of files and one WebSocket, for pages of its own on this computer only."""

import asyncio
import errno
import os
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler

from showbot_host.errors import UserError
from showbot_host.studio.commands import MAX_FILE_BYTES
from showbot_host.studio.session import Session

LOOPBACK = "127.0.0.1"
MAX_TABS = 16
STATIC_FOLDER = Path(__file__).with_name("static")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_HEARTBEAT_S = 60


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        is_busy = error.errno == errno.EADDRINUSE
        cause = "is in use, perhaps by another studio" if is_busy else f"is closed ({os.strerror(error.errno or 0)})"
        raise UserError(f"Port {port} {cause}. Choose another with --port, or any free one with --port 0.") from None


@asynccontextmanager
async def serving(listener: socket.socket, new_session: Callable[[], Session]) -> AsyncIterator[str]:
    """Gives the page's address."""
    port = listener.getsockname()[1]
    runner = web.AppRunner(_application(port, new_session), access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield f"http://{LOOPBACK}:{port}/"
    finally:
        await runner.cleanup()


def _application(port: int, new_session: Callable[[], Session]) -> web.Application:
    hosts = {name + ("" if port == 80 else f":{port}") for name in (LOOPBACK, "localhost")}
    files, sockets = _files(), set[web.WebSocketResponse]()

    @web.middleware
    async def own_pages_only(request: web.Request, handler: Handler) -> web.StreamResponse:
        """Another site's page gives itself away by its Origin or, if its name leads here, by the Host."""
        host = request.headers.get("Host", "").lower()
        if host not in hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise web.HTTPForbidden(text=f"The studio answers only its own page. Open http://{LOOPBACK}:{port}/")
        return await handler(request)

    async def send_file(request: web.Request) -> web.Response:
        path = files[request.path]
        return web.Response(body=path.read_bytes(), content_type=_TYPES[path.suffix], charset="utf-8", headers=_HEADERS)

    async def open_tab(request: web.Request) -> web.WebSocketResponse:
        page = web.WebSocketResponse(heartbeat=_HEARTBEAT_S, compress=False, max_msg_size=4 * MAX_FILE_BYTES)
        await page.prepare(request)
        if len(sockets) >= MAX_TABS:
            reason = f"The studio already has {MAX_TABS} tabs open. Close one."
            await page.close(code=WSCloseCode.TRY_AGAIN_LATER, message=reason.encode())
            return page
        sockets.add(page)
        try:
            await _exchange(page, new_session())
        finally:
            sockets.remove(page)
        return page

    async def close_tabs(_: web.Application) -> None:
        for page in list(sockets):
            await page.close(code=WSCloseCode.GOING_AWAY)

    application = web.Application(middlewares=[own_pages_only])
    application.add_routes([web.get("/socket", open_tab), *(web.get(address, send_file) for address in files)])
    application.on_shutdown.append(close_tabs)
    return application


async def _exchange(page: web.WebSocketResponse, session: Session) -> None:
    """Until the page goes."""
    with suppress(ConnectionError):
        await page.send_str(session.greeting())
        async for message in page:
            if message.type == WSMsgType.TEXT:  # Opening a long file must not hold up a real hub's link.
                await page.send_str(await asyncio.to_thread(session.exchange, message.data))


def _files() -> dict[str, Path]:
    """By address."""
    paths = [path for path in STATIC_FOLDER.rglob("*") if path.suffix in _TYPES]
    return {"/": STATIC_FOLDER / "index.html"} | {
        f"/{path.relative_to(STATIC_FOLDER).as_posix()}": path for path in paths
    }
