"""Remembers which hub `check` accepted a program for, since checking takes longer than a simulation does."""

from collections.abc import Sequence
from pathlib import Path

from showbot_host.bundling.bundle import refusing_deep_nesting
from showbot_host.cache import recall, remember
from showbot_host.checking.check import runnable_bundle
from showbot_host.hubs import Hub
from showbot_host.programs import read_source
from showbot_host.standin.program_facts import files_of
from showbot_host.standin.rehearsal import rehearse


def runnable_hub(program: Path, hubs: Sequence[Hub]) -> Hub:
    """That of `runnable_bundle`. A refusal is never remembered."""
    with refusing_deep_nesting(program):
        key = _key(program, hubs)
    if (place := recall("accepted", key)) is None:
        place = hubs.index(runnable_bundle(program, hubs)[0])
        if key == _key(program, hubs):  # It may have been edited meanwhile.
            remember("accepted", key, place)
    return hubs[int(place)]


def _key(program: Path, hubs: Sequence[Hub]) -> object:
    """All that the verdict depends on."""
    written = [(path, read_source(path)) for path in files_of(program)]
    return hubs, written, rehearse(program, hubs[0]).sources  # These include any that it imports by a computed name.
