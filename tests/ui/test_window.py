import pytest

from shadowbox.ui.window import first_size


@pytest.mark.parametrize("desktop", [(1366, 768), (1920, 1080), (3840, 2160)])
def test_the_first_window_fits_the_desktop(desktop):
    width, height = first_size(desktop)
    assert 960 <= width < desktop[0] and height <= desktop[1] - 100
