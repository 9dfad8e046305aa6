"""A crowd's one scene: the mirrored sofa, from joining to the podium."""

from functools import partial

from pygame import FRect

from shadowbox.camera.picture import Image
from shadowbox.game.crowd import FEWEST, Colour, CrowdPhase, CrowdReveal
from shadowbox.play.stages import PlayingCrowd
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.pictures import placement
from shadowbox.ui.draw.theme import ALARM
from shadowbox.ui.input.intents import Action, Intent
from shadowbox.ui.ring.confetti import draw_confetti
from shadowbox.ui.saving.folder_opener import open_saved_folder
from shadowbox.ui.scenes.crowd import banners, bots, words
from shadowbox.ui.scenes.crowd.announcer import CrowdAnnouncer
from shadowbox.ui.scenes.crowd.heads import PAINTS, Head, Placer, draw_badges, draw_rings, ring_of
from shadowbox.ui.scenes.crowd.photo import LANDS_S, STAGE, Photo, take_photo
from shadowbox.ui.scenes.crowd.podium import Podium, draw_invitation
from shadowbox.ui.scenes.menu.cameras import CamerasScene
from shadowbox.ui.scenes.menu.options import OptionsScene
from shadowbox.ui.scenes.question import Answer, QuestionScene
from shadowbox.ui.scenes.scene import Navigation, Scene
from shadowbox.ui.widgets import Button, Widget, row
from shadowbox.vision.crowd_detector import CrowdFace

_HELD = CrowdPhase.TURN, CrowdPhase.READ
_IN_A_ROUND = CrowdPhase.COUNT, *_HELD
_IDLE = CrowdPhase.GATHERING, CrowdPhase.OVER
_LARGEST = STAGE.inflate(160, 80)  # Filling an odder window would crop people out of the picture.


class SofaScene(Scene):
    """Its age starts again with each phase of the game."""

    fps = 60
    opaque = True
    focus = "start"

    def __init__(self, nav: Navigation) -> None:
        super().__init__(nav)
        assert isinstance(nav.launcher.stage, PlayingCrowd)
        self._game, self._by_bots = nav.launcher.stage.game, not nav.launcher.slots.all
        self._crowd = self._game.crowd
        self._picture: Image | None = None
        self._faces: list[tuple[Colour | None, CrowdFace]] = []
        self._photo: Photo | None = None
        self._replaying = False
        self._podium, self._placer = Podium(), Placer()
        self._announcer = CrowdAnnouncer(self.context.sound)

    def update(self) -> None:
        game, now = self._game, self.context.now
        game.paused = False
        before, crowd = self._crowd, game.crowd
        self._crowd = crowd
        if crowd.phase not in _HELD:  # The picture is held, so that nobody can copy from it.
            self._look()
        if crowd.phase is not before.phase:
            self.opened_at = now
        if before.phase in _IDLE and crowd.phase not in _IDLE:
            self._podium, self.focus = Podium(), "start"
        if crowd.reveal and crowd.reveal is not before.reveal:
            self._take_photo(crowd.reveal)
        if before.phase in _IN_A_ROUND and crowd.phase is not before.phase:
            self._replaying = crowd.phase is CrowdPhase.WAITING
        self.shows_result = crowd.phase is CrowdPhase.OVER
        if self._picture is not None and (self.shows_result or crowd.round != before.round):
            self._podium.photograph(self._picture, self._players_faces)
        # Music would fight with the ticks.
        self.loops = ("menu",) if crowd.phase in _IDLE else ("murmur",)
        self._announcer.update(before, crowd, len(game.nodding), now)

    def widgets(self) -> list[Widget]:
        game, ready = self._game, self._game.crowd.can_start
        if self._crowd.phase is CrowdPhase.GATHERING:
            menu, camera = row(18, (120, 130), 52, 148)
            return [
                Button(FRect(1010, 18, 250, 52), "Start", game.start, enabled=ready, key="start"),
                Button(menu, "Menu", self.nav.leave),
                Button(camera, "Camera", self._choose_camera, enabled=not self._by_bots),
            ]
        if self._crowd.phase is not CrowdPhase.OVER:
            return []
        offered = [("P: save photo", self._save_photo), ("V: save clip", self._save_clip)]
        if self.context.saved_folder:
            offered.append(("O: open folder", partial(open_saved_folder, self.context)))
        offered.append(("Menu", self.nav.leave))
        first, *boxes = row(652, [200, *[164] * len(offered)], 52, 790)
        again = Button(first, "Play again", game.start, enabled=ready, key="start")
        return [again, *(Button(box, *button) for box, button in zip(boxes, offered, strict=True))]

    def handle(self, intent: Intent) -> bool:
        if intent.action is Action.SAVE_CLIP:
            self._save_clip()
        elif intent.action is Action.PAUSE and self._crowd.phase not in _IDLE:
            self.back()
        elif intent.action is Action.PAUSE and not intent.pad:
            self._save_photo()
        else:
            return super().handle(intent)
        return True

    def back(self) -> None:
        if self._game.crowd.phase in _IDLE:
            self.nav.leave()
            return
        self._game.paused = True
        options = Answer("Options", partial(self.nav.open, OptionsScene))
        answers = [Answer("Keep playing"), options, Answer("Leave", self.nav.leave)]
        self.nav.open(QuestionScene, "Paused", "Leaving ends the game for everybody.", answers)

    def paint(self, canvas: Canvas) -> None:
        crowd, context = self._crowd, self.context
        if crowd.phase is CrowdPhase.OVER:
            canvas.backdrop()
            self._podium.draw(canvas, context.pictures, crowd, self._game.nodding)
            draw_invitation(canvas, crowd)
            if context.settings.effects:
                draw_confetti(canvas, self.age_s)
            return
        right, bottom = canvas.to_stage(canvas.surface.size)
        window = STAGE.inflate(2 * (right - STAGE.w), 2 * (bottom - STAGE.h)).clip(_LARGEST)
        if self._picture is None:
            canvas.backdrop()
        else:
            canvas.layer("sofa", lambda: None, [window])
        if crowd.phase is CrowdPhase.REVEAL and self._photo:
            self._photo.draw(canvas, context.pictures, window, self.age_s)
            if self.age_s >= LANDS_S:
                banners.draw_advice(canvas, words.outcome(self._photo.reveal))
        elif self._picture is not None:
            context.pictures.draw(canvas, "sofa", self._picture, window)
            whole = placement(canvas, self._picture, window)
            heads = [self._head(c, face, ring_of(face, whole)) for c, face in self._faces]
            draw_rings(canvas, heads, context.now)
            draw_badges(canvas, heads, self._placer)
            self._paint_banners(canvas, window)
        if crowd.phase is not CrowdPhase.GATHERING:
            banners.draw_lap(canvas, crowd)
            banners.draw_ways(canvas, crowd.chain)
        if wait := self._wait():
            banners.draw_wait(canvas, *wait)

    @property
    def _players_faces(self) -> dict[Colour, CrowdFace]:
        return {c: face for c, face in self._faces if c and c in self._crowd.points}

    def _look(self) -> None:
        game, detector = self._game, self._game.detector
        if self._by_bots:
            self._picture = bots.picture(game.crowd, {})
            self._faces = list(bots.faces(game.crowd).items())
        elif detector:
            self._picture = detector.picture()
            faces = [(game.colours.get(number), face) for number, face in detector.faces.items()]
            self._faces = [(colour, face) for colour, face in faces if colour or face.in_sight]
        else:
            self._picture, self._faces = None, []

    def _take_photo(self, reveal: CrowdReveal) -> None:
        game, beat = self._game, self._game.beat
        if beat:
            caught = {game.colours[number]: turn for number, turn in beat.turns.items()}
        else:
            caught = bots.caught(game.crowd, reveal)
        assert self._picture is not None
        room = next((turn.picture for turn in caught.values()), self._picture)
        self._photo = take_photo(reveal, room, caught, self._players_faces)
        if not reveal.practice:
            self._podium.offer(self._photo, [image for _, image in beat.pictures] if beat else [])

    def _head(self, colour: Colour | None, face: CrowdFace, ring: FRect) -> Head:
        crowd = self._crowd
        note = face.hint or ("" if face.in_sight else "Hidden: show your face")
        if colour is None or colour not in crowd.players:
            if crowd.next_colour is None:
                return Head(ring, None, "Game", "is full")
            title, figure = ("Turn", "to join") if face.steady else ("Hold", "still")
            return Head(ring, None, title, figure, note=note)
        player = crowd.players[colour]
        if crowd.phase is CrowdPhase.GATHERING:
            figure = "Nodded" if colour in self._game.nodding else "is in!"
        elif not player.playing:
            figure, note = "is in", note or "You play from the next turn"
        else:
            figure = str(player.points) if player.standing else f"Down {player.points}"
        down, pointing = not player.standing, colour is crowd.pointer
        if pointing and crowd.practice:
            note = note or "Turn the way they will!"
        return Head(ring, colour, colour, figure, note=note, down=down, pointing=pointing)

    def _paint_banners(self, canvas: Canvas, window: FRect) -> None:
        crowd, now, detector = self._crowd, self.context.now, self._game.detector
        if crowd.phase is CrowdPhase.GATHERING:
            banners.draw_headline(canvas, "Turn your head to join")
            if crowd.can_start:
                advice = "Everybody in? Nod together, or press Enter."
            elif detector and detector.report.hint and not self._faces:
                advice = detector.report.hint
            else:
                advice = "Two to six can play. Sit where you see yourself."
            banners.draw_advice(canvas, advice)
        elif crowd.phase is CrowdPhase.WAITING and len(crowd.in_sight) < FEWEST:
            banners.draw_headline(canvas, "Paused", ALARM)
            banners.draw_advice(canvas, "The game goes on when two players are in sight.")
        elif crowd.phase in _IN_A_ROUND and crowd.pointer and not self._game.paused:
            banners.draw_headline(canvas, f"{crowd.pointer} has the glove", PAINTS[crowd.pointer])
            if crowd.phase is CrowdPhase.READ:
                banners.draw_advice(canvas, "Look back at the screen!")
            elif banners.ticks_heard(crowd, now):
                banners.draw_count(canvas, crowd, now, window, self.context.settings.effects)
            elif self._replaying and not crowd.practice:
                banners.draw_advice(canvas, "The game was held up, so that round starts again.")
            else:
                banners.draw_advice(canvas, words.before_the_count(crowd))

    def _wait(self) -> tuple[str, str] | None:
        """Return a title and a reason, if the camera is holding the game up."""
        problem, detector = self._game.problem, self._game.detector
        gathering = self._crowd.phase is CrowdPhase.GATHERING
        if problem and gathering:
            return "Crowd needs a camera", f"{words.NEEDS_A_CAMERA} {problem}"
        if self._by_bots or (detector and not (detector.report.stalled or detector.report.busy)):
            return None
        reason = problem or (detector and detector.report.busy) or "Waiting for the camera..."
        return ("One moment", reason) if gathering else ("Paused: no points are lost", reason)

    def _choose_camera(self) -> None:
        self._game.paused = True
        self.nav.open(CamerasScene, 0, None)

    def _save_photo(self) -> None:
        if best := self._podium.best:
            self.nav.media.photos.save("crowd", best.draw_to_keep)

    def _save_clip(self) -> None:
        if (best := self._podium.best) and self._crowd.phase is CrowdPhase.OVER:
            self.nav.media.clips.save("crowd", partial(best.draw_clip, self._podium.footage))
        else:
            self.context.notify("Nothing to save yet: V saves a clip at the podium.")
