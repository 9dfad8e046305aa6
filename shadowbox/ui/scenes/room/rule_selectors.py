"""The host's choices in a lobby. Each shows the room's rules, and changes a setting."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import FRect

from shadowbox.game.rules import FirstPointer, Pace, RuleSet
from shadowbox.play.host.server import Server
from shadowbox.play.local.session import Session
from shadowbox.room.formats.table import FORMATS, PARTY_FORMATS
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.schema import DUEL_RULES
from shadowbox.ui.widgets import Selector, Widget

_WINS = (1, 2, 3, 5)


def rule_selectors(
    prefs: Preferences, session: Session, boxes: Iterator[FRect], without: tuple[str, ...] = ()
) -> list[Widget]:
    rules, format = session.view.rules, session.roster.contest.format
    setting, offered = (
        ("party_rules", RuleSet) if format in PARTY_FORMATS else ("rules", DUEL_RULES)
    )
    firsts = list(zip(FirstPointer, ("Random", *session.view.names), strict=True))
    choices: dict[str, tuple[str, Any, list[tuple[Any, str]]]] = {
        setting: ("Rules", rules.rule_set, [(each, each) for each in offered]),
        "wins": ("Games to win", rules.wins, [(n, str(n)) for n in sorted({*_WINS, rules.wins})]),
        "first_pointer": ("First Pointer", rules.first_pointer, firsts),
        "pace": ("Pace", rules.pace, [(each, each) for each in Pace]),
    }
    forced = FORMATS[format].rules(replace(rules, overtime=False), 1).overtime
    if not forced:
        choices["overtime"] = "Overtime", rules.overtime, [(False, "Off"), (True, "On")]
    if rules.rule_set is RuleSet.MEMORY:
        faces = [(False, "Face down"), (True, "Face up")]
        choices["show_chain"] = "The chain", rules.show_chain, faces

    def choose(key: str, value: object) -> None:
        prefs.choose(**{key: value})

    return [
        Selector(next(boxes), *choice, partial(choose, key), enabled=isinstance(session, Server))
        for key, choice in choices.items()
        if key not in without
    ]
