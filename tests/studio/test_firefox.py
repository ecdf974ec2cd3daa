"""The built site in Firefox, with storage that works, is blocked or is full."""

import os
from contextlib import contextmanager

import pytest
from matplotlib.image import imsave

from tests.studio.firefox import FIREFOX, firefox
from tests.studio.page import printed_by_show_me, wrapped

pytestmark = pytest.mark.slow
_ARROW_DOWN, _END = "\ue015", "\ue010"
_FILL_STORAGE = """await (async () => {
    const cache = await caches.open("others");
    for (let size = 65536, number = 0; size >= 256; number++) {
        const noise = crypto.getRandomValues(new Uint8Array(size));
        await cache.put(`/${number}`, new Response(noise)).catch(() => (size /= 4));
    }
})()"""


@pytest.fixture
def open_site(site, tmp_path):
    if not FIREFOX:
        reason = "These tests need Firefox on the PATH. On Debian: apt-get install firefox-esr"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)

    @contextmanager
    def opened(preferences):
        with firefox(tmp_path / "profile", preferences) as tab:
            tab.open(site)
            yield tab
            assert tab.errors == []

    return opened


def teach(tab):
    tab.until("state.hub.mode === 'idle' && !state.task && camera.corner")
    tab.click("#teach")
    tab.until("state.hub.mode === 'teaching' && !state.task")
    tab.drag(tab.read("state.robot.at_mm"), (1700, 700))
    tab.until("state.coach.hint.includes('learnt to stop here')")
    tab.click("#go")
    tab.until("state.hub.mode === 'running' && state.panels.is_final")


def test_a_pupil_teaches_comes_back_and_pastes_a_terminals_wrapped_and_cut_text(open_site, site):
    printed, taught = printed_by_show_me()
    with open_site({}) as tab:
        teach(tab)
        tab.until("state.coach.is_success")
        assert "You did it" in tab.text("#coach") and tab.read("state.robot.at_mm[0]") > 1100
        words = tab.text("#words")
        tab.read("document.getElementById('sources').focus()")
        tab.keys(_ARROW_DOWN)
        tab.open(f"{site}index.html")
        tab.until("state.panels?.is_final")
        assert tab.text("#words") == words and "stops when light is under" in words
        tab.paste(wrapped(printed, 40))
        tab.until("state.source.kind === 'replay' && state.panels?.is_final && state.panels.pairs[0].sums.length")
        assert taught["pairs"][0]["sums"][4]["text"] in tab.text("#sums") and "cut" not in tab.text("#notice")
        tab.paste(printed[: len(printed) // 3])
        tab.until("document.getElementById('notice').innerText.includes('ends before the whole lesson')")


def test_a_run_is_dragged_over_a_mat_changed_saved_and_kept(open_site, site, tmp_path):
    imsave(mat := tmp_path / "mat.png", [[(1.0, 0, 0)] * 40] * 20)
    with open_site({"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}) as tab:
        tab.choose_file("#file", mat)
        tab.until("state.mat && state.source.is_table && !state.task")
        tab.type_in("#mat-width", "1000")
        tab.until("state.source.mat_mm[1] === 500 && !state.task")
        tab.click("#teach")
        tab.until("state.hub.mode === 'teaching' && !state.task")
        tab.drag(tab.read("state.robot.at_mm"), (700, 200))
        tab.read("document.querySelector('#sliders input').focus()")
        tab.keys(_END)
        tab.until("state.coach.hint.startsWith('It has 2 steps so far')")
        tab.click("#go")
        tab.until("state.coach.is_success")
        assert "It drove the whole route" in tab.text("#coach") and abs(tab.read("state.robot.at_mm[0]") - 700) < 25
        tab.click("summary")
        tab.type_in("#route-steps input", "300")
        tab.until("state.panels?.steps?.[0]?.words === 'Drive 300 mm forward.'")
        tab.open(f"{site}index.html")
        tab.until("state.mat && state.panels?.is_final")
        assert "Drive 300 mm forward." in tab.text("#route") and "Move arm" in tab.text("#route")
        tab.click("[data-opens=save]")
        tab.click("[data-saves=program]")
        tab.until("notice.innerText.includes('Saved a program')")
        program = tmp_path / "showbot_taught_prime.py"
        tab.wait_for(lambda: program.exists() and "base.straight(300)" in program.read_text())


@pytest.mark.parametrize(
    "preferences",
    [{"network.cookie.cookieBehavior": 2}, {"dom.quotaManager.temporaryStorage.fixedLimit": 1024}],
    ids=["blocked", "full"],
)
def test_without_storage_it_says_so_and_keeps_the_work_until_the_tab_closes(open_site, preferences):
    with open_site(preferences) as tab:
        if "dom.quotaManager.temporaryStorage.fixedLimit" in preferences:
            tab.read(_FILL_STORAGE)
        said = "new MutationObserver(() => (window.said += notice.innerText)).observe(notice, {attributes: true})"
        tab.read(f"(window.said = notice.innerText, {said})")
        teach(tab)
        tab.until("said.includes('will not keep your work')")
        assert "Use Save" in tab.read("said")
        words = tab.text("#words")
        tab.read("location.hash = 'bounce'")
        tab.until("state.source.name === 'bounce'")
        tab.read("history.back()")
        tab.until("state.source.name === 'dark-seeker' && state.panels?.is_final")
        assert tab.text("#words") == words
