"""Finding and reading scenario files: `load_scenario(name_or_path)` and `scenario_names()`."""

import tomllib
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from showbot_host.errors import UserError
from showbot_host.text import printable
from showbot_host.world.contradictions import contradictions
from showbot_host.world.flaws import USUAL_FLAWS
from showbot_host.world.scenario_errors import explain
from showbot_host.world.spec import FORMAT_VERSION, LIFELIKE_VERSION, Scenario

SCENARIOS_FOLDER = Path(__file__).resolve().parent / "scenarios"
ROUTES_FOLDER = SCENARIOS_FOLDER / "routes"
MAX_FILE_BYTES = 1_000_000


def shipped_files(version: int = FORMAT_VERSION) -> dict[str, Path]:
    """By name, as a file of that version knows them. One that has since been changed or withdrawn is kept aside."""
    folders = [
        SCENARIOS_FOLDER,
        ROUTES_FOLDER,
        *(SCENARIOS_FOLDER / f"version_{old}" for old in range(FORMAT_VERSION, version - 1, -1)),
    ]
    return {path.stem: path for folder in folders for path in folder.glob("*.toml")}


def scenario_names() -> list[str]:
    """Those for a Robot. `shipped_files` has the routes too."""
    return sorted(name for name, path in shipped_files().items() if path.parent != ROUTES_FOLDER)


def load_scenario(name_or_path: str | Path) -> Scenario:
    """A file, or else a shipped scenario. Raises UserError with the file, the key and the cure."""
    path = _find(name_or_path)
    with path.open("rb") as file:
        return read_scenario(file.read(MAX_FILE_BYTES + 1), path)


def read_scenario(content: bytes, path: Path, with_pictures: bool = True) -> Scenario:
    """`path` gives it its name, and the folder of its floor picture. Without pictures, it opens no other file."""
    try:
        return _convert({"name": path.stem[:200], **_parse(content)}, path.parent if with_pictures else None)
    except UserError as error:
        raise UserError(printable(f"{path}: {error}")) from None


def _find(name_or_path: str | Path) -> Path:
    if Path(name_or_path).is_file():
        return Path(name_or_path)
    name = str(name_or_path).lower().replace("_", "-").removesuffix(".toml")
    if name in (shipped := shipped_files()):
        return shipped[name]
    raise UserError(f"There is no scenario {name_or_path}. Name a TOML file, or one of: {', '.join(sorted(shipped))}.")


def _parse(content: bytes) -> dict[str, Any]:
    if len(content) > MAX_FILE_BYTES:
        raise UserError(f"is over {MAX_FILE_BYTES:,} bytes. Put a detailed floor in a picture: room.floor.image.")
    try:
        return tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeError:
        raise UserError("is not UTF-8 text. Save it as UTF-8 and try again.") from None
    except (ValueError, RecursionError) as error:
        raise UserError(f"is not valid TOML: {error}. Mend it there and try again.") from None


def _with_what_it_is_like(document: dict[str, Any], models: dict[str, Path]) -> dict[str, Any]:
    if "like" not in document:
        return document
    if str(document["like"]) not in models:
        raise UserError(f"like: must name a shipped scenario. Use one of: {', '.join(scenario_names())}.")
    model = _parse(models[document["like"]].read_bytes())
    merged: dict[str, Any] = _laid_over(_with_what_it_is_like(model, models), document)
    return merged


def _laid_over(old: object, new: object) -> Any:
    """Tables merge, and anything else is replaced. A table with numbers for keys changes those items of a list."""
    if isinstance(new, dict) and isinstance(old, dict):
        return old | {key: _laid_over(old.get(key), value) for key, value in new.items()}
    if isinstance(new, dict) and isinstance(old, list):
        items = _laid_over({str(number): item for number, item in enumerate(old, 1)}, new)
        return list(items.values()) if items.keys() == {str(index + 1) for index in range(len(items))} else new
    return new


def _convert(document: dict[str, Any], folder: Path | None) -> Scenario:
    version = document.get("version")
    if type(version) is int and version > FORMAT_VERSION:
        raise UserError(f"version: {version} is for a newer Showbot; this one reads {FORMAT_VERSION}. Update Showbot.")
    if type(version) is not int or version < 1:
        raise UserError(f"version: is missing or wrong. Make the first line `version = {FORMAT_VERSION}`.")
    document = _with_what_it_is_like(document, shipped_files(version))
    if version >= LIFELIKE_VERSION:
        document = _laid_over({"flaws": asdict(USUAL_FLAWS)}, document)
    try:
        scenario = msgspec.convert(document, Scenario)
    except msgspec.ValidationError as error:
        raise UserError(explain(error, document)) from None
    if image := scenario.room.floor.image:
        if not folder:
            raise UserError(
                "room.floor.image: the studio cannot show a picture. Draw the floor with lines and patches."
            )
        floor = replace(scenario.room.floor, image=str((folder / image).absolute()))
        scenario = replace(scenario, room=replace(scenario.room, floor=floor))
    if mistake := next(contradictions(scenario), None):
        raise UserError(mistake)
    return scenario
