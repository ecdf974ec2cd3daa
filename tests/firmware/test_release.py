import io
import json
import random
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from showbot_host import pinned_packages
from showbot_host.errors import UserError
from showbot_host.firmware import release
from showbot_host.firmware.emulator import Emulator
from showbot_host.hubs import HUBS

MOVE = HUBS["move"]


def release_zip(image=b"image", device_id=0x40):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("firmware-base.bin", image)
        archive.writestr("firmware.metadata.json", json.dumps({"device-id": device_id}))
    return buffer.getvalue()


@pytest.fixture
def named(tmp_path):
    def save(content):
        (tmp_path / "firmware.zip").write_bytes(content)
        return tmp_path / "firmware.zip"

    return save


@pytest.fixture
def fake_npm(monkeypatch, tmp_path):
    """Gives an empty cache, and an npm that packs the given bytes, or fails on None. Returns its calls."""

    def install(content):
        def pack(command, cwd, **_):
            calls.append(command)
            if content is None:
                raise subprocess.CalledProcessError(1, command)
            Path(cwd, "package.tgz").write_bytes(content)

        calls = []
        monkeypatch.setattr(pinned_packages.platformdirs, "user_cache_path", lambda _: tmp_path)
        monkeypatch.setattr(shutil, "which", lambda _: "npm")
        monkeypatch.setattr(subprocess, "run", pack)
        return calls

    return install


def test_a_named_zip_runs(firmware, named):
    path = named(release_zip(release.firmware_image(MOVE)))
    assert Emulator("move", firmware_zip=path).run("print(6 * 7)").output == "42\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a Pybricks firmware zip"),
        (release_zip()[:-30], "not a Pybricks firmware zip"),
        (b"PK\5\6" + bytes(18), "not a Pybricks firmware zip"),
        (release_zip(device_id=0x80), "for the Technic Hub, not the BOOST Move Hub"),
        (release_zip(device_id=0x99), "for another hub"),
        (release_zip(bytes(200_000)), "for another hub"),
    ],
    ids=["empty file", "cut short", "empty zip", "technic", "unknown", "too large"],
)
def test_a_wrong_zip_gets_its_cause_and_the_cure(named, content, cause):
    with pytest.raises(UserError, match=f"{cause}.*Name pybricks-movehub"):
        release.firmware_image(MOVE, named(content))


def test_damage_anywhere_in_a_zip_is_refused_or_harmless(named):
    good = release_zip()
    for index in range(len(good)):
        try:
            image = release.firmware_image(MOVE, named(good[:index] + bytes([good[index] ^ 0x55]) + good[index + 1 :]))
        except UserError:
            continue
        assert image == b"image"


def test_a_missing_zip_is_named(tmp_path):
    with pytest.raises(UserError, match=r"absent\.zip cannot be read"):
        release.firmware_image(MOVE, tmp_path / "absent.zip")


@pytest.mark.parametrize("image", [b"", bytes(1000), random.Random(1).randbytes(1000)], ids=["empty", "zeros", "noise"])
def test_an_image_that_does_not_boot_names_the_release_that_does(named, image):
    with pytest.raises(UserError, match=r"Use Pybricks v4\.0\.1"):
        Emulator("move", firmware_zip=named(release_zip(image)))


def test_other_hubs_are_refused():
    with pytest.raises(UserError, match="--hub move, city, technic, essential or prime"):
        release.firmware_image(HUBS["ev3"])


def test_the_package_is_fetched_once_and_again_if_the_cache_is_damaged(firmware, fake_npm, tmp_path):
    image = release.firmware_image(MOVE)
    calls = fake_npm(pinned_packages.fetch(release.RELEASE.npm_package, release.RELEASE.sha256).read_bytes())
    assert release.firmware_image(MOVE) == release.firmware_image(MOVE) == image
    (cached,) = tmp_path.iterdir()
    assert len(calls) == 1
    cached.write_bytes(b"damaged")
    assert release.firmware_image(MOVE) == image


@pytest.mark.parametrize(("content", "cause"), [(None, "failed"), (b"other", "expected hash")])
def test_a_failed_fetch_says_how_to_get_the_firmware_and_caches_nothing(fake_npm, tmp_path, content, cause):
    fake_npm(content)
    with pytest.raises(UserError, match=f"{cause}.*download pybricks-movehub"):
        release.firmware_image(MOVE)
    assert not list(tmp_path.iterdir())


def test_without_npm_the_message_says_how_to_get_the_firmware(fake_npm, monkeypatch):
    fake_npm(None)
    monkeypatch.setattr(shutil, "which", lambda _: None)
    with pytest.raises(UserError, match=r"Install Node\.js, or download"):
        release.firmware_image(MOVE)


WITHOUT_UNICORN = """
import importlib, pkgutil, sys
sys.modules["unicorn"] = None
import showbot_host.cli
for command in pkgutil.iter_modules(showbot_host.cli.__path__, "showbot_host.cli."):
    importlib.import_module(command.name)
sys.exit(showbot_host.cli.main.main(["sim", "light_seeker", "--firmware"]))
"""


def test_only_the_firmware_option_needs_unicorn_and_it_says_so():
    run = subprocess.run([sys.executable, "-c", WITHOUT_UNICORN], capture_output=True, text=True)
    assert run.returncode == 1 and run.stderr.startswith("showbot: --firmware needs the unicorn emulator")
