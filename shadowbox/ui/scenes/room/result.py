"""After a game or a match: both faces, the replay and the photo finish, and what comes next."""

import math
from functools import partial

from pygame import FRect

from shadowbox.game.rules import SEATS, Reason, Seat, other
from shadowbox.room.formats.table import FORMATS
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import tag
from shadowbox.ui.draw.theme import ALARM, CREAM, GOLD, INK, MIDDLE, MUTED, PLAYER
from shadowbox.ui.input.intents import Action, Intent
from shadowbox.ui.ring import replay
from shadowbox.ui.ring.confetti import draw_confetti
from shadowbox.ui.ring.hud import draw_names, sided
from shadowbox.ui.saving.folder_opener import open_saved_folder
from shadowbox.ui.scenes.room.session_scene import SessionScene
from shadowbox.ui.scenes.scene import Navigation
from shadowbox.ui.widgets import Button, Widget, row

FEEDS = [around((sided(seat, 134), 270), 240, 180) for seat in SEATS]
STAGE = around((MIDDLE, 381), 740, 406)
READY_BOXES = {seat: around((sided(seat, 170), 676), 300, 72) for seat in SEATS}
_HITS = {1: "one hit", 2: "two hits in a row", 3: "three hits in a row"}
_HOW = {
    Reason.CHAIN: "Knockout.",
    Reason.TIMEOUT: "{loser} ran out of time.",
    Reason.FORFEIT: "{loser} forfeited.",
    Reason.DISCONNECT: "{loser} disconnected.",
}


class ResultScene(SessionScene):
    shows_result = True
    lobby_label = "Lobby"

    def __init__(self, nav: Navigation) -> None:
        super().__init__(nav)
        self._media = nav.media
        self._replay_from = self.context.now
        if not self.session.seated:  # The focus would otherwise fall on Menu, where Enter leaves.
            self.focus = "Replay" if self._knockout else "Camera"

    def back(self) -> None:
        if self.view.match_over:
            super().back()
        else:
            self.open_pause()

    def handle(self, intent: Intent) -> bool:
        if intent.action is Action.PAUSE and not intent.pad and self._has_photo:
            self._save_photo()
            return True
        return super().handle(intent)

    def widgets(self) -> list[Widget]:
        session, over = self.session, self.view.match_over is not None
        server = self.server if over and not session.disconnect_message else None
        middle = iter(row(640, [190] * (3 if server else 2), 72))
        stop = "End match" if session.against_bot else "Forfeit"
        leave = "Menu" if over or not session.seated else stop
        widgets = [*self._onward_buttons(), Button(next(middle), leave, self.back, key="leave")]
        if server:
            widgets.append(
                Button(next(middle), self.lobby_label, server.next_match, "Change rules")
            )
        widgets.append(self.camera_button(next(middle)))
        return [*widgets, *self._replay_buttons()]

    def paint(self, canvas: Canvas) -> None:
        view, (winner, _) = self.view, self._outcome
        score = "{}-{}".format(*view.score)
        if view.match_over:
            canvas.plate(around((MIDDLE, 50), 1250, 90), GOLD, CREAM, 5)
            canvas.shout(self._headline, (MIDDLE, 54), 70, INK, width=1160)
            canvas.shout(score, (MIDDLE, 120), 42, GOLD)
        else:
            draw_names(canvas, view)
            canvas.shout(score, (MIDDLE, 42), 54, CREAM, width=140)
            canvas.shout(self._headline, (MIDDLE, 114), 38, CREAM, width=760)
        canvas.paragraph(self._explanation, around((MIDDLE, 158), 1040, 38), 27)
        self._paint_stage(canvas)
        for seat, box in enumerate(FEEDS):
            self.paint_portrait(canvas, box, seat, "cheer" if seat == winner else "hit")
            self._paint_account(canvas, seat)
            if seat not in self.session.seated:
                self.paint_readiness(canvas, seat, (sided(seat, 170), 670))
        if view.match_over and not self._ended_early:
            canvas.frame(FEEDS[winner], GOLD, 10)
            canvas.art("crown", (sided(winner, 66), 150), 104, -16 if winner else 16)
        self._paint_tally(canvas)
        if view.match_over and self.context.settings.effects and self._worth_celebrating:
            draw_confetti(canvas, self.age_s)
        self.paint_stall(canvas)

    @property
    def _outcome(self) -> tuple[Seat, Reason]:
        match, game = self.view.match_over, self.view.game_over
        ending = match if match and (match.reason is not Reason.SCORE or not game) else game
        assert ending
        return ending.winner, ending.reason

    @property
    def _ended_early(self) -> bool:
        return self._outcome[1] is Reason.FORFEIT and self.session.against_bot

    @property
    def _worth_celebrating(self) -> bool:
        return self._outcome[1] in (Reason.CHAIN, Reason.TIMEOUT)

    @property
    def _knockout(self) -> replay.Knockout | None:
        return self._media.replay.knockout if self._outcome[1] is Reason.CHAIN else None

    @property
    def _has_photo(self) -> bool:
        return self._outcome[1] is Reason.CHAIN and self._media.photo_finish.complete

    @property
    def _headline(self) -> str:
        if self._ended_early:
            return "Match ended"
        what = "match" if self.view.match_over else "game"
        return f"{self.view.names[self._outcome[0]]} wins the {what}!"

    @property
    def _explanation(self) -> str:
        session, over = self.session, self.view.match_over
        winner, reason = self._outcome
        loser, gone = self.view.names[other(winner)], session.disconnect_message
        how = _HOW.get(reason, "").format(loser=loser)
        if knockout := self._knockout:
            hits = len(knockout.reveal.chain)
            # A twist, too, can end a game in fewer than three.
            overtime = hits < 3 and not self.view.rules.twist
            how = f"Knockout: {_HITS[hits]}{', in overtime' * overtime}."
        if over and not over.certain:
            return "The connection was lost, so this match is not recorded."
        if reason is Reason.DISCONNECT and other(winner) in session.seated:
            return f"This computer was asleep or out of touch for too long, so {loser} loses."
        if self._ended_early:
            return "Ended early, so it is not recorded."
        if gone:
            return gone if reason is Reason.DISCONNECT else f"{how} {gone}"
        return how if over else f"{how} {loser} points first next."

    def _onward_buttons(self) -> list[Widget]:
        if self.session.disconnect_message:
            seat = min(self.session.seated, default=0)
            again = self.server.next_match if self.server else self.nav.enter
            return [Button(READY_BOXES[seat], "New game", again, key=f"ready{seat}")]
        return self.ready_buttons(READY_BOXES, "Rematch" if self.view.match_over else "Next game")

    def _replay_buttons(self) -> list[Widget]:
        offered = [("Replay", self._replay_again), ("V: save clip", self._media.save_clip)]
        offered = offered if self._knockout else []
        offered += [("P: save photo", self._save_photo)] if self._has_photo else []
        if self.context.saved_folder:
            offered.append(("O: open folder", partial(open_saved_folder, self.context)))
        boxes = row(592, [50 + 14 * len(label) for label, _ in offered], 40)
        return [Button(box, *button) for box, button in zip(boxes, offered, strict=True)]

    def _paint_stage(self, canvas: Canvas) -> None:
        knockout, context = self._knockout, self.context
        played_s = context.now - self._replay_from
        if knockout and (played_s < replay.LENGTH_S or not self._has_photo):
            inset = FRect(STAGE.left + 4, STAGE.bottom - 139, 180, 135)
            for box, seat in ((STAGE, knockout.reveal.looker), (inset, knockout.reveal.pointer)):
                shown_s = min(played_s, replay.LENGTH_S)
                knockout.draw(
                    canvas, context.pictures, box, seat, shown_s, context.settings.effects
                )
            tag(canvas, (STAGE.left + 114, STAGE.top + 28), 210, "Slow motion", INK, GOLD, 27)
        elif self._has_photo:
            self._media.photo_finish.draw(canvas, STAGE)
        else:
            winner = self._outcome[0]
            canvas.star(STAGE.center, 330, PLAYER[winner], 14, 0.76)
            words = "Time!" if self._outcome[1] is Reason.TIMEOUT else "Stopped"
            canvas.shout(
                "K.O." if self._outcome[1] is Reason.CHAIN else words,
                STAGE.center,
                70,
                INK,
                width=205,
            )

    def _paint_account(self, canvas: Canvas, seat: Seat) -> None:
        name, remark = self.view.names[seat], self._remark(seat)
        box = FRect(FEEDS[seat].centerx - 124, 366, 248, 220 if remark else 146)
        canvas.panel(box, INK, PLAYER[seat], 3, 12)
        canvas.paragraph(name, FRect(box.left + 8, box.top + 4, 232, 70), 28, PLAYER[seat])
        for index, line in enumerate(self.history.account(name)):
            canvas.text(line, (box.centerx, box.top + 88 + 32 * index), 28, CREAM, width=232)
        canvas.paragraph(remark, FRect(box.left + 8, box.top + 136, 232, 80), 22, GOLD)

    def _remark(self, seat: Seat) -> str:
        """Words to show under that player's figures."""
        return ". ".join(self.history.habits(self.view.names[seat]))

    def _paint_tally(self, canvas: Canvas) -> None:
        view = self.view
        if view.next_game_in_s is not None:
            words = f"Next game in {math.ceil(view.next_game_in_s)}"
            canvas.shout(words, (1146, 114), 30, ALARM, width=240)
        elif view.match_over and FORMATS[self.session.roster.contest.format].rematches:
            words = "Matches tonight: {}-{}".format(*self.history.tally(view.names))
            canvas.text(words, (900, 120), 27, MUTED)

    def _replay_again(self) -> None:
        self._replay_from = self.context.now

    def _save_photo(self) -> None:
        draw = partial(self._media.photo_finish.draw_to_keep, self._headline)
        self._media.photos.save("photo-finish", draw)
