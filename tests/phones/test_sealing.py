"""What a listener or a forger can do with the real web server."""

import copy

import pytest
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers import Cipher
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.ciphers.algorithms import ChaCha20

from bundle.phone_match import Sealed
from shadowbox.phones import limits
from shadowbox.phones.messages import Answer
from tests.support.clock import eventually
from tests.support.phone_site import JOIN, TAP, PhoneSite, Stream


@pytest.fixture
def site():
    with PhoneSite() as site:
        yield site


def accepted(site, request, answer=None):
    """Return the sealed reply."""
    link = site.send("/call", request.data)
    site.next_call().answer(answer or Answer(True))
    return site.reply(link).read()


def is_refused(site, data):
    return site.ask("/call", data).status == 400 and site.server.take_calls() == []


@pytest.mark.parametrize("message", [JOIN, {"type": "claim", "person": 1}, TAP])
def test_a_request_counts_once_even_across_a_restart(site, message):
    accepted(site, request := site.one.seal(message))
    assert is_refused(site, request.data)
    with PhoneSite() as restarted:
        assert is_refused(restarted, request.data)


def test_a_request_with_any_byte_changed_is_refused_and_does_not_spoil_the_real_one(site):
    request = site.one.seal(TAP)
    for at, byte in enumerate(data := request.data):
        assert is_refused(site, data[:at] + bytes([byte ^ 0x80]) + data[at + 1 :])
        site.hang_up()
    assert is_refused(site, data[:-1]) and is_refused(site, b"")
    assert request.open(accepted(site, request))["counted"]


def test_a_replayed_stream_neither_counts_as_connected_nor_ends_the_real_one(site):
    stream = site.listen(site.one)
    stream.next()
    assert site.ask(stream.request.stream_path).status == 400
    site.show(one={"still": "here"})
    assert stream.next() == {"still": "here"}
    site.hang_up()
    eventually(lambda: not site.server.connected)
    assert site.ask(stream.request.stream_path).status == 400
    assert not site.server.connected


def test_a_call_cannot_be_used_to_open_a_stream(site):
    assert site.ask(site.one.seal(TAP).stream_path).status == 400


def test_knowing_a_phones_public_key_and_the_code_is_not_being_that_phone(site):
    site.newcomer.public = site.one.public
    assert is_refused(site, site.newcomer.seal(TAP).data)


@pytest.mark.parametrize("point", [0, 1, 2**255 - 20, 2**255 - 19])
def test_a_low_order_key_is_refused(site, point):
    site.newcomer.public, site.newcomer.shared = point.to_bytes(32, "little"), bytes(32)
    assert is_refused(site, site.newcomer.seal(JOIN).data)


@pytest.mark.parametrize("code", ["", "abc235", "é"])
def test_without_the_code_a_phone_sees_nothing_and_cannot_join(site, code):
    site.newcomer.code = code
    stream = site.listen(site.newcomer)
    assert (stream.next()["step"], stream.next()) == ("code", Stream.ENDED)
    request = site.newcomer.seal(JOIN)
    assert not request.open(site.ask("/call", request.data).read())["counted"]
    assert site.server.take_calls() == []


def test_a_reply_opens_only_once_for_its_own_request_and_direction(site):
    request, other = site.one.seal(TAP), site.one.seal(TAP)
    reply = accepted(site, request)
    assert request.open(reply)["counted"]
    keys = Cipher(ChaCha20(site.one.shared, bytes(16)), None).encryptor().update(bytes(64))
    for wrong in (request, other, Sealed(request.data, keys[:32])):
        with pytest.raises(InvalidTag):
            wrong.open(reply)
    assert ChaCha20Poly1305(keys[32:]).decrypt(reply[:12], reply[12:], request.data[32:44] + b"0")


def test_answers_have_one_length_and_so_have_screens(site):
    answers = Answer(True), Answer(False, "That way is crossed out.")
    assert len({len(accepted(site, site.one.seal(TAP), answer)) for answer in answers}) == 1
    site.show(one={}, two={"standings": [{"name": "N" * 24, "wins": 10, "points": 100}] * 24})
    streams = site.listen(site.one), site.listen(site.two)
    assert len({len(stream.response.readline()) for stream in streams}) == 1


def test_a_full_memory_starts_an_epoch_in_which_no_old_request_counts(site, monkeypatch):
    monkeypatch.setattr(limits, "MOST_REMEMBERED_REQUESTS", 3)
    stream, before = site.listen(site.one), copy.copy(site.one)
    stream.next()
    requests = [site.one.seal(TAP) for _ in range(2)]
    for request in requests:
        accepted(site, request)
    assert all(is_refused(site, request.data) for request in (*requests, before.seal(TAP)))
    site.one.greet()
    accepted(site, site.one.seal(TAP))
    site.show(one={"still": "here"})
    assert stream.next() == {"still": "here"}


def test_a_phone_is_not_turned_away_while_the_game_is_still_starting(site):
    site.server.publish({})
    assert site.listen(site.one).response.status == 503
