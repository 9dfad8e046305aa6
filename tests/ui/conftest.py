from contextlib import ExitStack, closing

import pygame
import pytest

from shadowbox.ui.window import Window
from tests.support.window import Cabinet


@pytest.fixture
def window():
    with closing(Window((1280, 720))) as window:
        pygame.event.clear()
        yield window


@pytest.fixture
def cabinet(window, clock):
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(closing(Cabinet(window, clock, **options)))
