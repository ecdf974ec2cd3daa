"""The server on a port of its own, with pages that have no browser."""

import asyncio
from pathlib import Path

import aiohttp
import pytest

from showbot_host.cli.main import main
from showbot_host.studio import server
from showbot_host.studio.session import Session
from showbot_host.tables.recorded import load_recording
from tests.studio.browser import studio
from tests.studio.page import open_tab

RECORDING = Path(__file__).parents[1] / "reports" / "version_1.csv"


def serve(use):
    async def run():
        with server.listen(0) as listener:
            async with server.serving(listener, Session) as address:
                await use(address)

    asyncio.run(run())


def is_idle(state):
    return state["hub"]["mode"] == "idle" and not state["task"]


def test_it_listens_on_loopback_only():
    with server.listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_foreign_host_or_origin_is_refused():
    async def use(address):
        port = address.rstrip("/").rpartition(":")[2]
        foreign = [{"Host": f"elsewhere.invalid:{port}"}, {"Host": "127.0.0.1:1"}]
        foreign += [{"Origin": origin} for origin in ("http://elsewhere.invalid", "null", "http://127.0.0.1:1")]
        async with aiohttp.ClientSession() as session:
            for headers in foreign:
                assert (await session.get(address, headers=headers)).status == 403
                with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                    await session.ws_connect(f"{address}socket", headers=headers)
            own = await session.get(
                address, headers={"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}
            )
            assert own.status == 200 and "default-src 'self'" in own.headers["Content-Security-Policy"]
            for name in "server.py", "..%2Fserver.py", "static/":
                assert (await session.get(address + name)).status == 404

    serve(use)


def test_tabs_are_separate():
    async def use(address):
        async with open_tab(address) as one, open_tab(address) as other:
            await one.send({"do": "pull", "to_mm": [600, 560]})
            await one.until(lambda state: state["robot"]["at_mm"] == [600, 560])
            assert (await other.until(is_idle))["robot"]["at_mm"] == [280, 700]

    serve(use)


def test_one_tab_too_many_is_told_why(monkeypatch):
    monkeypatch.setattr(server, "MAX_TABS", 1)

    async def use(address):
        async with open_tab(address), aiohttp.ClientSession() as session:
            second = await session.ws_connect(f"{address}socket")
            assert "Close one" in (await second.receive()).extra

    serve(use)


def test_a_recording_named_on_the_command_line_is_played_first():
    async def use(address):
        async with open_tab(address) as page:
            state = await page.until(lambda state: state["panels"])
            assert state["source"]["kind"] == "replay"
            assert state["panels"]["inputs"][0]["name"] == load_recording(RECORDING).layout.inputs[0].name

    with studio("--replay", str(RECORDING)) as process:
        asyncio.run(use(process.address))


def test_a_busy_port_a_wrong_port_and_a_wrong_file_are_explained(capsys, tmp_path):
    (notes := tmp_path / "notes.csv").write_text("a,b\n1,2\n")
    with server.listen(0) as taken:
        for options, cause in (
            (["--port", str(taken.getsockname()[1])], "is in use"),
            (["--port", "70000"], "no port 70000"),
            (["--port", "0", "--replay", str(notes)], "no header"),
            (["--build", str(tmp_path)], "already holds something else"),
        ):
            assert main(["studio", "--no-browser", *options]) == 1
            assert cause in capsys.readouterr().err
