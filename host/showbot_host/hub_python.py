"""What each hub's Python has and lacks, from the build settings of Pybricks 4.0."""

import builtins

from showbot_host.hubs import Hub

_EVERY_HUBS_BUILTINS = """
    ArithmeticError AssertionError AttributeError BaseException EOFError Ellipsis Exception GeneratorExit ImportError
    IndentationError IndexError KeyError KeyboardInterrupt LookupError MemoryError NameError NotImplementedError OSError
    OverflowError RuntimeError StopAsyncIteration StopIteration SyntaxError SystemExit TypeError ValueError
    ZeroDivisionError __build_class__ __import__ __repl_print__ abs all any bin bool bytes callable chr classmethod dict
    dir divmod getattr globals hasattr hash hex id int isinstance issubclass iter len list locals map max min next
    object oct ord pow print range repr round setattr sorted staticmethod str sum super tuple type zip
"""
_BUILTINS_BEYOND_MOVE = "bytearray complex enumerate eval exec float help input open reversed set slice"
_BUILTINS_OF_LARGE_HUBS = "UnicodeError memoryview"
_LARGE_HUBS = ("essential", "prime", "ev3")

_EVERY_HUBS_MODULES = """
    builtins errno uerrno pybricks pybricks.hubs pybricks.parameters pybricks.pupdevices pybricks.robotics
    pybricks.tools pybricks.messaging
"""
_MODULES_BEYOND_MOVE = """
    gc micropython io uio json ujson math umath random urandom select uselect struct ustruct sys usys
    pybricks.geometry pybricks.iodevices pybricks.experimental
"""
_MODULES_OF_EV3 = "pybricks.ev3devices pybricks.nxtdevices"
# There, pybricks.pupdevices is only another name for pybricks.ev3devices.
_DEVICES_NOT_ON_EV3 = "ColorDistanceSensor ColorLightMatrix DCMotor Light PFMotor Remote TiltSensor"
_HUB_CLASSES = {
    "MoveHub": ("move",),
    "CityHub": ("city",),
    "TechnicHub": ("technic",),
    "EssentialHub": ("essential",),
    "PrimeHub": ("prime", "ev3"),
    "InventorHub": ("prime",),
    "EV3Brick": ("ev3",),
}

# No hub's objects have these.
MISSING_ATTRIBUTES = frozenset(("__class__", "__dict__", "bit_length", "encode", "decode"))


def _words(hub: Hub, everywhere: str, beyond_move: str) -> frozenset[str]:
    return frozenset(everywhere.split() + (beyond_move.split() if hub.name != "move" else []))


def builtin_names(hub: Hub) -> frozenset[str]:
    large = _BUILTINS_OF_LARGE_HUBS.split() if hub.name in _LARGE_HUBS else []
    return _words(hub, _EVERY_HUBS_BUILTINS, _BUILTINS_BEYOND_MOVE).union(large)


def missing_builtins(hub: Hub) -> frozenset[str]:
    """The builtins of the computer's Python that this hub lacks."""
    public = {name for name in dir(builtins) if not name.startswith("_")}
    return frozenset(public - builtin_names(hub) - {"True", "False", "None"})


def modules(hub: Hub) -> frozenset[str]:
    """Every module in the hub's firmware, by its full name."""
    return _words(hub, _EVERY_HUBS_MODULES, _MODULES_BEYOND_MOVE).union(_MODULES_OF_EV3.split() * (hub.name == "ev3"))


def has_slices_and_sets(hub: Hub) -> bool:
    return hub.name != "move"


def ports(hub: Hub) -> frozenset[str]:
    """The attributes of `Port`. The EV3 also takes E and F, for S1 and S2."""
    return frozenset((*hub.motor_ports, *hub.sensor_ports, *("EF" if hub.name == "ev3" else "")))


def hub_classes(hub: Hub) -> set[str]:
    """The names in `pybricks.hubs` besides ThisHub."""
    return {name for name, hubs in _HUB_CLASSES.items() if hub.name in hubs}


def missing_imports(hub: Hub) -> dict[str, frozenset[str]]:
    """By module, names that other hubs have there and this one lacks."""
    is_move = hub.name == "move"
    return {
        "pybricks.hubs": frozenset(_HUB_CLASSES.keys() - hub_classes(hub)),
        "pybricks.pupdevices": frozenset(_DEVICES_NOT_ON_EV3.split() if hub.name == "ev3" else ()),
        "pybricks.tools": frozenset(("Matrix", "vector", "cross") if is_move else ()),
        "pybricks.parameters": frozenset(("Icon",) if is_move else ()),
    }


def missing_buttons(hub: Hub) -> frozenset[str]:
    return frozenset(("UP", "DOWN", "BLUETOOTH", "LEFT_UP") if hub.name == "move" else ())


def missing_hub_parts(hub: Hub) -> frozenset[str]:
    """Attributes that other hubs' `ThisHub()` has."""
    parts = {"display": ("prime",), "screen": ("ev3",), "speaker": ("prime", "ev3")}
    return frozenset(part for part, hubs in parts.items() if hub.name not in hubs)
