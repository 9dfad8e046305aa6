"""Guessing, overtime, the secret pick, and where the match screen puts its panels."""

from collections import Counter
from contextlib import closing, contextmanager
from dataclasses import replace

import pygame
import pytest

from shadowbox.game.events import Guesses, Reveal, RevealedGuess
from shadowbox.game.rules import Direction, Phase, RuleSet
from shadowbox.game.twists import TWISTS, twisted
from shadowbox.net.address import Address
from shadowbox.play.options import LaunchOptions, Lineup, Mode
from shadowbox.play.own_room import start_contest
from shadowbox.room.contest import Bout, Contest, FormatName
from shadowbox.room.players import Person, Roster
from shadowbox.ui.audio.soundtrack import loops_for
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.theme import ALARM
from shadowbox.ui.ring import cards
from shadowbox.ui.ring.hud import ARROWS
from shadowbox.ui.ring.layout import CLOCK, CORNERS, FEEDS
from shadowbox.ui.ring.punch import Punch
from tests.support.lan import LOOPBACK, free_udp_port
from tests.support.window import (
    ARROW_KEYS,
    KEYS,
    QUICK,
    TWO_CAMERAS,
    OtherMachine,
    reach_a_guests_first_look,
)

CHAIN = [around((640, 208 + 84 * link), 70, 70) for link in range(3)]
CHOICES = [around((x, 196), 116, 116) for x in (496, 784)]
FACES = [feed.inflate(-feed.width / 2, 0) for feed in FEEDS]


@contextmanager
def a_party(open_game, clock, window_fights=False):
    """Yields the window, the fighters' session and the guesser's session, at the first pick."""
    clock.now = 1000.0
    fighters, guesser = Lineup(FormatName.STAY, ("Ash", "Elm")), Lineup(names=("Oak",))
    with closing(OtherMachine(clock, Mode.HOST)) as other:
        if window_fights:
            options = LaunchOptions(Mode.HOST, lineup=fighters)
            game = open_game(options=options, discovery_port=free_udp_port(), **KEYS)
            host = game.launcher
        else:
            host = other.launcher
            host.start(Mode.HOST, fighters)
            host.enter()
        address = Address(LOOPBACK, host.hosting.port)
        if not window_fights:
            options = LaunchOptions(Mode.JOIN, address, lineup=guesser)
            game = open_game(options=options, discovery_port=free_udp_port(), **KEYS)
        with closing(
            OtherMachine(clock, Mode.JOIN, address, name="Oak") if window_fights else other
        ) as peer:
            guest = peer.launcher if window_fights else game.launcher
            game.others = [peer.step]
            host.hosting.accept(game.once_threads_allow(lambda: host.hosting.requests)[0], clock())
            game.once_threads_allow(lambda: guest.session)
            start_contest(host.session, game.prefs.settings)
            game.run(0.2)
            for seat in (0, 1):
                host.session.ready(seat)
            game.until_phase("pick")
            game.run(0.2)
            yield game, host.session, guest.session


@pytest.mark.parametrize("window_fights", [False, True])
def test_until_the_reveal_nothing_depends_on_a_pick_or_a_guess(open_game, clock, window_fights):
    def until_the_reveal(pick, guess):
        with a_party(open_game, clock, window_fights) as (game, ring, waiting):
            game.app.canvas.start_painting()
            assert ("Guess the pick" in game.words) is not window_fights
            waiting.audience.guess(guess) if window_fights else game.key(ARROW_KEYS[guess])
            ring.press(ring.view.pointer, pick)
            seen = []
            for _ in range(20):
                game.run()
                seen.append(hash(game.pixels()))
            assert ("Guess is in" in game.words) is not window_fights
            before = tuple(seen), tuple(game.sounds)
            ring.press(ring.view.looker, Direction.LEFT)
            game.until_phase("reveal")
            game.run()
            assert "Oak" in game.words.split("\n")
            return before

    up, down = Direction.UP, Direction.DOWN
    assert len({until_the_reveal(*case) for case in ((up, up), (up, down), (down, up))}) == 1


def test_a_click_guesses_and_the_names_stay_into_the_next_round(open_game, clock):
    with a_party(open_game, clock) as (game, ring, _):
        game.click(ARROWS[Direction.UP])
        for phase, seat in (("pick", ring.view.pointer), ("look", ring.view.looker)):
            game.until_phase(phase)
            ring.press(seat, Direction.UP)
        game.until_phase("pick")
        game.key(pygame.K_UP)
        game.run(2)
        assert "Oak" in game.words.split("\n") and "Guess the pick" in game.words
        game.run(1.2)
        assert "Oak" not in game.words.split("\n")


@pytest.mark.parametrize("count", [1, 7, 11, 12, 22])
def test_every_guess_is_named_or_counted_beside_its_arrow(window, count):
    canvas, arrows = Canvas(window.surface), []
    canvas.arrow = lambda at, size, direction, colour: arrows.append(direction)
    roster = Roster(tuple(Person(id, f"{'n' * 22}{id:02}", 0) for id in range(count)))
    guesses = [RevealedGuess(id, list(Direction)[id % 4], 3 * (id == 4)) for id in range(count)]
    corners = CORNERS[: cards.draw_guesses(canvas, guesses, roster)]
    shown = Counter()
    for way, (text, _) in zip(arrows, canvas.texts, strict=True):
        shown[way] += int(text.split()[0]) if text.endswith("more") else 1
    assert shown == Counter(guess.direction for guess in guesses)
    assert any(text.endswith("more") for text, _ in canvas.texts) is (count > 11)
    assert canvas.texts[0][0].endswith("04: 3 in a row!") is (count > 4)
    boxes = [box.inflate(0, -6) for _, box in canvas.texts]
    assert all(len(box.collidelistall(boxes)) == 1 for box in boxes)
    assert all(any(corner.contains(box) for corner in corners) for box in boxes)


def test_a_streak_of_guesses_is_celebrated(open_game, clock):
    with a_party(open_game, clock) as (game, ring, _):
        for streak in (1, 2, 3):
            assert "streak" not in game.sounds
            game.until_phase("pick")
            game.key(pygame.K_UP)
            ring.press(ring.view.pointer, Direction.UP)
            game.until_phase("look")
            ring.press(ring.view.looker, Direction.DOWN)
            game.run(0.6)
            assert (f"Oak: {streak} in a row!" in game.words) is (streak > 1)
        assert "streak" in game.sounds


@pytest.mark.parametrize("name", TWISTS)
def test_a_twist_is_billed_at_the_count_in_and_in_the_ring(open_game, monkeypatch, name):
    monkeypatch.setattr("shadowbox.room.seating.rules_for_bout", lambda r, _: twisted(r, name))
    options = LaunchOptions(Mode.HOTSEAT, lineup=Lineup(FormatName.LEAGUE, ("A", "B", "C")))
    game, twist = open_game(options=options, count_in_seconds=1, **KEYS), TWISTS[name]
    game.click("Start")
    game.ready()
    game.until_phase("pick")
    for counting_in in (True, False):
        assert bool(game.view.count_in_s) is counting_in
        assert twist.title in game.words and twist.line in game.words
        game.run(1.1)
    assert "Overtime" not in game.words and game.sounds.count("bell") == 1
    colours = {way: game.colour_at((box.x + 9, box.y + 12)) for way, box in ARROWS.items()}
    lit = [way for way, colour in colours.items() if colour == pytest.approx(ALARM, abs=8)]
    assert lit == ([game.view.hot] if game.view.rules.hot_corner else [])


@pytest.mark.parametrize(("dodges", "hits"), [(15, 2), (25, 1), (13, 3)])
def test_overtime_is_announced_and_its_knockout_is_one(open_game, dodges, hits):
    game = open_game(overtime=True, cue_seconds=0, **KEYS | {"quick_reveal_seconds": 0.05})
    game.into_match("Hotseat")
    for _ in range(dodges):
        game.hotseat_round("up", "down")
    game.sounds.clear()
    *earlier, last = ("up", "left", "down")[:hits]
    said = ""
    for way in earlier:
        game.until_phase("pick")
        said += game.words
        game.hotseat_round(way, way)
        assert "wins the" not in game.words and loops_for(game.view) != ("murmur",)
    game.until_phase("pick")
    game.run(0.7)
    assert f"Overtime: {'one hit' if hits == 1 else 'two in a row'} wins!" in said + game.words
    assert {"Overtime", "KO"} <= set(game.words.split("\n"))
    assert game.sounds.count("bell") == 3 and "heartbeat" in game.sounds
    game.hotseat_round(last, last)
    game.run(0.2)
    assert "wins the game" in game.words and "KO" not in game.words.split("\n")
    assert "knockout" in game.sounds and loops_for(game.view) == ("murmur",)


def test_with_decoy_keys_only_the_last_counts_and_the_clock_cannot_lose_it(open_game):
    game = open_game(pick_seconds=2, **KEYS)
    game.into_match("Hotseat")
    assert "Hide your hand" in game.words and "Decoy keys" in game.words
    game.prefs.choose(decoy_keys=True)
    game.key(pygame.K_w, pygame.K_d, pygame.K_s)
    game.run(0.8)
    assert game.view.phase is Phase.PICK
    game.until_phase("look")
    game.key(pygame.K_DOWN)
    assert game.view.chain == (Direction.DOWN,)
    game.until_phase("pick")
    while game.view.phase is Phase.PICK:
        game.key(pygame.K_a, pygame.K_s)
    game.until_phase("look")
    game.key(pygame.K_UP)
    assert game.view.last_reveal.pick is Direction.LEFT


def test_alone_at_a_keyboard_a_pick_is_at_once(open_game):
    game = open_game(decoy_keys=True, **KEYS)
    game.into_match("Practice")
    assert "Decoy" not in game.words
    game.key(pygame.K_w)
    assert game.view.phase is Phase.CUE


def test_the_roles_change_sides_only_after_the_reveal(open_game):
    def pointer_x():
        return next(box.centerx for text, box in game.app.canvas.texts if text == "Pointer")

    game = open_game(**KEYS | {"quick_reveal_seconds": 0.7})
    game.into_match("Hotseat")
    before = pointer_x()
    game.hotseat_round("up", "down")
    while game.view.phase is Phase.REVEAL:
        assert pointer_x() == before
        game.run()
    game.run(0.4)
    assert pointer_x() > 640 > before


def test_a_lesson_across_a_network_shows_its_clock(other_machine, hosting, clock):
    reach_a_guests_first_look(hosting, other_machine, clock)
    hosting.run(2.5)
    assert "Lesson\n58" in hosting.words and "No clock" not in hosting.words


def test_next_is_a_whole_bout_and_a_final_has_none():
    people = tuple(Person(id, name, 0) for id, name in enumerate("ABCD"))
    contest = Contest(order=(0, 1, 2, 3), bouts=(Bout(0, 1), Bout(2, 0), Bout(3, 1)))
    roster = Roster(people, (0, 1), contest=contest)
    assert list(map(roster.name, roster.next_up)) == ["C", "A"]
    assert replace(roster, contest=replace(contest, bouts=(Bout(0, 1, 1),))).next_up == []
    assert replace(roster, contest=replace(contest, bouts=())).next_up == [2]


@pytest.mark.parametrize("size", [(1147, 645), (1920, 1080)])
def test_no_panel_covers_the_clock_the_arrows_or_a_face(open_game, window, other_machine, size):
    def assert_clear(words):
        """Every panel has a frame that is wider than the clock, an arrow or the head's gauge."""
        canvas, panels = game.app.canvas, []
        canvas.panel = lambda box, *look: panels.append(box)
        game.top.opened_at -= 0.001  # This has the still parts drawn again.
        game.run()
        del canvas.panel
        assert words in game.words
        waiting = game.view.looker if game.view.phase is Phase.PICK else game.view.pointer
        lesson = FEEDS[waiting] if game.view.in_lesson else None
        wide = [box for box in panels if box.width > 200 and box != lesson]
        assert wide and not any(
            box.collidelistall([CLOCK, *ARROWS.values(), *FEEDS]) for box in wide
        )

    window.resize(size)
    options = LaunchOptions(Mode.HOST, lineup=Lineup(FormatName.STAY, ("W" * 24, "M" * 24, "Oak")))
    game = open_game(
        cameras=TWO_CAMERAS,
        options=options,
        walkthrough=True,
        discovery_port=free_udp_port(),
        **QUICK,
    )
    game.click("continue")
    start_contest(game.session, game.prefs.settings)
    game.run(0.5)
    game.ready()
    game.until_phase("pick")
    assert_clear("your first pick")
    game.top.note(Guesses((), (), (RevealedGuess(2, Direction.UP, 0),) * 22))
    assert_clear("14 more")
    game.app.context.notify("Something happened.")
    assert_clear("Something happened.")
    other_machine(Mode.JOIN, game, name="Newt")
    assert_clear("Newt")
    game.hotseat_round("up")
    game.detector(1).unplugged = True
    game.run(0.6)
    assert_clear("Waiting for the camera")


def test_the_knockout_star_covers_no_arrow_and_no_face(window):
    canvas, drawn = Canvas(window.surface), []
    canvas.star = lambda at, size, *look: drawn.append(around(at, size, size))
    up = Direction.UP
    Punch(Reveal(0, up, up, (up,), (up,), 1), 0, True).draw_verdict(canvas, 1)
    kept_clear = [CLOCK, *ARROWS.values(), *CHAIN, *CHOICES, *FACES]
    assert drawn and not any(box.collidelistall(kept_clear) for box in drawn)


def test_the_lobby_fits_memory_overtime_and_the_bot(open_game):
    game = open_game(rules=RuleSet.MEMORY, **KEYS)
    game.click("Practice")
    game.click("continue")
    boxes = [widget.box for widget in game.top.widgets()]
    about = next(box for text, box in game.app.canvas.texts if "replays" in text)
    assert game.widget("Overtime") and game.widget("Bot") and not about.collidelistall(boxes)
    assert all(len(box.collidelistall(boxes)) == 1 for box in boxes)


def test_only_the_final_is_billed_as_the_final(open_game):
    options = LaunchOptions(Mode.HOST, lineup=Lineup(FormatName.BRACKET, ("Ash", "Elm", "Oak")))
    game = open_game(options=options, discovery_port=free_udp_port(), cue_seconds=0, **KEYS)
    start_contest(game.session, game.prefs.settings)
    playing = []
    game.app.context.sound.loop = lambda loops, now: playing.append(loops)
    for is_final in (False, True):
        game.until(lambda: game.scene == "NextUp")
        game.sounds.clear()
        game.ready()
        game.until_phase("pick")
        assert ("ring2" in playing[-1]) is ("roar" in game.sounds) is is_final
        for way in ("up", "left", "down"):
            game.hotseat_round(way, way)
            assert ("The final" in game.words) is is_final
        assert ("Next:" in game.words) is not is_final
