from types import SimpleNamespace

import pytest

from showbot_host.brains.guard import GuardedRobot
from showbot_host.hubs import HUBS


@pytest.fixture(scope="module", params=["move", "technic"])
def robot(request):
    """The arithmetic under the 16-bit guard. The Move Hub keeps its sums in lists."""
    guarded = GuardedRobot(HUBS[request.param])
    return SimpleNamespace(
        wide=guarded.module("showbot.wide"),
        Sums=guarded.module("showbot.sums").Sums,
        fit=guarded.module("showbot.fit").fit,
    )
