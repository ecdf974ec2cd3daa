"""What each hub's Python offers. The facts are in hub_offers.toml, which is made from the firmware."""

import functools
import tomllib
from pathlib import Path

from showbot_host.hubs import Hub

OFFERS_FILE = Path(__file__).with_name("hub_offers.toml")
RELEASES = {(3, 6): "3.6.1", (4, 0): "4.0.1", (4, 1): "4.1.0b2"}  # The one that stands for each version.
THIS_HUB = "pybricks.hubs.ThisHub"


@functools.cache
def _tables() -> dict[str, dict[str, str]]:
    return tomllib.loads(OFFERS_FILE.read_text(encoding="utf-8"))


@functools.cache
def offers(hub_name: str, release: str) -> dict[str, frozenset[str]]:
    """The attributes of each module, class and part, by its dotted path. "modules" lists the modules."""

    def applies(hubs: str) -> bool:
        labels = (label.partition(":") for label in hubs.split())
        return any(name == hub_name and (not some or release in some.split(",")) for name, _, some in labels)

    return {
        path: frozenset(word for hubs, words in rows.items() if applies(hubs) for word in words.split())
        for path, rows in _tables().items()
    }


def release_of(hub: Hub) -> str:
    """The newest that is known and is no newer than the hub's."""
    return RELEASES[max(version for version in RELEASES if version <= max(hub.firmware_version, min(RELEASES)))]


def names_in(hub: Hub, path: str) -> frozenset[str]:
    """Of a module, a class or a part, such as "pybricks.hubs.ThisHub.imu". Empty where they are not known."""
    return offers(hub.name, release_of(hub)).get(path, frozenset())


def modules(hub: Hub) -> frozenset[str]:
    """Every module in the hub's firmware, by its full name."""
    return names_in(hub, "modules")


def builtin_names(hub: Hub) -> frozenset[str]:
    return names_in(hub, "builtins")


def has_slices_and_sets(hub: Hub) -> bool:
    return "set" in builtin_names(hub)


def ports(hub: Hub) -> frozenset[str]:
    """The attributes of `Port`. The EV3 also takes E and F, for S1 and S2."""
    return names_in(hub, "pybricks.parameters.Port")


def hub_classes(hub: Hub) -> frozenset[str]:
    """The names in `pybricks.hubs` besides ThisHub."""
    return names_in(hub, "pybricks.hubs") - {"ThisHub"}


@functools.cache
def every_word(hub: Hub) -> frozenset[str]:
    """Words that the hub's firmware holds."""
    return frozenset().union(*offers(hub.name, release_of(hub)).values())


@functools.cache
def every_attribute() -> frozenset[str]:
    """Words that something in some firmware has as an attribute."""
    listed = (word for rows in _tables().values() for words in rows.values() for word in words.split())
    return frozenset((*listed, *_UNLISTED_ATTRIBUTES.split()))


@functools.cache
def missing_attributes() -> frozenset[str]:
    """Those that the computer's Python has, such as `partition`, and nothing on any hub has."""
    methods = {word for word in (*dir(str), *dir(bytes)) if not word.startswith("_")}
    return frozenset({*methods, "__class__", "__dict__", "bit_length", "is_integer"} - every_attribute())


# Of colours, matrices, exceptions, ranges, generators and streams, which keep theirs in no table.
_UNLISTED_ATTRIBUTES = "h s v T shape args value errno start stop step send throw buffer read readline write flush poll"
