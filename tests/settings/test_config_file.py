import re
import tomllib
from dataclasses import asdict, replace

import pytest

from shadowbox.errors import UsageError
from shadowbox.game.rules import RuleSet
from shadowbox.settings.config_file import load_settings
from shadowbox.settings.schema import KINDS, Settings
from tests.support.shared import ROOT

PLAIN = '# Zoë\'s\nname = "Zoë"\nrules = "memory"\nwins = 3\nmute = true\n'
MEANT = replace(Settings(), name="Zoë", rules=RuleSet.MEMORY, wins=3, mute=True)


@pytest.fixture
def load(tmp_path):
    def write_and_load(content):
        path = tmp_path / "config.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_settings(path)

    return write_and_load


def test_the_shipped_file_and_the_manual_list_every_setting_at_its_default():
    assert tomllib.loads((ROOT / "config.toml").read_text("utf-8")) == asdict(Settings())
    assert load_settings() == Settings()
    manual = (ROOT / "docs" / "settings.md").read_text("utf-8")
    assert [key for key in KINDS if f"`{key}`" not in manual] == []


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_however_it_was_saved(load, encoding, newline):
    assert load(PLAIN.replace("\n", newline).encode(encoding)) == MEANT


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"memory"', '" Memory "'),
        ('"memory"', "memory  # my favourite"),
        ('"memory"', "\u201cmemory\u201d"),
        ("3", '"3"'),
        ("3", "3.0"),
        ("3", "03"),
        ("true", "True"),
        ("true", '"yes"'),
        ("wins =", "\t Wins\u00a0="),
        ("wins = 3", "wins = 3\nwins = 3"),
    ],
)
def test_however_it_was_typed(load, old, new):
    assert load(PLAIN.replace(old, new)) == MEANT


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("wins = 0", "wins = 0 is not allowed. Use a whole number from 1 to 99"),
        ("wins = 2.5", "whole number"),
        ("wins = true", "whole number"),
        ("wins =", "whole number"),
        ('rules = "clasic"', 'Use "classic" or "memory"'),
        ("look_seconds = 1,5", "with a dot for decimals"),
        ("look_seconds = nan", "from 0.1 to 600"),
        ("look_secs = 5", "Did you mean 'look_seconds'?"),
        ("volume = 10", "already set on line 1"),
        ("[game]", "no sections"),
        ("hello", "key = value"),
        ('model = "C:\\new\\face.task"', "'single quotes'"),
        ('camera = "C:\\Users\\a.mp4"', "'single quotes'"),
        ('name = "Zo\udceb"', "Save the file as UTF-8"),
        ('name = ["A", "B"]', "1 to 24 characters"),
        ('bind = "wifi"', "an IPv4 address"),
        ("\x1b[2Jx = 1", "there is no setting '[2Jx'"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(load, line, words):
    with pytest.raises(UsageError, match=r"config\.toml, line 2: .*" + re.escape(words)):
        load(f"volume = 50\n{line}\n".encode("utf-8", "surrogateescape"))


def test_files_are_found_from_the_configs_folder(load, tmp_path):
    settings = load('camera = "clip.mp4"\ncamera_two = 2\nmodel = "m.task"')
    assert (settings.cameras, settings.model) == (
        (str(tmp_path / "clip.mp4"), "2"),
        str(tmp_path / "m.task"),
    )
