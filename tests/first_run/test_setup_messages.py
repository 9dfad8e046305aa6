"""Set-up names the real cause, and its messages stay where they can be read."""

import io
import os
import sys

import pytest

from shadowbox.first_run import bootstrap, console
from shadowbox.first_run.setup_log import SetupLog, explain

PIP_GIVES_UP = "\nERROR: No matching distribution found for uv"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("[Errno -3] Temporary failure in name resolution", "internet"),
        ("[SSL: CERTIFICATE_VERIFY_FAILED]", "certificate"),
        ("ProxyError('Cannot connect to proxy.', NewConnectionError())", "HTTPS_PROXY"),
        ("[WinError 5] Access is denied", "Close other copies"),
        ("not created successfully because ensurepip is not", "python3-venv"),
        ("", "no build"),
    ],
)
def test_each_cause_has_its_own_fix(line, words):
    message = explain(line + PIP_GIVES_UP)
    assert words in message
    assert line in message
    assert ("internet" in message) == (words == "internet")


def test_an_unknown_failure_is_quoted_and_logged_with_no_file_descriptor(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stderr", shell := io.StringIO())
    path = tmp_path / "setup.log"
    with path.open("w", encoding="utf-8") as file:
        log = SetupLog(file)
        assert log.run(sys.executable, "-c", "print('caf\\xe9')", show=True)
        assert not log.run(sys.executable, "-c", "raise ValueError('odd')")
        message = str(log.failure("It failed."))
    assert shell.getvalue() == "café\n"
    assert "ValueError: odd" in message
    assert str(path) in message
    assert "internet" not in message
    assert "Traceback" in path.read_text("utf-8")


def test_the_games_output_reaches_a_shell_with_no_file_descriptor(monkeypatch):
    monkeypatch.setattr(sys, "stderr", shell := io.StringIO())
    monkeypatch.setattr(sys, "stdout", shell)
    game = "import sys; print('out'); sys.exit('err')"
    assert console.run([sys.executable, "-c", game], dict(os.environ)) == 1
    assert shell.getvalue() == "out\nerr\n"


@pytest.mark.parametrize("code", [0, 3])
def test_a_double_click_waits_only_if_the_game_fails(code, tmp_path, monkeypatch):
    game, waits = tmp_path / "main.py", []
    game.write_text(f"import os; os._exit({code})")
    monkeypatch.setattr("builtins.input", lambda: waits.append(True))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    with pytest.raises(SystemExit) as end:
        bootstrap._keep_console_open(str(game), always=False)
    assert (end.value.code, bool(waits)) == (code, code != 0)


def test_the_reason_under_an_error_from_uv_is_the_line_quoted():
    assert "bad archive" in explain("error: Failed to install\n  cause: bad archive\nhint: retry")
