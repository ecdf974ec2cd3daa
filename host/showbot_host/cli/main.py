"""Picks the subcommand and turns a user's mistake into one message."""

import argparse
import importlib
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


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv) or ["--help"]
    parser = argparse.ArgumentParser(prog="showbot", description="Teach a LEGO robot by pushing it.")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if name == words[0]:  # Importing only the chosen command keeps start-up quick.
            command = importlib.import_module(f"showbot_host.cli.{name}")
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    arguments = parser.parse_args(words)
    try:
        return int(arguments.run(arguments))
    except UserError as error:
        print(f"showbot: {error}", file=sys.stderr)
    except BrokenPipeError:
        sys.stdout = None  # The reader has left; flushing at exit would raise again.
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        print(f"showbot: {cause}. Check the path and its permissions, then try again.", file=sys.stderr)
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    return 1
