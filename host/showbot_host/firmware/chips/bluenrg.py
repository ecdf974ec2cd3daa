"""The Move Hub's Bluetooth chip, on SPI2. It accepts every command, and connects when asked to advertise."""

import struct
from collections import deque

from showbot_host.firmware import gatt
from showbot_host.firmware.chips import hci
from showbot_host.firmware.chips.dma import DMA1, DmaChannel
from showbot_host.firmware.chips.gpio import Gpio
from showbot_host.firmware.cpu import Cpu
from showbot_host.firmware.devices.handsets import Handsets

_RESET_PIN, _SELECT_PIN, _REQUEST_PIN = "B6", "B12", "D2"
_SPI2_CR1, _CR1_SPE, _SPI_BYTE_S = 0x4000_3800, 1 << 6, 8 / 6e6
_IRQ_EXTI2_3, _IRQ_DMA4_5 = 6, 11
_SPI_READ, _SPI_READY, _WRITE_ROOM_BYTES = 0x0B, 2, 127
_INITIALISED, _ATTRIBUTE_MODIFIED, _WRITE_REQUEST = 0x0001, 0x0C01, 0x0C13
_SET_DISCOVERABLE, _TERMINATE = 0xFC83, 0xFC93
_ADD_CHARACTERISTIC, _UPDATE_CHARACTERISTIC, _WRITE_RESPONSE = 0xFD04, 0xFD06, 0xFD26
_SCAN, _CONNECT, _END_PROCEDURE, _DISCOVER, _WRITE_TO_HANDSET = 0xFC9A, 0xFC9C, 0xFC9D, 0xFD16, 0xFD1C
_NOTIFIED, _PROCEDURE_COMPLETE, _DISCOVERED = 0x0C0F, 0x0C10, 0x0C12
_CONNECTION, _HANDSET = 0x801, 0x802
_VALUE_OFFSET, _SUBSCRIPTION_OFFSET, _HANDLES_PER_REPLY = 1, 2, 4


class BlueNrg:
    def __init__(self, cpu: Cpu, gpio: Gpio) -> None:
        self.link = gatt.GattLink(self._write)
        self.handsets = Handsets(cpu, self)
        self._cpu, self._gpio = cpu, gpio
        self._rx, self._tx = DmaChannel(cpu, DMA1, 4), DmaChannel(cpu, DMA1, 5)
        self._events: deque[bytes] = deque()
        self._operation: int | None = None
        self._last_handle = self._command_handle = self._capabilities_handle = 0
        gpio.watch(_RESET_PIN, lambda high: self._vendor_event(_INITIALISED, b"\1") if high else None)
        gpio.watch(_SELECT_PIN, self._select)
        cpu.registers.on_write[_SPI2_CR1] = lambda control: self._transfer() if control & _CR1_SPE else None

    def hear(self, kind: int, address: bytes, data: bytes) -> None:
        self._event(hci.LE_META, hci.advertising_report(kind, address, data))

    def take_notification(self, handle: int, value: bytes) -> None:
        self._vendor_event(_NOTIFIED, struct.pack("<HBH", _HANDSET, len(value) + 2, handle) + value)

    def lose_handset(self) -> None:
        self._event(hci.DISCONNECTED, struct.pack("<xHx", _HANDSET))

    def _select(self, released: bool) -> None:
        self._operation = None
        if released:
            self._update_request()

    def _update_request(self) -> None:
        self._gpio.drive(_REQUEST_PIN, bool(self._events))
        self._gpio.edge(_REQUEST_PIN, _IRQ_EXTI2_3)

    def _transfer(self) -> None:
        """A header that names the operation, then the packet."""
        sent = self._tx.read()
        if self._operation is None:
            self._operation = sent[0]
            self._rx.write(struct.pack("<BHH", _SPI_READY, _WRITE_ROOM_BYTES, len(self._events and self._events[0])))
        elif self._operation == _SPI_READ:
            self._rx.write(self._events.popleft())
        else:
            self._command(int.from_bytes(sent[1:3], "little"), sent[4:])
        self._cpu.after(len(sent) * _SPI_BYTE_S, lambda: self._rx.complete(_IRQ_DMA4_5))

    def _event(self, code: int, data: bytes) -> None:
        self._events.append(hci.event(code, data))
        self._update_request()

    def _vendor_event(self, code: int, data: bytes) -> None:
        self._event(hci.VENDOR, struct.pack("<H", code) + data)

    def _command(self, opcode: int, data: bytes) -> None:
        if opcode in (_TERMINATE, _SCAN, _CONNECT, _DISCOVER, _WRITE_TO_HANDSET):
            self._event(hci.COMMAND_STATUS, struct.pack("<BBH", 0, 1, opcode))
            self._begin_procedure(opcode, data)
            return
        # Every reply carries a handle; only the commands that add something read it.
        self._event(hci.COMMAND_COMPLETE, struct.pack("<BHBH8x", 1, opcode, 0, self._last_handle + _HANDLES_PER_REPLY))
        if opcode == _ADD_CHARACTERISTIC:
            self._last_handle += _HANDLES_PER_REPLY
            if gatt.COMMAND_EVENT_UUID in data:
                self._command_handle = self._last_handle
            elif gatt.CAPABILITIES_UUID in data:
                self._capabilities_handle = self._last_handle
        elif opcode == _UPDATE_CHARACTERISTIC:
            handle, value = int.from_bytes(data[2:4], "little"), data[6:]
            if handle == self._command_handle:
                self.link.notify(value)
            elif handle == self._capabilities_handle:
                self.link.capabilities = value
        elif opcode == _WRITE_RESPONSE:
            self._cpu.after(gatt.RESPONSE_DELAY_S, lambda: self.link.respond(data[5]))
        elif opcode == _SET_DISCOVERABLE:
            self._cpu.after(gatt.CONNECT_DELAY_S, self._connect)
        elif opcode == _END_PROCEDURE:
            self.handsets.scanning = False

    def _begin_procedure(self, opcode: int, data: bytes) -> None:
        if opcode == _TERMINATE and int.from_bytes(data[:2], "little") == _HANDSET:
            self.handsets.disconnect()
        elif opcode == _TERMINATE:
            self.link.connected = False
            self._event(hci.DISCONNECTED, struct.pack("<xHx", _CONNECTION))
        elif opcode == _SCAN:
            self.handsets.scanning = True
        elif opcode == _CONNECT:
            self._event(
                hci.LE_META,
                hci.connection_complete(_HANDSET, hci.CENTRAL_ROLE, self.handsets.connect(data[5:11]).address),
            )
        else:
            if opcode == _WRITE_TO_HANDSET:
                self.handsets.write(int.from_bytes(data[2:4], "little"))
            else:
                for found in self.handsets.characteristics(data[7:]):
                    self._vendor_event(
                        _DISCOVERED, struct.pack("<HB", _HANDSET, len(found.declaration)) + found.declaration
                    )
            self._vendor_event(_PROCEDURE_COMPLETE, struct.pack("<HBx", _HANDSET, 1))

    def _connect(self) -> None:
        if self.link.connected:  # The hub is only broadcasting.
            return
        self.link.connected = True
        self._event(hci.LE_META, hci.connection_complete(_CONNECTION, hci.PERIPHERAL_ROLE))
        subscription = self._command_handle + _SUBSCRIPTION_OFFSET
        self._vendor_event(_ATTRIBUTE_MODIFIED, struct.pack("<HHBHH", _CONNECTION, subscription, 2, 0, True))

    def _write(self, data: bytes) -> None:
        header = struct.pack("<HHB", _CONNECTION, self._command_handle + _VALUE_OFFSET, len(data))
        self._vendor_event(_WRITE_REQUEST, header + data)
