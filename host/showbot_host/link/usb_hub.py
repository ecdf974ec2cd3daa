"""The EV3 on Pybricks 4.0, which has its own USB protocol and no serial port."""

# mypy: disable-error-code="import-untyped"

import errno

import usb.core
import usb.util
from bleak.exc import BleakGATTProtocolError
from pybricksdev.ble.lwp3.bytecodes import HubKind
from pybricksdev.connections.pybricks import PybricksHubUSB
from pybricksdev.usb import EV3_USB_PID, LEGO_USB_VID

from showbot_host.errors import UserError

_PYBRICKS_INTERFACE = 0xFF, 0xC5, 0xF5
_CURES = {
    errno.EACCES: "You lack permission to use the EV3's USB link. On Linux, run "
    "`pybricksdev udev | sudo tee /etc/udev/rules.d/99-pybricksdev.rules` and plug it in again.",
    errno.EBUSY: "The EV3's USB link is busy. Close Pybricks Code or any other program that has it open.",
}


def plugged_in_bricks() -> list[usb.core.Device]:
    """Whatever their firmware."""
    try:
        return list(usb.core.find(find_all=True, idVendor=LEGO_USB_VID, idProduct=EV3_USB_PID))
    except usb.core.NoBackendError:  # Only this one kind of hub needs libusb.
        return []


def runs_pybricks_4_0(brick: usb.core.Device) -> bool:
    """Told from the descriptors, which need no permission."""
    return any(
        (interface.bInterfaceClass, interface.bInterfaceSubClass, interface.bInterfaceProtocol) == _PYBRICKS_INTERFACE
        for configuration in brick
        for interface in configuration
    )


class UsbHub(PybricksHubUSB):  # type: ignore[misc]
    """pybricksdev's link, made to report a pulled cable and a refusal as the other links do."""

    hub_kind = HubKind.EV3
    _monitor_task = None

    async def _client_connect(self) -> None:
        try:
            await super()._client_connect()
        except usb.core.USBError as error:
            if error.errno in _CURES:
                raise UserError(_CURES[error.errno]) from None
            raise

    async def _client_disconnect(self) -> None:
        try:
            if self._monitor_task:
                await super()._client_disconnect()
        finally:
            if self._monitor_task:
                self._monitor_task.cancel()
            usb.util.dispose_resources(self._device)

    async def _monitor_usb(self) -> None:
        try:
            await super()._monitor_usb()
        except OSError:
            self._handle_disconnect()

    async def _send_message(self, message: bytes) -> None:
        try:
            await super()._send_message(message)
        except RuntimeError as error:  # "Write failed: CODE"
            raise BleakGATTProtocolError(int(str(error).split()[-1])) from None
