import json

import pytest
from PIL import Image

from showbot_host.cli.main import main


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
    assert (tmp_path / "run.csv").read_text(encoding="utf-8").count("teaching") > 100
    assert main(["sim", "light_seeker", "--lesson", "dark.json", "--unchecked"]) == 0
    assert report["lesson"]["lines"][0]["equation"] in capsys.readouterr().out


def test_an_overflow_in_the_robots_code_fails_the_run(tmp_path, capsys):
    (tmp_path / "mine.py").write_text("from showbot.sums import Sums\nprint('hi')\nSums(1, 1).add([40000], [1])\n")
    assert main(["sim", "mine.py"]) == 1
    output = capsys.readouterr().out
    assert "  hi\n" in output
    assert "reached 40000, which is outside 16 bits" in output


@pytest.mark.parametrize(
    ("words", "message"),
    [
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
