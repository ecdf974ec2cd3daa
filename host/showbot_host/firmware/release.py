"""Where the firmware comes from: the makers' npm package, or a release zip that the user names."""

import io
import json
import tarfile
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from showbot_host.errors import UserError
from showbot_host.firmware.board import Board
from showbot_host.firmware.city_hub import CityHub
from showbot_host.firmware.essential_hub import EssentialHub
from showbot_host.firmware.move_hub import MoveHub
from showbot_host.firmware.prime_hub import PrimeHub
from showbot_host.firmware.technic_hub import TechnicHub
from showbot_host.hubs import HUBS, Hub
from showbot_host.pinned_packages import fetch


@dataclass(frozen=True)
class Release:
    version: str
    npm_package: str
    sha256: str


RELEASE = Release(
    "v4.0.1", "@pybricks/firmware@4.0.1", "c6e6396018d5d059c019ea1488a37f4a2707ba3cb93d6cc189daaeb5f6a1db39"
)
BOARDS: dict[str, type[Board]] = {
    "move": MoveHub,
    "city": CityHub,
    "technic": TechnicHub,
    "essential": EssentialHub,
    "prime": PrimeHub,
}
_IMAGE, _METADATA = "firmware-base.bin", "firmware.metadata.json"
# What `zipfile`, `zlib` and `json` raise between them on a damaged, locked or foreign archive.
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError)


def firmware_image(hub: Hub, firmware_zip: Path | None = None) -> bytes:
    if hub.name not in BOARDS:
        *others, last = BOARDS
        hubs = f"{', '.join(others)} or {last}"
        raise UserError(f"The {hub.title}'s firmware cannot be emulated. Use --hub {hubs}, or leave out --firmware.")
    if firmware_zip:
        return _read_image(hub, firmware_zip, str(firmware_zip))
    return _read_image(hub, io.BytesIO(packaged_zip(hub)), RELEASE.npm_package)


def packaged_zip(hub: Hub, release: Release = RELEASE) -> bytes:
    try:
        path = fetch(release.npm_package, release.sha256)
    except UserError as error:
        trouble = str(error).removesuffix(".")
        raise UserError(
            f"Cannot get the firmware. {trouble}, or download {_release_advice(hub)} and name it."
        ) from None
    with tarfile.open(path) as package:
        member = package.extractfile(f"package/build/{hub.firmware_name}.zip")
        assert member, "the hash vouches for the package"
        return member.read()


def _release_advice(hub: Hub) -> str:
    return (
        f"pybricks-{hub.firmware_name}-{RELEASE.version}.zip from "
        f"https://github.com/pybricks/pybricks-micropython/releases/tag/{RELEASE.version}"
    )


def _read_image(hub: Hub, source: Path | io.BytesIO, name: str) -> bytes:
    cure = f"Name {_release_advice(hub)}, without unpacking it."
    room_bytes = BOARDS[hub.name].room_for_image_bytes()
    try:
        with zipfile.ZipFile(source) as archive, archive.open(_METADATA) as metadata, archive.open(_IMAGE) as binary:
            device_id = json.loads(metadata.read(room_bytes))["device-id"]
            image = binary.read(room_bytes + 1)
    except OSError as error:
        raise UserError(f"{name} cannot be read: {error.strerror}. {cure}") from None
    except _UNREADABLE:
        raise UserError(f"{name} is not a Pybricks firmware zip, or it is damaged. {cure}") from None
    if device_id != hub.kind_id or len(image) > room_bytes:
        owner = next((other.title for other in HUBS.values() if other.kind_id == device_id), None)
        owner_text = f"the {owner}" if owner not in (None, hub.title) else "another hub"
        raise UserError(f"{name} is firmware for {owner_text}, not the {hub.title}. {cure}")
    return image
