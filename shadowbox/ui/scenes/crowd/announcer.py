"""A crowd's sounds. People who face away can follow a whole round by ear."""

from shadowbox.game.crowd import TICKS, Crowd, CrowdPhase, CrowdReveal, Verdict
from shadowbox.ui.audio.sound import Sound
from shadowbox.ui.scenes.crowd.banners import ticks_heard
from shadowbox.ui.scenes.crowd.photo import LANDS_S


class CrowdAnnouncer:
    def __init__(self, sound: Sound) -> None:
        self._sound = sound
        self._heard = self._nods = 0
        self._due: dict[str, float] = {}

    def update(self, before: Crowd, crowd: Crowd, nods: int, now: float) -> None:
        counting = crowd.phase in (CrowdPhase.COUNT, CrowdPhase.TURN)
        heard = ticks_heard(crowd, now) if counting else 0
        if heard > self._heard:
            self._due["go" if heard > TICKS else "count"] = now
        if len(crowd.players) > len(before.players) or nods > self._nods:
            self._due["accepted"] = now
        if crowd.reveal and crowd.reveal is not before.reveal:
            self._due |= {"accepted": now} | dict.fromkeys(_landing(crowd.reveal), now + LANDS_S)
        if crowd.phase is CrowdPhase.OVER and before.phase is not CrowdPhase.OVER:
            self._due |= {"fanfare": now, "roar": now}
        elif crowd.pointer and crowd.pointer is not before.pointer:
            self._due["bell"] = now
        self._heard, self._nods = heard, nods
        for name in [name for name, due in self._due.items() if due <= now]:
            del self._due[name]
            self._sound.play(name)


def _landing(reveal: CrowdReveal) -> tuple[str, ...]:
    if reveal.knockout:
        return "knockout", "cheer"
    if Verdict.HIT in reveal.verdicts.values():
        return f"hit{len(reveal.chain)}", "gasp"
    return ("dodge",) if reveal.verdicts else ("nothing",)
