"""Small programs by which a computer reads and writes a hub's storage. The Move Hub has no room in the real one."""

import re

from showbot_host.errors import UserError
from showbot_host.hubs import Hub

# The total is a check on the link. The wait lets the hub report it as running.
_PROGRAM = """
from pybricks.hubs import ThisHub
from pybricks.tools import wait
system = ThisHub().system
{write}
total = 0
for byte in system.storage(0, {size}):
    total += byte
    print(end="%02x" % byte if byte else "-")
print("", total)
wait(100)
"""


def storage_program(hub: Hub, write: bytes | None = None) -> str:
    """It writes the whole storage if that is given, and then prints it."""
    return _PROGRAM.format(write=f"system.storage(0, write={write!r})" if write else "", size=hub.storage_bytes)


def printed_storage(hub: Hub, printed: bytes, written: bytes | None = None) -> bytes:
    if match := re.search(rb"^((?:[0-9a-f]{2}|-)+) (\d+)\r?$", printed, re.MULTILINE):
        storage = bytes.fromhex(match[1].replace(b"-", b"00").decode())
        if (len(storage), sum(storage)) == (hub.storage_bytes, int(match[2])) and written in (None, storage):
            return storage
    action = "store the lesson" if written else "show what it has stored"
    raise UserError(f"The hub did not {action}. Switch it off and on again, and try once more.")
