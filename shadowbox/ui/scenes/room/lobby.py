"""Both players in view, the rules to agree, and Ready."""

from dataclasses import replace
from itertools import count

from pygame import FRect

from shadowbox.game.rules import SEATS, Level, Pace, RuleSet
from shadowbox.play.local.secrecy import looker_can_see_hand
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.theme import CREAM, GOLD, MIDDLE, MUTED
from shadowbox.ui.ring.advice import secret_pick
from shadowbox.ui.ring.hud import draw_names, sided
from shadowbox.ui.ring.punch import prepare_punches
from shadowbox.ui.scenes.room.phones import phones_opener
from shadowbox.ui.scenes.room.rule_selectors import rule_selectors
from shadowbox.ui.scenes.room.session_scene import SessionScene
from shadowbox.ui.widgets import ON_OFF, Button, Widget, row, setting_selector

_ABOUT = {
    RuleSet.CLASSIC: "Directions that have hit are crossed out, so there are fewer places to hide.",
    RuleSet.MEMORY: "The Looker replays every hit in order before each new move.",
    Pace.RELAXED: " Timers are doubled.",
    Pace.NORMAL: "",
    Pace.BLITZ: " Timers shrink each round.",
    Level.ROOKIE: "The rookie has a habit. Can you spot it?",
    Level.CONTENDER: "The contender plays at random.",
    Level.CHAMPION: "The champion learns your habits.",
}


class LobbyScene(SessionScene):
    def widgets(self) -> list[Widget]:
        prefs, boxes = self.context.prefs, (FRect(495, 150 + 57 * n, 290, 53) for n in count())
        widgets = rule_selectors(prefs, self.session, boxes)
        if self.session.against_bot:
            levels = [(level, level) for level in Level]
            widgets.append(setting_selector(prefs, next(boxes), "Bot", "bot_level", levels))
        if looker_can_see_hand(self.session):
            widgets.append(setting_selector(prefs, next(boxes), "Decoy keys", "decoy_keys", ON_OFF))
        open_phones = phones_opener(self.nav)
        leave, camera, *phones = row(630, (140, 180, 160) if open_phones else (180, 240), 64)
        if open_phones:
            widgets.append(Button(phones[0], "Phones", open_phones))
        readies = {seat: around((sided(seat, 246), 492), 340, 72) for seat in SEATS}
        return [
            *self.ready_buttons(readies, "Ready"),
            *widgets,
            Button(leave, "Leave", self.back),
            self.camera_button(camera),
            *(
                [Button(FRect(1070, 570, 180, 52), "People", self.open_people)]
                if self.session.roster.audience
                else []
            ),
        ]

    def paint(self, canvas: Canvas) -> None:
        view = self.view
        prepare_punches(canvas)
        draw_names(canvas, replace(view, rules=replace(view.rules, wins=0)))
        canvas.shout("VS", (MIDDLE, 92), 104, GOLD)
        for seat in SEATS:
            box = around((sided(seat, 246), 264), 440, 330)
            self.paint_portrait(
                canvas, box, seat, "cheer" if view.players[seat].ready else "centre"
            )
            self.paint_tracking(canvas, box, seat)
            self.paint_readiness(canvas, seat, (box.centerx, box.top + 8))
            if seat not in self.session.humans and not view.players[seat].ready:
                canvas.shout("Not ready yet", (box.centerx, 492), 28, MUTED)
        about = _ABOUT[view.rules.rule_set] + _ABOUT[view.rules.pace]
        canvas.text(
            about, (MIDDLE, 564), 21, CREAM, width=840 if self.session.roster.audience else 1240
        )
        if self.session.against_bot:
            canvas.text(_ABOUT[self.context.settings.bot_level], (MIDDLE, 596), 19, MUTED)
        elif looker_can_see_hand(self.session):
            advice = secret_pick(self.context.settings.decoy_keys, "above")
            canvas.text(
                advice, (MIDDLE, 596), 19, GOLD, width=840 if self.session.roster.audience else 1240
            )
        elif not self.server:
            canvas.text("The host sets the rules.", (MIDDLE, 596), 19, MUTED)
        self.paint_audience_and_link(canvas, 664)
        self.paint_stall(canvas)
