"""Follows one run of a hub's program: shows it, records it, and passes on what is typed."""

import asyncio
import re

from showbot_host.brains.brain import Outcome
from showbot_host.firmware.tracebacks import TRACEBACK_HEADER, find_crash
from showbot_host.lessons.layout import Layout
from showbot_host.link.arrows import RELEASED
from showbot_host.link.connection import Connection
from showbot_host.link.keyboard import ENTER, Keyboard
from showbot_host.link.upload import Uploaded
from showbot_host.link.view import View, open_view
from showbot_host.reports.recording import Recording
from showbot_host.reports.report import Report
from showbot_host.telemetry import KEY_REPEAT_MS, Garbled, Message, Mode, TelemetryReader, Text, drive_keys

_KEY_POLL_S = 0.02
_TAIL_BYTES = 8192  # Enough for a traceback.
_FRAME = re.compile(r'  File ".*", line .*')


class RunWatcher:
    def __init__(self, connection: Connection, recording: Recording, uploaded: Uploaded | None) -> None:
        self._connection, self._recording, self._uploaded = connection, recording, uploaded
        self._reader = TelemetryReader()
        self._joined_late = connection.running and not uploaded
        self._clock = asyncio.get_running_loop().time
        self._start_s = self._clock()
        self._tail = b""
        self._has_ended = False

    async def run(self) -> None:
        """Until the program ends. It starts a program that was just uploaded, and waits for any other."""
        keyboard = Keyboard()
        with open_view(keyboard, self._connection.hub) as view:
            if self._uploaded:
                await self._connection.start()
            elif self._joined_late:
                view.say("The program is already running. Its readings will show from its next change of mode.")
            else:
                view.say("Start the hub's program: press its button, or Enter.")
            view.say("Ctrl-C stops the robot and ends with a report.")
            tasks = list(map(asyncio.create_task, (self._listen(view), self._pass_on(keyboard), self._steer(keyboard))))
            try:
                finished, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                finished.pop().result()
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
                # A status that the end cut short says nothing about the link.
                self._take([last for last in self._reader.flush() if not isinstance(last, Garbled)], view)

    def report(self) -> Report:
        connection, uploaded = self._connection, self._uploaded
        title = f"{uploaded.name if uploaded else 'The program'} on the {connection.hub.title} ({connection.label})"
        origin = uploaded.bundle.origin if uploaded else lambda *_: None
        crash = find_crash(self._tail.decode(errors="replace"), origin) if self._has_ended else None
        return Report(self._recording, title, connection.hub, Outcome(b"", crash))

    async def _listen(self, view: View) -> None:
        async for piece in self._connection.output():
            self._tail = (self._tail + piece)[-_TAIL_BYTES:]
            self._take(self._reader.feed(piece), view)
        self._has_ended = True

    async def _pass_on(self, keyboard: Keyboard) -> None:
        needs_start = not self._uploaded
        while True:
            line = await keyboard.next_line()
            starts, needs_start = needs_start and not self._connection.running, False
            if starts:
                await self._connection.start()
            if not starts or line != ENTER:
                await self._connection.type(line)

    async def _steer(self, keyboard: Keyboard) -> None:
        """The robot stops if these repeats stop without a release. Only a Robot that is listening gets them."""
        sent, due_s = RELEASED, 0.0
        while True:
            layout, status = self._recording.layout, self._recording.status
            is_listening = layout and layout.version_1_code is None and status and status.mode != Mode.IDLE
            held = keyboard.arrows.held(self._clock()) if is_listening and self._connection.running else RELEASED
            if held != sent or (held != RELEASED and self._clock() >= due_s):
                sent, due_s = held, self._clock() + KEY_REPEAT_MS / 1000
                await self._connection.offer(drive_keys(*held))
            await asyncio.sleep(_KEY_POLL_S)

    def _take(self, messages: list[Message], view: View) -> None:
        time_ms = round((self._clock() - self._start_s) * 1000)
        for message in filter(self._is_worth_keeping, messages):
            self._recording.add(time_ms, message)
            view.show(time_ms, message)
            if self._uploaded and isinstance(message, Layout):
                self._uploaded.check(message)

    def _is_worth_keeping(self, message: Message) -> bool:
        if isinstance(message, Text) and self._uploaded:  # The report puts a crash at the user's own line.
            return message.line != TRACEBACK_HEADER and not _FRAME.fullmatch(message.line)
        return not (isinstance(message, Garbled) and self._joined_late and not self._recording.layout)
