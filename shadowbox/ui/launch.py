"""Opens the window and runs it until it is closed."""

from contextlib import closing

from shadowbox.play.journal import Journal
from shadowbox.play.options import LaunchOptions
from shadowbox.settings.preferences import Preferences
from shadowbox.ui.app import App
from shadowbox.ui.window import Window


def run_window(plan: LaunchOptions, prefs: Preferences, journal: Journal) -> None:
    with closing(Window()) as window, closing(App(window, plan, prefs, journal)) as app:
        app.open()
        app.step()
        app.start_devices()
        while app.running:
            app.frame()
