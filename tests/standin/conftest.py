import functools

import pytest

from tests.standin.bench import run_on_bench


@pytest.fixture
def run(tmp_path):
    return functools.partial(run_on_bench, tmp_path)
