"""A party's host as a person would run it, in a process of its own: the real window and saves.

It presses what a person would: Resume if that is offered, Accept for each request, and Start at
four players. Its arguments are the game's own.
"""

from shadowbox import cli
from shadowbox.ui.app import App, pygame  # The game imports it without its greeting.

draw_a_frame = App.frame


def frame(app):
    draw_a_frame(app)
    top, session = app.nav.top, app.nav.launcher.session
    focus = type(top).__name__
    if focus == "QuestionScene" or (focus == "GatheringScene" and len(session.roster.here) == 4):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN))
    elif app.nav.launcher.hosting and app.nav.launcher.hosting.requests:
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_F1))


if __name__ == "__main__":
    App.frame = frame
    cli.launch()
