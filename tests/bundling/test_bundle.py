"""The user's code stays as it was written, and does what it did."""

import subprocess
import sys
import tomllib
from copy import copy
from dataclasses import replace
from pathlib import Path

import pytest

from showbot_host.bundling.bundle import bundle
from showbot_host.bundling.memory import most_bytes
from showbot_host.checking.check import check
from showbot_host.cli.main import main
from showbot_host.errors import UserError
from showbot_host.hubs import HUBS
from showbot_host.programs import find_program
from tests.bundling.deliveries import printed, printed_each_way, write

CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", CASES)
def test_a_valid_program_is_accepted_and_prints_the_same(name, tmp_path, firmware):
    modules = dict(CASES[name])
    expected = modules.pop("prints")
    assert printed_each_way("technic", tmp_path, modules) == [expected] * 3
    assert check(tmp_path / "main.py", HUBS["technic"]).problems == []


def test_modules_merge_on_the_move_hub_too(tmp_path, firmware):
    modules = dict(CASES["modules_that_import_each_other"])
    assert [modules.pop("prints")] * 3 == printed_each_way("move", tmp_path, modules)


def test_the_users_text_is_kept(tmp_path):
    text = "SPEED = 0x10  # Slow.\nif  SPEED>1 :\n\tprint( 'a' )\n"
    assert bundle(write(tmp_path, {"main": text}), HUBS["move"]).source.endswith(text)


def test_a_star_import_costs_the_library_nothing(tmp_path):
    seeker = find_program("light_seeker")
    starred = seeker.read_text().replace("parameters import ", "parameters import *  # ")
    sizes = [bundle(path, HUBS["move"]).size_bytes for path in (seeker, write(tmp_path, {"main": starred}))]
    assert starred != seeker.read_text()
    assert sizes[1] == pytest.approx(sizes[0], abs=20)


def test_each_line_of_the_users_is_traced_to_its_origin(tmp_path):
    text = '"""Title."""\nimport helper\n\nprint(\n    1,\n    abs(-2),\n)'
    result = bundle(write(tmp_path, {"main": text, "helper": "\n\nmin(1, 2)"}), HUBS["move"])
    lines = list(enumerate(result.source.splitlines(), 1))
    origins = [result.origin(number) for word in ("print", "abs", "min") for number, text in lines if word in text]
    assert origins == [(tmp_path / "main.py", 4), (tmp_path / "main.py", 6), (tmp_path / "helper.py", 3)]
    assert result.origin(3, "helper.py") == (tmp_path / "helper.py", 3)
    assert result.origin(1) is result.origin(99) is result.origin(1, "other.py") is None


def test_a_module_that_looks_into_its_globals_can_be_sent_but_not_merged(tmp_path, firmware):
    modules = {"main": "import helper", "helper": "x = 4\nprint(globals()['x'])"}
    result = bundle(write(tmp_path, modules), HUBS["move"])
    assert printed("move", result.blob) == "4"
    with pytest.raises(UserError, match=r"helper\.py:2: `globals` .*showbot upload"):
        _ = result.source


def test_a_browser_needs_only_the_standard_library_and_a_compiler():
    script = """import sys, types
sys.modules["pybricks"] = types.SimpleNamespace(version=("virtualhub",))  # All that the browser has of it.
sys.modules["platformdirs"] = None  # The cache tries for it, and must do without.
before = set(sys.modules)
from showbot_host.bundling import mpy
from showbot_host.checking.check import check
from showbot_host.hubs import HUBS
from showbot_host.programs import find_program
mpy.compile_module = lambda name, source, *options: b"code"
assert check(find_program("light_seeker"), HUBS["technic"]).bundle.blob.endswith(b"code")
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"""
    imported = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True, text=True).stdout
    assert set(imported.split()) <= {"showbot", "showbot_host", "showbot_programs"}


def test_the_command_overwrites_only_its_own_bundles(tmp_path):
    path = write(tmp_path, {"main": "print(1)", "helper": "mine = 1"})

    def run(source, name):
        return main(["bundle", str(source), "--hub", "move", "-o", str(tmp_path / name)])

    assert [run(path, name) for name in ("out.py", "out.py", "main.py", "helper.py", "my-robot.py")] == [0, 0, 1, 1, 1]
    assert run(tmp_path / "out.py", "out.py") == 1
    assert (path.read_text(), (tmp_path / "helper.py").read_text()) == ("print(1)", "mine = 1")
    assert run(write(tmp_path, {"main": "print(1.5)"}), "floats.py") == 1
    assert not (tmp_path / "floats.py").exists()


def test_the_library_is_a_second_file_where_one_would_leave_too_little_heap():
    follower, prime = find_program("line_follower"), HUBS["prime"]
    sizes = range(20_000, 40_000, 250)
    bundled = bundle(follower, prime)
    size_bytes = len(bundled.as_two_files("mine.py").blob)
    ram_bytes = next(size for size in sizes if fits_as_two_files(bundled, size_bytes, size))
    pasted = bundle(follower, replace(prime, ram_bytes=ram_bytes)).pasted("mine.py")
    assert pasted.fits
    assert list(pasted.texts) == ["mine.py", "mine_library.py"]


def fits_as_two_files(bundled, size_bytes, ram_bytes):
    program = copy(bundled.program)
    program.hub = replace(program.hub, ram_bytes=ram_bytes)
    return most_bytes(program, bundled.library, is_apart=True) >= size_bytes


def test_check_says_when_a_program_can_be_uploaded_but_not_pasted(tmp_path, capsys):
    seeker = find_program("light_seeker")
    sent = bundle(seeker, HUBS["move"]).sent
    padding = f"print('{'x' * (sent.most_bytes - len(sent.blob) - 20)}')\n"
    for program, is_said in (seeker, False), (write(tmp_path, {"main": seeker.read_text() + padding}), True):
        assert main(["check", str(program), "--hub", "move"]) == 0
        assert ("too large to paste" in capsys.readouterr().out) == is_said


def test_the_users_own_attributes_leave_the_library_flat(tmp_path):
    seeker = find_program("light_seeker")
    words = "base side motors mode inputs stops pair least most role unit near far reading source lesson tick name"
    own = "class Mine:\n    pass\nmine = Mine()\n" + "".join(f"mine.{word} = mine.{word}\n" for word in words.split())
    bundles = [bundle(path, HUBS["technic"]) for path in (seeker, write(tmp_path, {"main": seeker.read_text() + own}))]
    classes = [sum(text.startswith("class ") for text, _ in each.library.lines) for each in bundles]
    assert classes[0] == classes[1] <= 4
