"""Runs the menu and the playing commands, in a window or in a headless loop."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from shadowbox import clock
from shadowbox.commands.terminal import show_download, warn
from shadowbox.play.options import LaunchOptions
from shadowbox.play.update_waiter import UpdateWaiter
from shadowbox.settings.preferences import Preferences

if TYPE_CHECKING:
    from shadowbox.play.launcher import Launcher

_TICK_S = 1 / 60  # Updates come at least as often as they do in the window.


def play(options: LaunchOptions, prefs: Preferences, as_json: bool) -> None:
    with ExitStack() as stack:
        stack.callback(_finish_saving, prefs)

        def make_launcher() -> "Launcher":
            # These are imported late, so that the menu does not wait for them.
            from shadowbox.commands.event_log import EventLog
            from shadowbox.play.launcher import Launcher
            from shadowbox.play.local.camera_slots import CameraSlots

            slots = CameraSlots.real(
                prefs, options.split, show_download if options.headless else None
            )
            log = EventLog(as_json, as_text=options.headless)
            launcher = stack.enter_context(closing(Launcher(options, prefs, slots, log.report)))
            stack.callback(_finish_goodbyes, launcher)
            return launcher

        if options.headless:
            _play_to_the_end(make_launcher(), options)
        else:
            from shadowbox.ui.launch import run_window

            run_window(options, prefs, make_launcher)


def _play_to_the_end(launcher: "Launcher", options: LaunchOptions) -> None:
    assert options.mode
    launcher.start(options.mode, options.lineup)
    _update_until(launcher, lambda: launcher.done)
    launcher.leave()


def _finish_goodbyes(launcher: "Launcher") -> None:
    _update_until(launcher, lambda: not launcher.leaving)


def _finish_saving(prefs: Preferences) -> None:
    prefs.close()
    while notice := prefs.take_notice():  # There is no window left to show it in.
        warn(notice)


def _update_until(launcher: "Launcher", finished: Callable[[], bool]) -> None:
    with closing(UpdateWaiter()) as waiter:
        while not finished():
            waiter.wait(launcher.session, _TICK_S)
            launcher.update(clock.now())
            waiter.note_update(launcher.session)
