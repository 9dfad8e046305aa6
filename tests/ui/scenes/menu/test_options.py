import pytest


@pytest.mark.parametrize(
    ("label", "key"),
    [
        ("Volume", "volume"),
        ("Music", "music_volume"),
        ("Sound", "mute"),
        ("Shake and flashes", "effects"),
        ("Fullscreen", "fullscreen"),
        ("Default sensitivity", "sensitivity"),
        ("Decoy keys", "decoy_keys"),
    ],
)
def test_each_row_changes_its_setting(open_game, label, key):
    game = open_game()
    game.click("Options")
    before = getattr(game.prefs.settings, key)
    game.click(label, share=0.1)
    assert getattr(game.prefs.settings, key) != before
