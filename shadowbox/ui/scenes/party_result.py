"""A result in a party. After a match there is nothing to choose, as the next pair is called."""

from shadowbox.ui.scenes.result import ResultScene
from shadowbox.ui.widgets import Widget


class PartyResultScene(ResultScene):
    connection_lost = "{loser} disconnected."

    def back(self) -> None:
        self._actions.open_pause()

    def widgets(self) -> list[Widget]:
        return self._replay_buttons() if self.view.match_over else super().widgets()
