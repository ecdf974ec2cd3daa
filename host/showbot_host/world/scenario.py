"""Finding and reading scenario files: `load_scenario(name_or_path)` and `scenario_names()`."""

import tomllib
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from showbot_host.errors import UserError
from showbot_host.world.scenario_errors import contradictions, explain
from showbot_host.world.spec import FORMAT_VERSION, Scenario

__all__ = ["Scenario", "load_scenario", "scenario_names"]

SCENARIOS_FOLDER = Path(__file__).resolve().parent / "scenarios"
MAX_FILE_BYTES = 1_000_000


def scenario_names() -> list[str]:
    return sorted(path.stem for path in SCENARIOS_FOLDER.glob("*.toml"))


def load_scenario(name_or_path: str | Path) -> Scenario:
    """A file, or else a shipped scenario. Raises UserError with the file, the key and the cure."""
    path = _find(name_or_path)
    try:
        return _convert({"name": path.stem[:200], **_read(path)}, path.parent)
    except UserError as error:
        printable = "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in f"{path}: {error}")
        raise UserError(printable) from None


def _find(name_or_path: str | Path) -> Path:
    if Path(name_or_path).is_file():
        return Path(name_or_path)
    name = str(name_or_path).lower().replace("_", "-").removesuffix(".toml")
    if name in scenario_names():
        return SCENARIOS_FOLDER / f"{name}.toml"
    raise UserError(f"There is no scenario {name_or_path}. Name a TOML file, or one of: {', '.join(scenario_names())}.")


def _read(path: Path) -> dict[str, Any]:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise UserError(f"is over {MAX_FILE_BYTES:,} bytes. Put a detailed floor in a picture: room.floor.image.")
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeError:
        raise UserError("is not UTF-8 text. Save it as UTF-8 and try again.") from None
    except (ValueError, RecursionError) as error:
        raise UserError(f"is not valid TOML: {error}. Mend it there and try again.") from None


def _convert(document: dict[str, Any], folder: Path) -> Scenario:
    version = document.get("version")
    if type(version) is int and version > FORMAT_VERSION:
        raise UserError(f"version: {version} is for a newer Showbot; this one reads {FORMAT_VERSION}. Update Showbot.")
    if version != FORMAT_VERSION:
        raise UserError(f"version: is missing or wrong. Make the first line `version = {FORMAT_VERSION}`.")
    try:
        scenario = msgspec.convert(document, Scenario)
    except msgspec.ValidationError as error:
        raise UserError(explain(error)) from None
    if image := scenario.room.floor.image:
        floor = replace(scenario.room.floor, image=str((folder / image).absolute()))
        scenario = replace(scenario, room=replace(scenario.room, floor=floor))
    if mistake := next(contradictions(scenario), None):
        raise UserError(mistake)
    return scenario
