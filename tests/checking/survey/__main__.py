"""Writes hub_offers.toml: `python -m tests.checking.survey CHECKOUT`, given a clone of pybricks-micropython.

An emulated hub's firmware is asked directly, and the C source adds what other releases changed. The other hubs get
their Pybricks modules from the source under their build settings, and their standard ones from the Technic Hub.
"""

import sys
from collections import defaultdict

from showbot_host.firmware.release import BOARDS, RELEASE
from showbot_host.hub_python import OFFERS_FILE, RELEASES
from showbot_host.hubs import HUBS
from tests.checking.survey.from_firmware import survey_firmware
from tests.checking.survey.from_source import survey_source

EMULATED = RELEASE.version.removeprefix("v")
_HEADER = """\
# What each hub's firmware offers. Written by tests/checking/survey: do not edit.
# A table lists the attributes of one thing, by the hubs that have them, in every release or in those after the colon.
"""


def survey(checkout):
    """The paths of each hub and release."""
    releases = sorted({*RELEASES.values(), EMULATED})
    builds = [(hub, release) for hub in HUBS for release in releases if hub != "ev3" or release >= "4"]
    source = {(hub, release): survey_source(checkout, release, HUBS[hub]) for hub, release in builds}
    firmware = {hub: survey_firmware(hub, set().union(*source.values())) for hub in BOARDS}
    standard = {path for path in firmware["technic"] if not path.startswith("pybricks")}
    return {
        (hub, release): source[hub, release] | (firmware.get(hub, standard) - source[hub, EMULATED])
        for hub, release in builds
    }


def as_toml(offers):
    def label(path):
        words = []
        for hub in HUBS:
            every = [release for name, release in offers if name == hub]
            if having := [release for release in every if path in offers[hub, release]]:
                words.append(hub if having == every else f"{hub}:{','.join(having)}")
        return " ".join(words)

    tables = defaultdict(lambda: defaultdict(list))
    for path in sorted(set().union(*offers.values())):
        owner, _, word = path.rpartition(".")
        owner, word = ("modules", path) if owner in ("", "pybricks") and word != "version" else (owner, word)
        tables[owner][label(path)].append(word)
    return _HEADER + "".join(
        f'\n["{owner}"]\n' + "".join(f'"{hubs}" = "{" ".join(words)}"\n' for hubs, words in rows.items())
        for owner, rows in sorted(tables.items())
    )


if __name__ == "__main__":
    OFFERS_FILE.write_text(as_toml(survey(sys.argv[1])), encoding="utf-8")
