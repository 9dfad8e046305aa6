import pygame
import pytest

from shadowbox.ui.draw.fonts import lettering, pieces, runs


@pytest.mark.parametrize("name", ["Ёжик", "Άνεμος", "نسيم", "רוח", "Nguyễn"])
def test_names_in_other_scripts_get_real_letters(window, name):
    font, text = lettering(name, 40, display=True)
    drawn = {
        pygame.image.tobytes(font.render(c, True, "white"), "RGBA") for c in {*text, "\U0010fffd"}
    }
    assert len(drawn) == len(set(text)) + 1


def test_a_right_to_left_name_does_not_turn_its_sentence_round():
    assert runs("Nothing from نسيم الصباح. Wait") == ["Nothing from ", "نسيم الصباح", ". Wait"]


@pytest.mark.parametrize("name", ["José", "Jose\u0301", "Łukasz", "Søren", "Dvořák", "Straße"])
def test_accented_latin_keeps_the_display_lettering(window, name):
    (whole,) = pieces(name, display=True)
    assert lettering(whole, 40, display=True)[0] is lettering("Jo", 40, display=True)[0]


def test_only_the_unusual_letters_change_font(window):
    assert pieces("Ana ★ wins", display=True) == ["Ana ", "★", " wins"]
    assert pieces("Ёжик wins", display=True) == ["Ёжик", " wins"]
