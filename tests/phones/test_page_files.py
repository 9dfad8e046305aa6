import re

from fontTools.ttLib import TTFont

from shadowbox.files import ASSETS
from shadowbox.phones.routes import PAGE
from shadowbox.ui.draw import theme


def test_the_page_and_its_lettering_are_under_150_kb():
    paths = *PAGE.iterdir(), ASSETS / "art/display.ttf"
    assert sum(path.stat().st_size for path in paths) < 150_000


def test_the_lettering_draws_a_small_letter_as_its_full_size_capital():
    with TTFont(ASSETS / "art/display.ttf") as font:
        glyphs = font.getBestCmap()
    assert [glyphs[ord(c)] for c in "azé"] == [glyphs[ord(c)] for c in "AZÉ"]


def test_the_page_has_the_games_colours():
    style = (PAGE / "style.css").read_text(encoding="utf-8")
    colours = re.findall(r"--(\w+): #(\w{6});", style)
    found = [(name, tuple(bytes.fromhex(digits))) for name, digits in colours]
    names = "ink", "night", "panel", "edge", "muted", "cream", "gold", "green", "alarm"
    expected = [(name, getattr(theme, name.upper())) for name in names]
    assert found == expected + [("seat", colour) for colour in theme.PLAYER]
