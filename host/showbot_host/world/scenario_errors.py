"""Words for a value of the wrong kind in a scenario file: the key, the cause and the cure. Items count from 1."""

import re
from difflib import get_close_matches
from typing import Any

import msgspec
from msgspec import inspect

from showbot_host.world.spec import Scenario


def explain(error: msgspec.ValidationError, document: dict[str, Any]) -> str:
    """For a value that does not fit the types in spec.py."""
    # The word in quotes comes from the file, so the path is looked for only after its closing quote.
    place = re.fullmatch(r"(?:Object contains unknown field `.*`|(?!Object c).*) - at `\$(.*)`", str(error), re.DOTALL)
    path = place[1] if place else ""
    cause = str(error).removesuffix(f" - at `${path}`")
    kind = _type_at(path, document)
    key = re.sub(r"\d+(?=\])", lambda index: str(int(index[0]) + 1), path)
    field = re.fullmatch(r"Object (contains unknown|missing required) field `(.*)`", cause, re.DOTALL)
    if not (field and isinstance(kind, inspect.StructType)):
        return f"{key[1:]}: this value cannot be used. Write {_describe(kind)}."
    name, key = field[2], f"{key}.{field[2][:60]}"[1:]
    if field[1] == "missing required":
        return f"{key}: is missing. Add it, as {_describe(_type_at(f'{path}.{name}', document))}."
    names = [known.name for known in kind.fields]
    guess = "".join(f"Did you mean {close}? " for close in get_close_matches(name[:60].lower(), names, 1))
    return f"{key}: there is no such key. {guess}Use one of: {', '.join(names)}."


def _type_at(path: str, value: Any) -> inspect.Type:
    """`value` is the whole document: a step's type depends on what it says to do."""
    kind = inspect.type_info(Scenario)
    for word in re.findall(r"\w+", path):
        match kind:
            case inspect.StructType(fields=fields):
                kind, value = next(field.type for field in fields if field.name == word), value.get(word)
            case inspect.TupleType(item_types=items):
                kind = items[int(word)]
            case inspect.VarTupleType(item_type=item):
                kind, value = item, value[int(word)]
            case _:
                break
        if isinstance(kind, inspect.UnionType):  # TOML has no null.
            members = [member for member in kind.types if not isinstance(member, inspect.NoneType)]
            if len(members) > 1 and isinstance(value, dict):
                members = [member for member in members if getattr(member, "tag", "") == value.get("do")]
            kind = members[0] if len(members) == 1 else kind
    return kind


def _describe(kind: inspect.Type) -> str:
    match kind:
        case inspect.FloatType(ge=least, le=most):
            return f"a number from {least:g} to {most:g}, without quotes"
        case inspect.StrType(max_length=most):
            return f"text in quotes, of 1 to {most} characters"
        case inspect.LiteralType(values=values):
            return "one of " + ", ".join(f'"{value}"' for value in values)
        case inspect.TupleType(item_types=items):
            return f"a list of {len(items)} numbers in square brackets"
        case inspect.VarTupleType(min_length=least, max_length=most):
            return f"a list of {least or 0} to {most} items (a table in a list has a [[double]] heading)"
        case inspect.StructType(fields=fields):
            return "a table with the keys " + ", ".join(field.name for field in fields)
        case inspect.UnionType(types=steps):
            return "a table whose `do` is one of " + ", ".join(f'"{getattr(step, "tag", "")}"' for step in steps)
        case inspect.IntType(ge=int(least), le=int(most)):
            return f"a whole number from {least} to {most}"
        case inspect.DictType(value_type=item):
            return f"a table of names, each with {_describe(item)}"
        case inspect.BoolType():
            return "true or false, without quotes"
    return "a whole number"
