"""The base of every scene, and the navigation object that each one is given.

The open scenes form a stack. The router chooses its base from the launcher's stage, so a scene
moves the game on with `enter` or `leave`, and never names the next base. Anything else, such as
Options or a question, is opened over the base with `open` and closed with `back`.

A scene lists its widgets afresh each frame, and one of them has the focus.
"""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Concatenate, ParamSpec

from shadowbox.errors import ShadowboxError
from shadowbox.game.events import Event
from shadowbox.game.rules import Direction
from shadowbox.play.options import LaunchOptions, Lineup, Mode
from shadowbox.ui.context import Context
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.shapes import VECTORS
from shadowbox.ui.input.intents import Action, Intent
from shadowbox.ui.join_requests import JoinRequests
from shadowbox.ui.widgets import TextField, Widget

if TYPE_CHECKING:
    from shadowbox.play.launcher import Launcher
    from shadowbox.play.local.session import Session
    from shadowbox.play.stages import RunningRoom
    from shadowbox.ui.ring.match_media import MatchMedia

_P = ParamSpec("_P")


class Navigation:
    """The launcher and the media are made on first use, so that the menu does not wait for them."""

    def __init__(
        self,
        context: Context,
        options: LaunchOptions,
        make_launcher: Callable[[], "Launcher"],
        quit: Callable[[], None],
    ) -> None:
        self.context, self.options, self.quit = context, options, quit
        self.scenes: list[Scene] = []
        self.requests = JoinRequests(context)
        self.launched = False
        self._make_launcher = make_launcher

    @cached_property
    def launcher(self) -> "Launcher":
        self.launched = True
        return self._make_launcher()

    @cached_property
    def media(self) -> "MatchMedia":
        from shadowbox.ui.ring.match_media import MatchMedia

        return MatchMedia(self.context)

    @property
    def session(self) -> "Session":
        assert self.launcher.session, "Only a room's scenes have a session."
        return self.launcher.session

    @property
    def own_room(self) -> "RunningRoom | None":
        from shadowbox.play.stages import RunningRoom

        return self.launcher.stage if isinstance(self.launcher.stage, RunningRoom) else None

    @property
    def top(self) -> "Scene":
        return self.scenes[-1]

    def open(
        self,
        scene: Callable[Concatenate["Navigation", _P], "Scene"],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> None:
        self.scenes.append(scene(self, *args, **kwargs))

    def back(self) -> None:
        """Close the top scene, or go to the menu if it is the base."""
        if len(self.scenes) > 1:
            self.scenes.pop().leave()
        else:
            self.leave()

    def close_all(self) -> None:
        while self.scenes:
            self.scenes.pop().leave()

    def start(self, mode: Mode, lineup: Lineup | None = None) -> None:
        self.launcher.start(mode, lineup)
        if not self.launcher.slots.all:  # A machine that only watches has nothing to set up.
            self.enter()

    def skip_setup_without_cameras(self) -> None:
        if all(slot.by_keys for slot in self.launcher.slots.all):
            self.enter()

    def enter(self) -> None:
        """Open the room, or look for one to join."""
        try:
            self.launcher.enter()
        except ShadowboxError as error:
            self.context.notify(str(error))
            self.leave()

    def leave(self) -> None:
        """Go to the menu."""
        self.launcher.leave()
        self.context.pictures.forget()
        self.media.forget()


class Scene:
    fps = 30
    overlay = False  # An overlay is drawn on top of the scene beneath it.
    opaque = False  # An opaque scene draws its own backdrop.
    live = False  # A scene of live play closes whatever is open when it starts and when it ends.
    shows_result = False  # With --autoplay, the game quits once such a scene has been seen.
    loops: tuple[str, ...] = ()  # A base scene may choose the music, in place of the match.
    focus = ""

    def __init__(self, nav: Navigation) -> None:
        self.nav, self.context = nav, nav.context
        self.opened_at = nav.context.now

    @property
    def age_s(self) -> float:
        return self.context.now - self.opened_at

    @property
    def notice(self) -> str:
        """Words to show above the scene for as long as they are true."""
        return ""

    @property
    def typing(self) -> bool:
        return isinstance(self._focused(self.widgets()), TextField)

    def widgets(self) -> list[Widget]:
        return []

    def update(self) -> None:
        """The app calls this on every pass of its loop while this is the top scene."""

    def note(self, event: Event) -> None:
        """React to an event in the match."""

    def paint(self, canvas: Canvas) -> None:
        """Draw everything except the widgets."""

    def back(self) -> None:
        self.nav.back()

    def leave(self) -> None:
        """Release whatever the scene holds, because it is being removed."""

    def draw(self, canvas: Canvas, on_top: bool) -> None:
        self.paint(canvas)
        widgets = self.widgets()
        focused = self._focused(widgets) if on_top else None
        for widget in widgets:
            widget.draw(canvas, widget is focused)

    def handle(self, intent: Intent) -> bool:
        """Act on the intent, and return whether it was used."""
        widgets = self.widgets()
        focused = self._focused(widgets)
        if intent.action in (Action.HOVER, Action.CLICK):
            under = [w for w in widgets if w.enabled and w.box.collidepoint(intent.at)]
            # A nudged mouse must not take the keyboard away from someone who is typing.
            if not under or (intent.action is Action.HOVER and isinstance(focused, TextField)):
                return False
            focused = under[0]
            self._move_focus(focused)
        if focused and focused.enabled and focused.handle(intent):
            if not isinstance(focused, TextField):
                self.context.sound.play("choose")
        elif intent.action is Action.BACK:
            self.back()
        elif focused and intent.direction:
            self._move_focus(_neighbour(focused, widgets, intent.direction))
        elif focused and intent.action is Action.NEXT:
            at = next(i for i, widget in enumerate(widgets) if widget is focused)
            self._move_focus(next((w for w in widgets[at + 1 :] + widgets if w.enabled), focused))
        else:
            return False
        return True

    def _focused(self, widgets: list[Widget]) -> Widget | None:
        wanted = [w for w in widgets if w.id == self.focus] or [w for w in widgets if w.enabled]
        return wanted[0] if wanted else None

    def _move_focus(self, widget: Widget) -> None:
        if widget.id != self.focus:
            left = self._focused(self.widgets())
            if isinstance(left, TextField):
                left.draft.composing = ""
            self.focus = widget.id
            self.context.sound.play("move")


def _neighbour(start: Widget, widgets: list[Widget], direction: Direction) -> Widget:
    """Return the nearest enabled widget in `direction`, preferring one in line with `start`."""
    dx, dy = VECTORS[direction]
    here, reachable = start.box, []
    for widget in widgets:
        there = widget.box
        x, y = there.centerx - here.centerx, there.centery - here.centery
        overlap_x = min(here.right, there.right) - max(here.left, there.left)
        overlap_y = min(here.bottom, there.bottom) - max(here.top, there.top)
        overlap_along, overlap_across = (overlap_x, overlap_y) if dx else (overlap_y, overlap_x)
        is_ahead = overlap_along <= 0 and x * dx + y * dy > 0
        if widget.enabled and is_ahead:
            distance = abs(x if dx else y)
            out_of_line = (4 if dx else 0.3) * max(0.0, -overlap_across)
            tie_break = 0.01 * abs(x + y)
            reachable.append((distance + out_of_line + tie_break, widget))
    return min(reachable, key=lambda pair: pair[0])[1] if reachable else start
