"""The match by ear, for a Looker who is facing away. No sound depends on a direction."""

import math

from shadowbox.game.events import Event, GameOver, MatchOver, Reveal, Signal
from shadowbox.game.rules import CHAIN_TO_WIN, Head, Phase, Reason
from shadowbox.game.view import View
from shadowbox.ui.audio.sound import Sound
from shadowbox.ui.theme import HEARTBEAT_S, IMPACT_S, LAST_SECONDS

_WARNING_S = 1.2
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
        self._phase = Phase.LOBBY
        self._second = 0

    def note(self, event: Event, now: float) -> None:
        if isinstance(event, Signal) and event in _SIGNALS:
            self._due[_SIGNALS[event]] = now
        elif isinstance(event, Reveal):
            landed = ("dodge", "hit1", "hit2", "knockout")[len(event.chain)]
            self._due |= {"accepted": now, landed: now + IMPACT_S}
        elif isinstance(event, GameOver) and event.reason is Reason.TIMEOUT:
            self._due["time_up"] = now
        elif isinstance(event, MatchOver):
            self._due["win"] = now + (1.5 if event.reason is Reason.SCORE else 0.0)

    def update(self, view: View, now: float) -> None:
        if view.phase.timed and not self._phase.timed:
            self._due["bell"] = now
        self._phase = view.phase
        if view.phase in (Phase.PICK, Phase.CUE, Phase.LOOK) and not view.frozen:
            self._keep_up_tension(view, now)
        for name in [name for name, due in self._due.items() if due <= now]:
            del self._due[name]
            self._played_at[name] = now
            self._sound.play(name)

    def _keep_up_tension(self, view: View, now: float) -> None:
        second = math.ceil(view.remaining_s) if view.phase is not Phase.CUE else 0
        if 0 < second <= LAST_SECONDS and second < self._second:
            self._due["last_seconds"] = now
        self._second = second
        if len(view.chain) == CHAIN_TO_WIN - 1:
            self._repeat("heartbeat", HEARTBEAT_S, now)
        warning = _WARNINGS.get(view.players[view.looker].head)
        if warning and view.phase is not Phase.PICK:
            self._repeat(warning, _WARNING_S, now)

    def _repeat(self, name: str, every_s: float, now: float) -> None:
        if now - self._played_at.get(name, -math.inf) >= every_s:
            self._due[name] = now
