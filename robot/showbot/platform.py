"""Which hub this is. The bundler works these out and drops the branches that the hub never takes."""

from pybricks import version

HUB_NAME = version[0]
IS_MOVE_HUB = HUB_NAME == "movehub"
HAS_SMALL_ROBOT = IS_MOVE_HUB or HUB_NAME == "cityhub"  # They lack the memory for the full one.
IS_EV3 = HUB_NAME == "ev3"
HAS_DISPLAY = IS_EV3 or HUB_NAME == "primehub"
HAS_LARGE_HEAP = HAS_DISPLAY or HUB_NAME == "essentialhub"
STORAGE_BYTES = 512 if HAS_LARGE_HEAP else 128
PORT_NAMES = "ABCDEF" if HUB_NAME == "primehub" else "AB" if HUB_NAME in ("cityhub", "essentialhub") else "ABCD"
