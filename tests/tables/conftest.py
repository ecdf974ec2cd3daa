import json

import pytest

from showbot_host.cli.main import main


class FitCommand:
    """`showbot fit` on a file with the given contents."""

    def __init__(self, folder, capsys):
        self.path = folder / "table.csv"
        self._capsys = capsys

    def _run(self, contents, words):
        self.path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        status = main(["fit", str(self.path), *map(str, words)])
        return status, *self._capsys.readouterr()

    def text(self, contents, *words):
        status, output, errors = self._run(contents, words)
        assert (status, errors) == (0, "")
        return output

    def all(self, contents, *words):
        return json.loads(self.text(contents, *words, "--json"), parse_constant=pytest.fail)["fits"]

    def one(self, contents, *words):
        (fit,) = self.all(contents, *words)
        return fit

    def refusal(self, contents, *words):
        status, output, errors = self._run(contents, words)
        assert (status, output) == (1, "")
        return errors

    @staticmethod
    def csv(**columns):
        rows = [columns, *zip(*columns.values(), strict=True)]
        return "".join(",".join(map(str, row)) + "\n" for row in rows)


@pytest.fixture
def fit(tmp_path, capsys):
    return FitCommand(tmp_path, capsys)
