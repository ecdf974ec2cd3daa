import json
from pathlib import Path

import pytest
from PIL import Image

from showbot_host.cli.main import main
from showbot_host.programs import ready_made


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_one_run_gives_a_report_a_picture_a_recording_and_a_lesson_that_runs_again(tmp_path, capsys):
    outputs = ["--picture", "run.png", "--record", "run.csv", "--save-lesson", "dark.json"]
    assert main(["sim", "light_seeker", "--json", *outputs]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["hub"], report["verdict"], report["room"]["success"]) == ("technic", "learnt", True)
    assert 0 <= report["headroom"] < 32767
    with Image.open("run.png") as picture:
        assert picture.width > 1000
    assert (tmp_path / "run.csv").read_text(encoding="utf-8").count("teaching") > 50
    assert main(["sim", "--lesson", "dark.json", "--unchecked"]) == 0
    assert report["lesson"]["lines"][0]["equation"] in capsys.readouterr().out


def test_a_lesson_finds_its_program_and_room_from_another_folder_and_is_taught_more(tmp_path, monkeypatch, capsys):
    (folder := tmp_path / "class").mkdir()
    (folder / "mine.py").write_text(ready_made()["light_seeker"].read_text())
    (folder / "hall.toml").write_text('version = 2\nlike = "dark-seeker"\nprogram = "mine.py"')

    def sim(*words):
        assert main(["sim", *words, "--hub", "Inventor", "--json", "--unchecked"]) == 0
        return json.loads(capsys.readouterr().out)

    sim("--scenario", "class/hall.toml", "--save-lesson", "class/first.json")
    monkeypatch.chdir(folder.rename(tmp_path / "moved"))
    report = sim("--lesson", "first.json", "--more")
    assert (report["program"], report["room"]["scenario"], report["room"]["success"]) == ("mine.py", "hall", True)
    assert "teaching" in [spell["mode"] for spell in report["modes"]]
    Path("hall.toml").unlink()
    assert "The lesson was taught in hall.toml, which cannot be found." in sim("--lesson", "first.json")["assumed"]


def test_a_picture_shows_the_floors_colours_and_the_report_what_was_assumed(tmp_path, capsys):
    (tmp_path / "arm.py").write_text(
        "from pybricks.parameters import Port\nfrom pybricks.pupdevices import Motor\n"
        "left, right, arm = Motor(Port.A), Motor(Port.B), Motor(Port.C)\narm.run_angle(500, 90)\n"
    )
    (tmp_path / "red.toml").write_text('version = 2\nroom = { size_mm = [900, 900], floor.color = "#e60000" }')
    assert main(["sim", "arm.py", "--scenario", "red.toml", "--picture", "arm.png"]) == 0
    text = capsys.readouterr().out
    assert "C: arm, a free motor" in text and "The program ended after" in text and "failure" not in text
    with Image.open("arm.png") as picture:
        assert picture.convert("RGB").histogram()[256] > 20_000  # Pixels with no green.


def test_an_overflow_in_the_robots_code_fails_the_run(tmp_path, capsys):
    (tmp_path / "mine.py").write_text("from showbot.sums import Sums\nprint('hi')\nSums(1, 1).add([40000], [1])\n")
    assert main(["sim", "mine.py"]) == 1
    output = capsys.readouterr().out
    assert "  hi\n" in output
    assert "reached 40000, which is outside 16 bits" in output


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "Name a program"),
        (["mine.py", "--more"], "--more needs a --lesson"),
        (["mine.py", "--hub", "move"], "mine.py:1"),
        (["light_seeker", "--record", "mine.py"], "already exists"),
        (["light_seeker", "--save-lesson", "mine.py"], "already exists"),
        (["light_seeker", "--picture", "mine.py"], "not a picture's name"),
        (["light_seeker", "--record", "a.png", "--picture", "a.png"], "same file"),
        (["light_seeker", "--record", "nowhere/a.csv"], "no folder"),
        (["light_seeker", "--scenario", "moon"], "no scenario moon"),
    ],
)
def test_a_mistake_gets_one_message_and_changes_no_file(tmp_path, capsys, words, message):
    (tmp_path / "mine.py").write_text("print(0.5)\n")
    assert main(["sim", *words]) == 1
    assert message in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["print(0.5)\n"]
