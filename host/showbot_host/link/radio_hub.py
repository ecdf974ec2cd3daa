"""Bluetooth Low Energy, by pybricksdev."""

# mypy: disable-error-code="import-untyped"

from collections.abc import Callable

from pybricksdev.ble.nus import NUS_TX_UUID
from pybricksdev.connections.pybricks import PybricksHubBLE


class RadioHub(PybricksHubBLE):  # type: ignore[misc]
    async def start_notify(self, uuid: str, on_event: Callable[[None, bytes], None]) -> None:
        if uuid != NUS_TX_UUID:  # Only firmware older than Showbot allows prints there, and a hub may lack it.
            await super().start_notify(uuid, on_event)
