"""Where a built site's worker enters the studio."""

from collections.abc import Callable
from typing import Any

from showbot_host.bundling import mpy
from showbot_host.studio.session import Session


def start(compile_in_javascript: Callable[..., Any]) -> Session:
    """The hub's compiler is a program of its own, which a browser runs as WebAssembly."""

    def compile_module(file_name: str, source: str, *options: str) -> bytes:
        code, report = compile_in_javascript(file_name, source, *options)
        if code is None:
            raise mpy.CompileError.from_report(report)
        return bytes(code.to_bytes())

    mpy.compile_module = compile_module
    return Session()
