"""The server on a port of its own, with pages that have no browser."""

import asyncio
import json
import threading
from pathlib import Path

import aiohttp
import pytest

from showbot_host.cli.main import main
from showbot_host.reports.recording_file import load_recording
from showbot_host.studio import server
from showbot_host.studio.sandbox import sandboxes
from tests.studio.browser import studio
from tests.studio.page import open_page

RECORDING = Path(__file__).parents[1] / "reports" / "version_1.csv"


def serve(use):
    async def run():
        with server.listen(0) as listener:
            async with server.serving(listener, sandboxes()) as address:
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


def test_bad_commands_get_a_notice_and_open_no_path(tmp_path):
    (scenario := tmp_path / "mine.toml").write_text("version = 1")

    async def use(address):
        async with open_page(address) as page:
            lamp = {"at_mm": [1, 1]}
            for command in (
                "not JSON",
                json.dumps({"do": "dance"}),
                json.dumps({"do": "pull", "to_mm": [1e300, 0]}),
                json.dumps({"do": "arrange", "lamps": [lamp] * 21}),
                json.dumps({"do": "open", "source": str(scenario)}),
            ):
                await page.socket.send_str(command)
                assert "Reload the page" in await page.notice()
            await page.send("open", source="mine.toml")
            assert "no such room" in await page.notice()
            await page.send("download", what="program", hub="../move")
            assert "no such hub" in await page.notice()
            await page.send("download", what="lesson")
            assert "no lesson to save" in await page.notice()
            await page.replay(str(RECORDING), b"")
            assert "no header" in await page.notice()
            assert (await page.until(is_idle))["source"]["name"] == "start-here"

    serve(use)


def test_tabs_are_separate_and_a_closed_one_frees_its_simulation():
    def simulations():
        return {thread for thread in threading.enumerate() if thread.name == "sandbox"}

    async def use(address):
        earlier = simulations()
        async with open_page(address) as one, open_page(address) as other:
            await one.send("press", action="teach")
            await one.send("pull", to_mm=[600, 560])
            await one.until(lambda state: state["hub"]["mode"] == "teaching" and state["robot"]["at_mm"][0] > 500)
            await other.send("arrange", lamps=[])
            state = await other.until(lambda state: is_idle(state) and not state["room"]["lamps"])
            assert state["robot"]["at_mm"] == [260, 560] and one.state["room"]["lamps"]
            threads = simulations() - earlier
            assert len(threads) == 2
        for thread in threads:
            await asyncio.to_thread(thread.join, 10)
            assert not thread.is_alive()

    serve(use)


def test_one_tab_too_many_is_told_why(monkeypatch):
    monkeypatch.setattr(server, "MAX_TABS", 1)

    async def use(address):
        async with open_page(address) as first:
            await first.until(is_idle)
            async with open_page(address) as second:
                assert "Close one" in (await second.socket.receive()).extra

    serve(use)


def test_a_paused_robot_is_lifted_and_time_stands_still():
    async def use(address):
        async with open_page(address) as page:
            await page.until(is_idle)
            await page.send("pace", paused=True, fast=False)
            await page.send("pull", to_mm=[1500, 200])
            state = await page.until(lambda state: state["robot"]["at_mm"] == [1500, 200])
            assert state["robot"]["wheels_deg"] == [0, 0] and state["status"]["readings"][0] > 50
            await page.send("pace", paused=False, fast=True)
            await page.until(lambda state: state["status"]["readings"][0] < 10)

    serve(use)


def test_a_saved_recording_replays_to_the_same_lesson(tmp_path):
    async def use(address):
        async with open_page(address) as page:
            await page.send("pace", paused=False, fast=True)
            await page.send("press", action="show")
            taught = (await page.until(lambda state: state["panels"] and state["panels"]["is_final"]))["panels"]
            lesson, recording = await page.download("lesson"), await page.download("recording")
            await page.replay("mine.csv", recording)
            await page.send("pace", paused=False, fast=True)
            state = await page.until(lambda state: state["menu"]["visit"] and (state["panels"] or {}).get("is_final"))
            assert state["panels"] == taught and await page.download("lesson") == lesson

    serve(use)


def test_the_program_is_offered_only_for_a_hub_that_can_run_it():
    async def use(address):
        async with open_page(address) as page:
            source = await page.download("program", hub="prime")
            assert source.startswith(b"# Showbot bundle of 'light_seeker.py'") and b"from showbot" not in source
            await page.send("download", what="program", hub="city")  # It has no port C.
            assert "choose another hub" in await page.notice()

    serve(use)


def test_a_recording_named_on_the_command_line_is_played_first():
    async def use(address):
        async with open_page(address) as page:
            state = await page.until(lambda state: state["panels"])
            assert state["source"]["name"] == RECORDING.name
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
        ):
            assert main(["studio", "--no-browser", *options]) == 1
            assert cause in capsys.readouterr().err
