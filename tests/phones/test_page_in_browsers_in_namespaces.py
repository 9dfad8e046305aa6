"""The page in Chromium, with the real web server and screens that the test chooses."""

from contextlib import closing

import pytest

from shadowbox.phones.messages import Answer, Claim, Join, Tap, TapKind
from shadowbox.phones.server import PhoneServer
from tests.support.browsers import LANDSCAPE, PORTRAIT, chromium, inside, wait_until
from tests.support.namespaces import network_of
from tests.support.phone_site import KEY

pytestmark = [pytest.mark.linux, pytest.mark.slow]

NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw Error('Blocked'); } })"
CY = [{"id": 7, "name": "Cy"}]
JOIN = {"step": "join", "can_play": True, "can_watch": True, "people": CY, "lost_phones": []}
GUESS = {
    **dict.fromkeys(("remaining_s", "reveal", "seat", "place_in_queue", "guessed_right")),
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

        phone.driver.find_element("tag name", "summary").click()
        phone.press("I am Cy")
        assert answer(server, Answer(True)).message == Claim(7)
        server.publish({None: JOIN, call.token: {"step": "consent", "name": "Cy"}})
        phone.wait_for("Ask the host")

        server.publish({None: JOIN, call.token: GUESS})
        phone.wait_for("Your guess")
        check_the_pad(phone, server)

        server.publish({None: JOIN, call.token: FINISHED})
        phone.wait_for("<b>Bo</b> is the champion!")
        assert phone.driver.find_element("css selector", "tbody th").text == "<b>Bo</b>"

        server.publish({None: JOIN})
        phone.wait_for("taken out of the room")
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
            phone.press("Up")
            assert answer(resumed, Answer(True)).message.direction == "up"
        with serve(network, {None: JOIN}, server.port, key=b"x" * 32):
            phone.wait_for("This is a new game")
            type_code(phone, "secret")
            phone.wait_for("Step into the ring")
        assert phone.page_errors() == []
