"""Picks the subcommand and turns a user's mistake into one message."""

import argparse
import codecs
import importlib
import io
import sys
from collections.abc import Sequence

from showbot_host.errors import UserError

# Each is a module here with `add_arguments(parser)` and `run(arguments) -> exit status`.
COMMANDS = {
    "demo": "teach a simulated robot twice and watch it drive; needs no hub",
    "studio": "push a robot with the mouse, in a browser",
    "sim": "run a program in a simulated room",
    "check": "find what a hub would refuse in a program, or test the arithmetic",
    "bundle": "write a program as one small file for Pybricks Code",
    "upload": "send a program to a hub, start it and watch it",
    "monitor": "watch and record a hub",
    "export": "write a saved lesson as a short, plain Pybricks program",
    "fit": "fit lines or planes to the columns of a table",
}
EXIT_INTERRUPTED = 130
_PLAIN_SPELLINGS = str.maketrans(
    {"Σ": "sum ", "²": "^2", "°": "deg", "±": "+-", "…": "..."}
    | {"\N{MINUS SIGN}": "-", "\N{MULTIPLICATION SIGN}": "*", "÷": "/"}
)


def _spell_plainly(error: UnicodeError) -> tuple[str, int]:
    """For output that is redirected in an encoding with few characters."""
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_PLAIN_SPELLINGS)
    return text.encode("ascii", "backslashreplace").decode(), error.end


def main(argv: Sequence[str] | None = None) -> int:
    codecs.register_error("plainly", _spell_plainly)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="plainly", line_buffering=True)  # So that a pipe follows a hub as it talks.
    try:
        return _run(list(sys.argv[1:] if argv is None else argv) or ["--help"])
    except UserError as error:
        complaint = str(error)
    except BrokenPipeError:
        sys.stdout = None  # The reader has left; flushing at exit would raise again.
        return 1
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        complaint = f"{cause}. Check the path and its permissions, then try again."
    except RecursionError:
        complaint = "A file has brackets or blocks nested too deeply to read. Check that you named the right one."
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    print(f"showbot: {complaint}", file=sys.stderr)
    return 1


def _run(words: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="showbot", description="Teach a LEGO robot by pushing it.")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if name == words[0]:  # Importing only the chosen command keeps start-up quick.
            command = importlib.import_module(f"showbot_host.cli.{name}")
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    arguments = parser.parse_args(words)
    return int(arguments.run(arguments))
