"""Compiling for a hub, and packing the result as the hub stores it."""

import re
import struct

from showbot_host.bundling.tree import MAIN

_COMPILER_HEAP_BYTES = 64_000_000


class CompileError(Exception):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(reason)
        self.line, self.reason = line, reason

    @classmethod
    def from_report(cls, report: str) -> "CompileError":
        """From what mpy-cross prints."""
        line = re.search(r"line (\d+)", report)
        return cls(int(line[1]) if line else 0, (report.strip() or "it is too deeply nested").splitlines()[-1])


def compile_module(file_name: str, source: str, *options: str) -> bytes:
    """The only call to the compiler. In a browser, which has another, the studio replaces this function."""
    from mpy_cross_v6 import mpy_cross_compile

    process, code = mpy_cross_compile(file_name, source, heap_size=_COMPILER_HEAP_BYTES, extra_args=list(options))
    if code is None:
        raise CompileError.from_report(process.stderr.decode(errors="replace"))
    return code


def compile_blob(source: str, file_name: str = MAIN, module: str = MAIN, *, line_numbers: bool = True) -> bytes:
    """`file_name` is what tracebacks show; the default takes the least room. A download is such blobs in a row."""
    code = compile_module(file_name, source, *([] if line_numbers else ["-O3"]))
    return struct.pack("<I", len(code)) + module.encode() + b"\0" + code
