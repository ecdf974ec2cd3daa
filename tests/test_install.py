"""The wheel holds all that the commands need when there is no checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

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
