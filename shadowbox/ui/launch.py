"""Opens the window and runs it until it is closed."""

from contextlib import closing

from shadowbox.play.journal import Journal
from shadowbox.play.plan import Plan
from shadowbox.preferences import Preferences
from shadowbox.ui.app import App
from shadowbox.ui.window import Window


def run_window(plan: Plan, prefs: Preferences, journal: Journal) -> None:
    with closing(Window()) as window, closing(App(window, plan, prefs, journal)) as app:
        app.open()
        app.step()
        app.start_devices()
        while app.running:
            app.frame()
