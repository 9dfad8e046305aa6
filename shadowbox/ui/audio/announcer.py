"""Plays the sounds that tell a Looker what is happening while they face away.

No sound depends on a direction.
"""

import math

from shadowbox.game.events import Event, GameOver, Guesses, MatchOver, Reveal, Signal
from shadowbox.game.rules import Head, Phase, Reason
from shadowbox.game.view import View
from shadowbox.room.history import NOTICED_RUN, History
from shadowbox.ui.audio.sound import Sound
from shadowbox.ui.draw.theme import HEARTBEAT_S, IMPACT_S, LAST_SECONDS, count_of

_WARNING_S = 1.2
_CROWD_S = IMPACT_S + 0.15
_VERDICT_S = 1.5  # The winner's sound waits this long for a knockout's bells.
_CHEERED_STREAK = 3
_OVERTIME_BELLS_S = (0.0, 0.3, 0.6)
_SIGNALS = {
    Signal.PICKED: "cue",
    Signal.GO: "go",
    Signal.NOTHING: "nothing",
    Signal.REPLAY_STEP: "replay_step",
    Signal.REPLAY_RESTART: "replay_restart",
}
_WARNINGS = {Head.EARLY: "early", Head.NO_FACE: "no_face"}


class Announcer:
    def __init__(self, sound: Sound) -> None:
        self._sound = sound
        self._due: dict[str, float] = {}
        self._played_at: dict[str, float] = {}
        self._count_in_number: int | None = None
        self._clock_second = 0
        self._bells_due: list[float] = []

    def note(self, event: Event, view: View, history: History, now: float) -> None:
        if isinstance(event, Signal) and event in _SIGNALS:
            self._due[_SIGNALS[event]] = now
        elif event is Signal.ROUND_START:
            called = view.count_in_s and view.on_match_point and view.rules.wins > 1
            if called or view.one_hit_from_the_match:
                self._due["match_point"] = now
        elif event is Signal.OVERTIME:
            self._bells_due = [now + after_s for after_s in _OVERTIME_BELLS_S]
        elif isinstance(event, Reveal):
            self._note_reveal(event, history.figures[view.names[event.looker]].run, now)
        elif isinstance(event, Guesses) and any(g.streak >= _CHEERED_STREAK for g in event.each):
            self._due["streak"] = now + _CROWD_S
        elif isinstance(event, GameOver):
            self._due["win"] = now + _VERDICT_S
            if event.reason is Reason.TIMEOUT:
                self._due["time_up"] = now
        elif isinstance(event, MatchOver):
            self._note_match_over(event, now)

    def update(self, view: View, now: float) -> None:
        count = count_of(view.count_in_s) if view.phase.timed else None
        if count is not None and count != self._count_in_number:
            self._due["count" if count else "bell"] = now
            self._due.pop("win", None)  # It is too late for these sounds once the next game begins.
            self._due.pop("fanfare", None)
        self._count_in_number = count
        if self._bells_due and self._bells_due[0] <= now:
            self._due["bell"] = self._bells_due.pop(0)
        if view.phase in (Phase.PICK, Phase.CUE, Phase.LOOK) and not view.frozen:
            self._note_clock_and_warnings(view, now)
        for name in [name for name, due in self._due.items() if due <= now]:
            del self._due[name]
            self._played_at[name] = now
            self._sound.play(name)

    def _note_reveal(self, reveal: Reveal, dodges_in_a_row: int, now: float) -> None:
        landed = "knockout" if reveal.knockout else ("dodge", "hit1", "hit2")[len(reveal.chain)]
        self._due |= {"accepted": now, landed: now + IMPACT_S}
        if reveal.hit:
            self._due["cheer" if landed == "knockout" else "gasp"] = now + _CROWD_S
        elif dodges_in_a_row % NOTICED_RUN == 0:
            self._due |= {"streak": now + _CROWD_S, "cheer": now + _CROWD_S}

    def _note_match_over(self, over: MatchOver, now: float) -> None:
        if over.reason is Reason.SCORE:
            self._due.pop("win", None)
            self._due |= {"fanfare": now + _VERDICT_S, "roar": now + _CROWD_S}
            self._due.pop("cheer", None)
        else:
            self._due["win"] = now

    def _note_clock_and_warnings(self, view: View, now: float) -> None:
        second = math.ceil(view.remaining_s) if view.clock_running else 0
        if 0 < second <= LAST_SECONDS and second < self._clock_second:
            self._due["last_seconds"] = now
        self._clock_second = second
        if view.one_hit_from_the_game:
            self._repeat("heartbeat", HEARTBEAT_S, now)
        warning = _WARNINGS.get(view.players[view.looker].head)
        if warning and view.phase is not Phase.PICK:
            self._repeat(warning, _WARNING_S, now)

    def _repeat(self, name: str, every_s: float, now: float) -> None:
        if now - self._played_at.get(name, -math.inf) >= every_s:
            self._due[name] = now
