"""The people at this machine: their names, their lessons, and whose turn it is at the camera."""

from dataclasses import replace

from shadowbox.game.bots.bot import Bot
from shadowbox.game.names import told_apart
from shadowbox.game.rules import ALL_LESSONS, Lessons
from shadowbox.play.local.bot import BotControl
from shadowbox.play.local.camera_slots import CameraSlots
from shadowbox.play.local.player import LocalPlayer
from shadowbox.play.local.session import Session
from shadowbox.play.options import LaunchOptions, Lineup, Mode
from shadowbox.settings.preferences import Preferences
from shadowbox.vision.detector import Detector


class LocalPeople:
    def __init__(
        self,
        mode: Mode,
        lineup: Lineup,
        options: LaunchOptions,
        prefs: Preferences,
        slots: CameraSlots,
    ) -> None:
        self.mode, self.lineup = mode, lineup
        self._options, self._prefs, self._slots = options, prefs, slots
        self._at_camera: tuple[int, ...] = ()  # Each camera slot is reading one of these people.
        self._learning: set[str] = set()  # These people have been in the ring with a lesson due.
        slots.open(min(mode.players, len(self.names)))

    @property
    def names(self) -> tuple[str, ...]:
        if self.lineup.watch or self.lineup.names:
            return self.lineup.names
        settings = self._prefs.settings
        if self.mode is Mode.HOTSEAT:
            return settings.name, told_apart(settings.name_two, [settings.name])
        return (settings.guest_name if self.mode is Mode.JOIN else settings.name,)

    def name_at_camera(self, slot: int) -> str:
        """While nobody here is in the ring, a camera stays with whoever had it last."""
        if slot < len(self._at_camera):
            return self.names[self._at_camera[slot]]
        return self._slots.all[slot].player or self.names[slot]

    def players(self, seed: int) -> list[LocalPlayer]:
        """New players for a new room."""
        return [self._player(index, name, seed) for index, name in enumerate(self.names)]

    def add(self, session: Session, name: str, seed: int) -> None:
        """Bring a latecomer into the party at this machine."""
        session.add_player(self._player(self._add_name(name), name, seed))
        self._prefs.remember_names([name])

    def add_by_phone(self, session: Session, name: str) -> int:
        """Return their slot. No bot plays for them."""
        slot = self._add_name(name)
        session.players.append(self._human(slot, name))
        return slot

    def poll_cameras(self, session: Session | None, now: float) -> None:
        playing = session is not None and session.view.phase.timed
        # A machine that only watched has no camera until a latecomer of its own is called.
        if session and (len(self.lineup.names) > 1 or len(self.names) > len(self._slots.all)):
            self._share_cameras(session)
        else:
            everyone = dict.fromkeys((*self.lineup.due, *range(len(self.names))))
            self._at_camera = tuple(everyone)[: len(self._slots.all)]
        names = [] if playing else [self.names[index] for index in self._at_camera]
        self._slots.poll(now, not playing, names)

    def follow_names(self, session: Session) -> None:
        """Pass on any name that was changed in set-up."""
        for index, name in enumerate(self.names):
            if session.can_rename and session.players[index].name != name:
                session.rename(index, name)
                session.players[index].lessons = self._lessons(name)

    def note_finished_lessons(self, session: Session) -> None:
        for player in session.seated.values():
            if player.lessons and not player.bot:
                self._learning.add(player.name)
            elif player.name in self._learning:
                self._learning.remove(player.name)
                self._prefs.note_walked_through(player.name)

    def _add_name(self, name: str) -> int:
        self.lineup = replace(self.lineup, names=(*self.names, name), watch=False)
        return len(self.names) - 1

    def _human(self, index: int, name: str) -> LocalPlayer:
        player = LocalPlayer(name, lambda: self._detector_of(index))
        player.lessons = self._lessons(name)
        return player

    def _player(self, index: int, name: str, seed: int) -> LocalPlayer:
        player = self._human(index, name)
        if self._options.autoplay:
            player.bot = BotControl(Bot(self._prefs.settings.bot_level, seed), self._options.fast)
        return player

    def _lessons(self, name: str) -> Lessons:
        wanted = self._prefs.settings.walkthrough and not self._options.autoplay
        return ALL_LESSONS if wanted and self._prefs.is_newcomer(name) else ()

    def _detector_of(self, index: int) -> Detector | None:
        """Any thread may ask, even while the slots are being swapped or released."""
        for person, slot in zip(self._at_camera, self._slots.all, strict=False):
            if person == index:
                return slot.detector
        return None

    def _share_cameras(self, session: Session) -> None:
        """Players at one machine take its camera in turn. When two of them meet, it is hotseat."""
        before = self._at_camera
        self._at_camera = tuple(session.players.index(p) for _, p in sorted(session.seated.items()))
        if self._at_camera and self._at_camera != before:
            self._slots.resize(len(self._at_camera))
            for index, person in enumerate(self._at_camera):
                just_sat_down = before[index : index + 1] != (person,)
                session.players[person].head.wants_recalibration |= just_sat_down
