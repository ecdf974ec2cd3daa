"""The errors of a hub, and the ways in which the simulator ends a program."""

from typing import NoReturn

from showbot_host.standin.limits import Halt

# The hub's numbers, which are not those of every computer.
ERRNO = {"EPERM": 1, "EIO": 5, "EAGAIN": 11, "EBUSY": 16, "ENODEV": 19, "EINVAL": 22, "EOPNOTSUPP": 95}
ERRNO |= {"ETIMEDOUT": 110, "ECANCELED": 125}


def os_error(name: str, explanation: str) -> OSError:
    return OSError(ERRNO[name], f"{name}: {explanation}")


class PowerOff(Halt):
    pass


class HostFault(Halt):
    """Carries an exception of the world or the terminal past the program, which must not catch it."""


class RemoteInterrupt(KeyboardInterrupt):
    """Ctrl-C sent to the hub, as opposed to Ctrl-C that stops the simulator."""


def not_simulated(what: str) -> NoReturn:
    raise Halt(f"{what} works on a hub, but the simulator has no model of it. Leave it out to simulate the rest.")


class Unsimulated:
    """Can be imported and passed around; explains itself once it is used."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __call__(self, *arguments: object, **keywords: object) -> NoReturn:
        not_simulated(self._name)

    def __getattr__(self, member: str) -> NoReturn:
        if member.startswith("_"):
            raise AttributeError(member)
        not_simulated(f"{self._name}.{member}")
