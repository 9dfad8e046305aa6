import io
import sys

import pytest

from bundle import start


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stderr", "arguments", "unread"),
    [
        (None, [], True),
        (None, ["host"], True),
        (io.StringIO(), [], True),
        (io.StringIO(), ["practice", "--headless", "--json"], False),
        (Terminal(), [], False),
    ],
)
def test_only_a_start_without_a_reader_gives_up_its_streams(stderr, arguments, unread):
    assert start.has_no_terminal(stderr, arguments) is unread


@pytest.fixture
def run(tmp_path, monkeypatch):
    """The exit code of `main`, and the messages shown."""
    shown, log = [], tmp_path / "log"
    monkeypatch.setattr(start, "show", lambda *message: shown.append(message))

    def run(main, *arguments):
        with log.open("w", 1) as stream, monkeypatch.context() as patch:
            patch.setattr(sys, "stderr", stream)
            return start.run_and_show(main, log, list(arguments)), shown

    return run


def saying(text, code):
    def main():
        print(text, file=sys.stderr)
        return code

    return main


def test_an_error_is_shown(run):
    assert run(saying("Bad port.", 2)) == (2, [("Bad port.", True)])


def test_a_report_is_shown(run):
    assert run(saying("All well.", 0), "doctor") == (0, [("All well.", False)])


@pytest.mark.parametrize(("code", "arguments"), [(0, []), (130, []), (1, ["join", "--headless"])])
def test_nothing_waits_for_a_click_after_a_normal_end_or_a_headless_run(run, code, arguments):
    assert run(saying("Noise.", code), *arguments) == (code, [])


def test_a_crash_is_shown(run):
    code, [(text, failed)] = run(lambda: 1 / 0)
    assert (code, failed) == (1, True)
    assert "ZeroDivisionError" in text


def test_a_long_log_is_cut_to_its_end_and_named(run, tmp_path):
    _, [(text, _)] = run(saying("noise\n" * 500 + "The cause.", 1))
    assert len(text.splitlines()) < 25
    assert text.endswith(f"The cause.\n\nThe rest is in {tmp_path / 'log'}")
