import json

import pytest

from shadowbox import cli


@pytest.fixture
def play(capsys):
    """play(*arguments) runs the game in this process, and returns its JSON events."""

    def run(*arguments):
        code = cli.main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        assert (code, printed.err) == (0, "")
        return [json.loads(line) for line in printed.out.splitlines()]

    return run
