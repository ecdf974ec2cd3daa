"""The number by which version 1 knew a program's lessons."""

import ast

from showbot_host.standin.wiring import version_1_codes


def wiring_code(program: ast.Module) -> int:
    return version_1_codes(program)[0]
