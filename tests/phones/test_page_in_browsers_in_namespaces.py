"""The page in Chromium, with the real web server and screens that the test chooses."""

import itertools
import time
from contextlib import closing

import pytest

from shadowbox.game.twists import TWISTS
from shadowbox.phones.messages import Answer, Claim, Join, NameTaken, Tap, TapKind, Withdraw
from shadowbox.phones.server import PhoneServer
from tests.support.browsers import LANDSCAPE, PORTRAIT, chromium, inside, wait_until
from tests.support.namespaces import network_of
from tests.support.phone_site import KEY

pytestmark = [pytest.mark.linux, pytest.mark.slow]

NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw Error('Blocked'); } })"
DOUBLE_TAP_S = 0.3
TRANSLATE = """
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); )
      if (text.parentElement.translate) text.data = text.data.toUpperCase();
"""
CY = [{"id": 7, "name": "Cy"}]
JOIN = {"step": "join", "can_play": True, "can_watch": True, "people": CY, "lost_phones": []}
GUESS = {
    **dict.fromkeys(("remaining_s", "reveal", "seat", "place_in_queue", "guessed_right")),
    **dict.fromkeys(("backed_right", "votes_needed")),
    "step": "guess",
    "round": 3,
    "name": "Cy",
    "points": 0,
    "next_tap": 5,
    "standings": [],
    "fighters": ["Ada", "Bo"],
    "score": [0, 0],
    "pointer": 0,
    "hits": 1,
    "hits_to_win": 3,
    "free": ["up", "down", "left"],
}
FINISHED = GUESS | {
    "step": "finished",
    "champion": "<b>Bo</b>",
    "best_guessers": [],
    "standings": [{"name": "<b>Bo</b>", "wins": 3, "points": 0}],
}


def answer(server, with_answer):
    (call,) = wait_until(server.take_calls, lambda: "the page sent nothing")
    call.answer(with_answer)
    return call


def press_for_call(phone, server, label):
    """A press is dropped if its button has only just replaced the one pressed before."""
    time.sleep(DOUBLE_TAP_S)
    phone.press(label)
    return wait_until(server.take_calls, lambda: "the page sent nothing")[0]


def check_the_pad(phone, server):
    assert set(phone.buttons) == {"Up", "Down", "Left"}
    pad = phone.driver.find_element("id", "pad")
    for size in (LANDSCAPE, PORTRAIT):
        phone.resize(size)
        boxes = [button.rect for button in pad.find_elements("tag name", "button")]
        assert len({(box["x"], box["y"]) for box in boxes}) == 4
        for box in boxes:
            assert min(box["width"], box["height"]) >= 64
            assert box["x"] + box["width"] <= size[0]
            assert box["y"] + box["height"] <= size[1]

    untouched = pad.screenshot_as_png
    phone.press("Left")
    assert answer(server, Answer(True)).message == Tap(5, 3, TapKind.MOVE, "left")
    phone.wait_for("Your tap counted.")
    assert pad.screenshot_as_png == untouched
    phone.buttons["Up"].send_keys(" ")
    assert answer(server, Answer(False, "Too late.")).message.number == 6
    phone.wait_for("Not counted. Too late.")
    assert pad.screenshot_as_png == untouched


def check_twists_and_waits(phone, show):
    guessed = {"guessed_right": True, "guess_points": 2, "guess_streak": 3}
    for screen, words in (
        ({"step": "back", "twist": "Blitz! Be quick."}, "Blitz! Be quick."),
        ({"in_lesson": "Ada"}, "A first go for Ada"),
        ({"frozen": True, "awaited_phone": "Bo"}, "Waiting for Bo's phone."),
        (guessed | {"hot": "left"}, "3 right in a row, +2!"),
    ):
        show(screen)
        phone.wait_for(words)
    assert [lit.text for lit in phone.driver.find_elements("class name", "hot")] == ["Left"]


@pytest.fixture
def network(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with network_of("a") as network:
        yield network


def serve(network, screens, port=0, key=KEY):
    with inside(network, "a"):
        server = PhoneServer("192.168.77.1", port, "secret", key)
    server.publish(screens)
    return closing(server)


def type_code(phone, code):
    (field := phone.driver.find_element("id", "code")).clear()
    field.send_keys(code)
    phone.press("Continue")


def test_a_phone_is_refused_claims_a_name_taps_in_secret_and_is_removed(network):
    with serve(network, {None: JOIN}) as server, chromium(network, "a") as phone:
        phone.join(f"http://192.168.77.1:{server.port}/#secret", "Di", "Only watch and guess")
        call = answer(server, Answer(False, "The room is full."))
        assert call.message == Join("Di", watch=True)
        phone.wait_for("The room is full.")

        taken = NameTaken(False, person=7, name="Cy")
        for reply, message in (
            ("No, I'm somebody else", Join("Di", namesake=True)),
            ("Yes, that's me", Claim(7)),
        ):
            press_for_call(phone, server, "Play").answer(taken)
            phone.wait_for("Are you Cy?")
            (sent := press_for_call(phone, server, reply)).answer(Answer(True))
            assert sent.message == message
        server.publish({None: JOIN, call.token: {"step": "consent", "name": "Cy"}})
        phone.wait_for("Ask the host")
        (sent := press_for_call(phone, server, "Cancel")).answer(Answer(True))
        assert sent.message == Withdraw()

        server.publish({None: JOIN, call.token: GUESS})
        phone.wait_for("Your guess")
        check_the_pad(phone, server)
        check_twists_and_waits(phone, lambda s: server.publish({None: JOIN, call.token: GUESS | s}))

        server.publish({None: JOIN, call.token: FINISHED})
        phone.wait_for("<b>Bo</b> is the champion!")
        assert phone.driver.find_element("css selector", "tbody th").text == "<b>Bo</b>"

        server.why_out = {call.token: "Taken out of the room."}
        server.publish({None: JOIN})
        phone.wait_for("Taken out of the room.")
        server.secret = "renewed"
        phone.wait_for("Ask the host to show the code")
        assert phone.page_errors() == []


def test_a_phone_with_no_storage_types_the_code_and_keeps_to_its_own_host(network):
    with chromium(network, "a") as phone:
        phone.driver.execute_cdp_cmd(
            "Page.addScriptToEvaluateOnNewDocument", {"source": NO_STORAGE}
        )
        with serve(network, {None: JOIN | {"people": [], "lost_phones": CY}}) as server:
            phone.driver.get(f"http://192.168.77.1:{server.port}")
            phone.wait_for("Type the code")
            type_code(phone, "wrong")
            phone.wait_for("old or mistyped")
            type_code(phone, "Secret ")
            phone.wait_for("Welcome back")
            phone.press("I am Cy")
            screens = {None: JOIN, answer(server, Answer(True)).token: GUESS}
        with serve(network, screens, server.port, key=b"x" * 32) as impostor:
            phone.wait_for("This is a new game")
            assert not impostor.connected
        with serve(network, screens, server.port) as resumed:
            phone.wait_for("Your guess")
            phone.driver.refresh()
            phone.press("Up")
            assert answer(resumed, Answer(True)).message.direction == "up"
        with serve(network, {None: JOIN}, server.port, key=b"x" * 32):
            phone.wait_for("This is a new game")
            type_code(phone, "secret")
            phone.wait_for("Step into the ring")
        assert phone.page_errors() == []


def check_fingers(phone, server):
    x, y = phone.middle_of(phone.buttons["Up"])
    hand = 0, 160, 100
    phone.touch("Start", hand)
    phone.touch("Start", hand, (1, x, y))
    phone.touch("End")
    assert answer(server, Answer(True)).message.direction == "up"
    x, y = phone.middle_of(phone.buttons["Left"])
    phone.touch("Start", (0, x, y))
    phone.touch("Move", (0, x + 25, y))
    phone.touch("End")
    assert answer(server, Answer(True)).message.direction == "left"
    phone.wait_for("Your tap counted.")

    x, y = phone.middle_of(phone.buttons["Sit out"])
    phone.touch("Start", hand)
    phone.touch("Start", hand, (1, x - 12, y))
    phone.touch("Move", hand, (1, x + 12, y))
    phone.touch("End")
    phone.wait_for("even a final")
    phone.press("No, keep playing")
    phone.wait_for("Your guess")
    assert server.take_calls() == []


def check_forced_colours(phone, server):
    features = [{"name": "forced-colors", "value": "active"}]
    usual = (up := phone.buttons["Up"]).screenshot_as_png
    phone.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
    arrow = "return getComputedStyle(arguments[0], '::before').backgroundColor"
    assert phone.driver.execute_script(arrow, up) == "rgb(255, 208, 54)"
    untouched = up.screenshot_as_png
    press_for_call(phone, server, "Up").answer(Answer(True))
    phone.wait_for("Your tap counted.")
    assert up.screenshot_as_png == untouched != usual


def test_the_page_copes_with_fingers_forced_colours_a_translator_and_seven_tabs(network):
    guess = GUESS | {"can_sit_out": True}
    with serve(network, {None: guess}) as server, chromium(network, "a") as phone:
        phone.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": True})
        phone.driver.get(url := f"http://192.168.77.1:{server.port}/#secret")
        phone.wait_for("Your guess")
        check_fingers(phone, server)
        check_forced_colours(phone, server)

        phone.driver.execute_script(TRANSLATE)
        server.publish({None: guess | {"round": 4, "points": 1}})
        phone.wait_for("1 point")
        assert "WHICH WAY DOES Ada POINT?" in phone.text and "counted" not in phone.text.lower()

        server.publish({None: guess | {"step": "pick", "seat": 0, "remaining_s": 3.3}})
        phone.wait_for("MOVE NOW, OR LOSE!")
        lost = {"step": "result", "name": "Ada", "winner": "Bo", "lost_by": "no_pick"}
        server.publish({None: guess | lost})
        phone.wait_for("You ran out of time to pick. Bo won the game.")
        server.publish({None: guess | {"step": "waiting", "awaited": ["Cy"], "sitting_out": True}})
        phone.wait_for("They're waiting for you")

        server.publish({None: guess})
        for _ in range(6):
            phone.driver.switch_to.new_window("window")
            phone.driver.get(url)
            phone.wait_for("Your guess")
        press_for_call(phone, server, "Down").answer(Answer(True))
        phone.wait_for("Your tap counted.")
        phone.driver.switch_to.window(phone.driver.window_handles[0])
        phone.press("PLAY HERE")
        phone.wait_for("Your guess")
        assert phone.page_errors() == []


def fullest_screens():
    """Yield a name and a screen, with eight players and the widest names."""
    names = [f"{'W' * 23}{number}" for number in range(8)]
    people = [{"id": id, "name": name} for id, name in enumerate(names)]
    yield "join", JOIN | {"people": people, "why_out": "The host took this phone out of the room."}
    yield "welcome_back", JOIN | {"people": [], "lost_phones": people}
    yield "consent", {"step": "consent", "name": names[0]}
    room = GUESS | {
        **dict.fromkeys(("guessed_right", "backed_right", "overtime", "can_sit_out"), True),
        "name": names[2],
        "points": 100,
        "fighters": names[:2],
        "standings": [{"name": name, "wins": 4, "points": 100} for name in names],
        "reveal": {"pointer": 0, "pick": "right", "look": "down"},
        "place_in_queue": 6,
        "awaited": names[3:],
        "best_guessers": names[3:],
        "champion": names[0],
        "winner": names[1],
        "lost_by": "no_pick",
        "votes_needed": 5,
        "length_s": 8,
        "twist": max((f"{twist.title}! {twist.line}" for twist in TWISTS.values()), key=len),
        "hot": "left",
        "guess_points": 2,
        "guess_streak": 12,
    }
    for step in ("gathering", "waiting", "back", "reveal", "result", "finished"):
        yield step, room | {"step": step}
    yield "guess", room | {"remaining_s": 8}
    fighter = room | {"seat": 0, "name": names[0], "final": True}
    for step in ("ready", "count_in", "picked", "face_the_camera", "get_ready"):
        yield step, fighter | {"step": step}
    for step in ("pick", "look", "turn_your_head"):
        yield step, fighter | {"step": step, "remaining_s": 8}
    yield "lesson", fighter | {"step": "look", "in_lesson": names[0]}
    yield "locked", room | {"frozen": True, "awaited_phone": names[0], "remaining_s": 8}
    yield "hurry", fighter | {"step": "pick", "remaining_s": 2}
    yield "code", {"step": "code", "why_not": "That code is old or mistyped."}


def test_no_screen_needs_scrolling_for_its_buttons(network, tmp_path):
    """The screenshots are left in pytest's temporary folder, to be looked at."""
    out_of_sight = """
        const answer = document.getElementById("answer");
        answer.textContent ||= "Not counted. That way is already in the chain.";
        const parts = document.querySelectorAll("button:not(#people *), #prompt, #timer, #answer");
        return [...parts].filter((part) => {
          const { top, bottom, left, right } = part.getBoundingClientRect();
          return Math.min(top, left) < 0 || bottom > arguments[1] || right > arguments[0];
        }).map((part) => part.id);
    """
    cut_off, numbers = {}, itertools.count(10)

    def measure(name):
        for size in (LANDSCAPE, PORTRAIT):
            phone.resize(size)
            if parts := phone.driver.execute_script(out_of_sight, *size):
                cut_off[name, size] = parts
            phone.driver.save_screenshot(tmp_path / f"{size[0]}-{next(numbers)}-{name}.png")

    def prompt():
        return phone.driver.find_element("id", "prompt").text

    with (
        serve(network, {None: GUESS | {"can_sit_out": True}}) as server,
        chromium(network, "a") as phone,
    ):
        phone.driver.get(f"http://192.168.77.1:{server.port}/#secret")
        phone.press("Sit out")
        measure("sit_out")
        for number, (name, screen) in enumerate(fullest_screens()):
            before = prompt()
            server.publish({None: screen | {"round": number} if "round" in screen else screen})
            wait_until(lambda before=before: prompt() != before, prompt)
            measure(name)
            if name == "join":
                phone.driver.find_element("id", "name").send_keys("W\n")
                answer(server, NameTaken(False, person=0, name="W" * 24))
                phone.wait_for("Are you")
                measure("are_you")
                phone.press("Yes, that's me")
                answer(server, Answer(True))
                server.publish({None: GUESS})
                phone.wait_for("Your guess")
    assert cut_off == {}
