"""Opens the window and runs it until it is closed."""

from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING

from shadowbox.play.options import LaunchOptions
from shadowbox.settings.preferences import Preferences
from shadowbox.ui.app import App
from shadowbox.ui.window import Window

if TYPE_CHECKING:
    from shadowbox.play.launcher import Launcher


def run_window(
    options: LaunchOptions, prefs: Preferences, make_launcher: Callable[[], "Launcher"]
) -> None:
    """`make_launcher` is called once, when it is first needed. The caller closes the launcher."""
    with closing(Window()) as window, closing(App(window, options, prefs, make_launcher)) as app:
        app.router.open()
        app.step()
        app.start_devices()
        while app.running:
            app.frame()
