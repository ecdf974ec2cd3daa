"""The wheel holds all that the commands need when there is no checkout, and they cope with any computer."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from showbot_host.cli.main import COMMANDS, main

ROOT = Path(__file__).parents[1]
SOURCES = ("robot", "host", "programs")


def test_the_demo_and_a_bundle_work_from_the_wheel(tmp_path):
    project, installed = tmp_path / "project", tmp_path / "installed"
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, project / folder, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, project)
    sources = [path.name for folder in SOURCES for path in (project / folder).rglob("*") if path.is_file()]
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=project, check=True, capture_output=True)
    with zipfile.ZipFile(next(project.glob("dist/*.whl"))) as wheel:
        wheel.extractall(installed)
        assert sorted(Path(name).name for name in wheel.namelist() if ".dist-info" not in name) == sorted(sources)

    commands = (
        "from showbot_host.cli.main import main\n"
        "from showbot_host.programs import PROGRAMS_FOLDER, ROBOT_FOLDER\n"
        "assert PROGRAMS_FOLDER.parent.name == ROBOT_FOLDER.parent.name == 'installed'\n"
        "assert main(['demo']) == main(['bundle', 'light_seeker', '--hub', 'move', '-o', 'robot.py']) == 0\n"
    )
    environment = os.environ | {"PYTHONPATH": str(installed)}
    subprocess.run([sys.executable, "-c", commands], cwd=tmp_path, env=environment, check=True, capture_output=True)
    assert (tmp_path / "showbot-demo.png").exists()
    assert (tmp_path / "robot.py").exists()


def showbot(folder, *words, **environment):
    """As on Windows on Arm, where unicorn is not installed."""
    start = "import sys; sys.modules['unicorn'] = None; from showbot_host.cli.main import main; sys.exit(main())"
    command = [sys.executable, "-c", start, *words]
    return subprocess.run(command, cwd=folder, env=os.environ | environment, capture_output=True, text=True)


def test_only_the_firmware_needs_unicorn(tmp_path):
    every_command = "; ".join(f"import showbot_host.cli.{name}" for name in COMMANDS)
    subprocess.run([sys.executable, "-c", f"import sys; sys.modules['unicorn'] = None; {every_command}"], check=True)
    assert showbot(tmp_path, "check", "light_seeker", "--hub", "move").returncode == 0
    refusal = showbot(tmp_path, "sim", "light_seeker", "--hub", "technic", "--firmware")
    assert refusal.returncode == 1 and refusal.stderr.startswith("showbot: ") and "unicorn" in refusal.stderr


def test_output_can_be_redirected_in_any_encoding(tmp_path):
    (tmp_path / "table.csv").write_text("x,温度\n1,2\n2,4\n3,7\n", encoding="utf-8")
    run = showbot(tmp_path, "fit", "table.csv", PYTHONIOENCODING="ascii")
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.startswith("\\u6e29\\u5ea6 = ") and "R^2: " in run.stdout


def test_a_redirected_report_spells_out_the_signs_that_its_encoding_lacks(tmp_path):
    run = showbot(tmp_path, "sim", "light_seeker", "--seconds", "1", PYTHONIOENCODING="ascii")
    assert "slope = (n * sum LM - sum L * sum M) / spread" in run.stdout and "?" not in run.stdout


@pytest.mark.parametrize(
    "words", [("export", "deep.json", "-o", "out.py"), ("sim", "light_seeker", "--scenario", "deep.toml")]
)
def test_a_deeply_nested_file_gets_one_message(tmp_path, monkeypatch, capsys, words):
    monkeypatch.chdir(tmp_path)
    nest = "[" * 20_000 + "]" * 20_000
    Path("deep.json").write_text(f'{{"about": {nest}}}')
    Path("deep.toml").write_text(f"walls = {nest}")
    assert main(words) == 1
    assert capsys.readouterr().err.startswith("showbot: ")
