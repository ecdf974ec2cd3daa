"""How messages travel on a Pybricks serial port: a variant of COBS that keeps the bytes 1, 2 and 3 off the wire."""

DELIMITER = b"\x02"
_PRIORITY_MARK = b"\x01"
_ESCAPED_VALUES = 3  # 0, 1 and 2.
_LONGEST_RUN = 84
_FULL_RUN_CODE = 0xFF
_MASK = bytes(byte ^ 3 for byte in range(256))
_MAX_FRAME_BYTES = 4096  # Hubs send 520 at most.


def encode(message: bytes) -> bytes:
    """Each run of ordinary bytes follows a code for its length and for the escaped value that ended it."""
    frame, run = bytearray(), bytearray()
    for byte in message + b"\0":
        if byte < _ESCAPED_VALUES:
            code = _ESCAPED_VALUES + len(run) + _LONGEST_RUN * byte
        else:
            run.append(byte)
            if len(run) < _LONGEST_RUN:
                continue
            code = _FULL_RUN_CODE
        frame += bytes([code]) + run
        run.clear()
    return bytes(frame).translate(_MASK) + DELIMITER


def decode(frame: bytes) -> bytes:
    """The message in a frame without its delimiter. Empty if `encode` could not have made that frame."""
    frame = frame.removeprefix(_PRIORITY_MARK)
    body, message, start = frame.translate(_MASK), bytearray(), 0
    while start < len(body):
        code = body[start]
        if code < _ESCAPED_VALUES:
            return b""
        value, length = divmod(code - _ESCAPED_VALUES, _LONGEST_RUN)
        if code == _FULL_RUN_CODE:
            length = _LONGEST_RUN
        message += body[start + 1 : start + 1 + length]
        if code != _FULL_RUN_CODE:
            message.append(value)
        start += 1 + length
    decoded = bytes(message[:-1])
    return decoded if encode(decoded) == frame + DELIMITER else b""


class FrameReader:
    def __init__(self) -> None:
        self._partial = b""

    def feed(self, received: bytes) -> list[bytes]:
        """The messages that these bytes complete. Damaged frames are left out."""
        *frames, partial = (self._partial + received).split(DELIMITER)
        self._partial = partial[:_MAX_FRAME_BYTES]
        return [message for frame in frames if (message := decode(frame))]
