"""Finds the one hub that the user means: on a USB cable, or else over Bluetooth."""

# mypy: disable-error-code="import-untyped"

import asyncio
from contextlib import suppress

import bleak
from bleak.backends.device import BLEDevice
from bleak.backends.scanner import AdvertisementData
from bleak.exc import BleakBluetoothNotAvailableError, BleakError
from pybricksdev.ble.lwp3 import LWP3_HUB_SERVICE_UUID
from pybricksdev.ble.pybricks import PYBRICKS_SERVICE_UUID
from pybricksdev.connections.pybricks import PybricksHub
from pybricksdev.usb import LEGO_USB_VID
from serial.tools import list_ports

from showbot_host.errors import UserError
from showbot_host.link.radio_hub import RadioHub
from showbot_host.link.serial_hub import SerialHub
from showbot_host.link.usb_hub import UsbHub, plugged_in_bricks, runs_pybricks_4_0
from showbot_host.text import printable

_SCAN_S = 10
# After the first hub is heard, in case it is the neighbour's.
_SECOND_HUB_S = 1.5
_ADAPTER_TIMEOUT_S = 5
_SPIKE_SERVICE_UUID = "0000fd02-0000-1000-8000-00805f9b34fb"
_LEGO_SERVICES = LWP3_HUB_SERVICE_UUID, _SPIKE_SERVICE_UUID
_LEGO_FIRMWARE = "runs LEGO's own firmware. Install Pybricks on it at https://code.pybricks.com, then try again."
_USB_HUBS = (
    "An EV3 needs a USB cable and, on Pybricks 4.0, libusb. A Prime, Inventor or Essential Hub can use its cable "
    "from Pybricks 4.1; before that the cable only charges it."
)
_WAKE_CURE = (
    "Switch the hub on and disconnect it from Pybricks Code. A hub that is running a program cannot be found: "
    "hold its button until it switches off, then switch it on again. On a Prime or Inventor Hub whose Bluetooth "
    "button is dark, press that button, as its Bluetooth stays off through a restart."
)


async def find_hub(name: str | None, serial_port: str | None) -> tuple[PybricksHub, str]:
    """The hub, not yet connected, and what to call it. `name` is a Bluetooth name or address."""
    if serial_port:
        return SerialHub(serial_port), serial_port
    if name:
        return await _find_by_radio(name)
    ports = [port for port in list_ports.comports() if port.vid == LEGO_USB_VID]
    bricks = plugged_in_bricks()
    # Windows does not tell a port's product, so there only the handshake can rule out LEGO's firmware.
    port_names = sorted(port.device for port in ports if "Pybricks" in (port.product or "Pybricks"))
    wired = [(SerialHub(port_name), port_name) for port_name in port_names]
    wired += [(UsbHub(brick), "USB") for brick in bricks if runs_pybricks_4_0(brick)]
    if len(wired) > 1:
        raise UserError(
            f"Several hubs are plugged in: {', '.join(label for _, label in wired)}. "
            "Unplug the others, or choose a port with --serial."
        )
    try:
        return wired[0] if wired else await _find_by_radio(None)
    except _NoHub:
        if ports or bricks:
            raise UserError(f"The hub on the USB cable {_LEGO_FIRMWARE}") from None
        raise


class _NoHub(UserError):
    """Bluetooth has no hub to offer."""


class _Listener:
    def __init__(self, name: str | None) -> None:
        self.hubs: dict[str, tuple[BLEDevice, str]] = {}  # By address.
        self.heard_lego_firmware = False
        self.found = asyncio.Event()
        self._name = name

    @property
    def matches(self) -> list[str]:
        wanted = self._name and self._name.strip().casefold()
        return [
            address
            for address, (_, name) in self.hubs.items()
            if not wanted or wanted in (name.strip().casefold(), address.casefold())
        ]

    def hear(self, device: BLEDevice, advertisement: AdvertisementData) -> None:
        if PYBRICKS_SERVICE_UUID in advertisement.service_uuids:
            _, earlier_name = self.hubs.get(device.address, (device, ""))  # The name comes in a packet of its own.
            self.hubs[device.address] = device, printable(advertisement.local_name or earlier_name)
            if self.matches:
                self.found.set()
        elif any(service in advertisement.service_uuids for service in _LEGO_SERVICES):
            self.heard_lego_firmware = True

    def listed(self, addresses: list[str]) -> str:
        return ", ".join(f'"{self.hubs[address][1]}" ({address})' for address in sorted(addresses))


async def _find_by_radio(name: str | None) -> tuple[PybricksHub, str]:
    listener = _Listener(name)
    await _scan(listener)
    if len(matches := listener.matches) == 1:
        device, hub_name = listener.hubs[matches[0]]
        return RadioHub(device), hub_name or device.address
    if matches:
        raise UserError(
            f"Several hubs are in range: {listener.listed(matches)}. Give one's name or address with --name."
        )
    if listener.hubs:
        raise UserError(
            f'No hub is called "{printable(name or "")}". In range: {listener.listed(list(listener.hubs))}. '
            f"Name one of those, or wake yours. {_WAKE_CURE}"
        )
    if listener.heard_lego_firmware:
        raise _NoHub(f"The only hub in range {_LEGO_FIRMWARE}")
    raise _NoHub(f"No hub was found. {_WAKE_CURE} {_USB_HUBS}")


async def _scan(listener: _Listener) -> None:
    try:
        async with (
            asyncio.timeout(_ADAPTER_TIMEOUT_S + _SCAN_S + _SECOND_HUB_S),
            bleak.BleakScanner(listener.hear, [PYBRICKS_SERVICE_UUID, *_LEGO_SERVICES]),
        ):
            with suppress(TimeoutError):
                await asyncio.wait_for(listener.found.wait(), _SCAN_S)
                await asyncio.sleep(_SECOND_HUB_S)
    except (BleakError, OSError) as error:
        reason = error.reason.name if isinstance(error, BleakBluetoothNotAvailableError) else ""
        if reason == "POWERED_OFF":
            raise _NoHub("Bluetooth is switched off. Switch it on in this computer's settings.") from None
        if reason.startswith("DENIED") or isinstance(error, PermissionError):
            raise _NoHub(
                "This terminal has no permission to use Bluetooth. Allow it in this computer's privacy settings."
            ) from None
        raise _NoHub(
            "No working Bluetooth adapter was found. Plug one in (on Linux, also start the bluetooth service), "
            f"or use USB. {_USB_HUBS}"
        ) from None
