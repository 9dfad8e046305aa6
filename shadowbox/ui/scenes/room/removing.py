"""The question that stops one click from giving somebody's matches away."""

from collections.abc import Callable, Sequence

from shadowbox.room.contest import Progression
from shadowbox.room.players import Person
from shadowbox.ui.join_requests import GUARD_S
from shadowbox.ui.scenes.question import Answer, QuestionScene
from shadowbox.ui.scenes.scene import Navigation


def ask_before_removing(
    nav: Navigation, people: Sequence[Person], remove: Callable[[], None]
) -> None:
    """`remove` puts `people` out of the room. It is called at once if that costs no match."""
    roster = nav.session.roster
    players = [person for person in people if person in roster.players]
    if nav.session.view.undecided and any(player.id in roster.ring for player in players):
        words = "They would forfeit the match that is being played, and leave the room."
    elif players and roster.contest.progression is Progression.PLAYING:
        words = "They would leave the party, and forfeit any bouts that are planned for them."
    else:
        remove()
        return
    names = ", ".join(player.name for player in players)
    answers = [Answer("Keep them"), Answer("Remove", remove, after_s=GUARD_S)]
    nav.open(QuestionScene, f"Remove {names}?", words, answers)
