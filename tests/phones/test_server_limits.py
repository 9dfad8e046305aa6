import contextlib
import json
import logging

import pytest

from shadowbox.phones import limits
from shadowbox.phones.messages import Answer
from shadowbox.phones.sealing import REQUEST_BYTES
from tests.support.clock import eventually
from tests.support.phone_site import JOIN, SECRET, TAP, PhoneSite, wait_until_dropped


@pytest.fixture
def site(clock, monkeypatch):
    monkeypatch.setattr("shadowbox.clock.now", clock)
    with PhoneSite() as site:
        yield site


def tap(site):
    return site.one.seal(TAP).data


def refusal(site, body, **headers):
    """Return the status of a POST that the game must never hear of."""
    reply = site.ask("/call", body, **headers)
    assert site.server.take_calls() == []
    return reply.status


def step(site, code, **more):
    site.newcomer.code = code
    return site.listen(site.newcomer, **more).next()["step"]


@pytest.mark.parametrize("host", ["localhost:{}", "game.example:{}", "127.0.0.2:{}", "127.0.0.1:1"])
def test_host_must_be_this_address_and_port(site, host):
    assert refusal(site, tap(site), Host=host.format(site.server.port)) == 403


@pytest.mark.parametrize(
    "origin", ["null", "http://127.0.0.1:1", "https://{}", "http://{}.example"]
)
def test_origin_must_be_the_pages_own(site, origin):
    assert refusal(site, tap(site), Origin=origin.format(site.host)) == 403


def test_wrong_codes_are_capped_for_a_minute_but_the_rooms_phones_still_get_in(site, clock):
    for number in range(limits.MOST_WRONG_SECRETS_A_MINUTE):
        assert step(site, f"wrong{number}") == "code"
    assert step(site, SECRET) == "code"
    assert site.listen(site.one).next() == {"name": "One"}
    clock.advance(60)
    assert step(site, SECRET) == "join"


def test_retrying_an_old_link_shuts_nobody_out(site):
    for _ in range(limits.MOST_WRONG_SECRETS_A_MINUTE + 1):
        assert step(site, "old") == "code"
    assert step(site, SECRET) == "join"


@pytest.mark.parametrize(("name", "kind"), [("one", "TOKEN"), ("newcomer", "ADDRESS")])
def test_a_fast_caller_is_refused_alone_and_only_for_a_second(clock, monkeypatch, name, kind):
    monkeypatch.setattr("shadowbox.clock.now", clock)
    monkeypatch.setattr(limits, f"MOST_REQUESTS_A_SECOND_BY_{kind}", 3)
    with PhoneSite() as site:
        phone = getattr(site, name)
        clock.advance(1)
        assert [site.listen(phone).response.status for _ in range(3)] == [200] * 3
        assert refusal(site, phone.seal(TAP).data) == 429
        assert site.listen(site.two).response.status == 200
        clock.advance(1)
        assert site.listen(phone).response.status == 200


def test_replays_do_not_use_up_a_phones_rate(site):
    path = site.one.seal().stream_path
    for _ in range(limits.MOST_REQUESTS_A_SECOND_BY_TOKEN + 1):
        site.ask(path)
    assert site.listen(site.one).response.status == 200


def test_a_long_body_is_refused_before_it_is_sent(site):
    assert refusal(site, b"", **{"Content-Length": REQUEST_BYTES + 1}) == 413
    assert refusal(site, b"", **{"Content-Length": None, "Transfer-Encoding": "chunked"}) == 411


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"\xff",
        pytest.param(b'{"x":' + b"[" * 250, id="deep"),
        None,
        TAP | {"number": True},
        TAP | {"number": 2**53},
        TAP | {"round": -1},
        TAP | {"kind": "win"},
        TAP | {"direction": []},
        TAP | {"seat": 2},
        JOIN | {"name": 1},
        JOIN | {"name": "A", "watch": "no"},
        {"type": "claim", "person": 1.0},
    ],
)
def test_a_body_that_the_page_would_not_send_is_refused(site, body):
    text = body if isinstance(body, bytes) else json.dumps({"code": "", "message": body}).encode()
    assert refusal(site, site.one.seal_text(b"call", text).data) == 400


def test_a_call_that_the_game_does_not_take_in_time_is_withdrawn(site, monkeypatch):
    monkeypatch.setattr(limits, "ANSWER_TIMEOUT_S", 0.01)
    assert refusal(site, tap(site)) == 503


def test_calls_do_not_pile_up(site, monkeypatch):
    monkeypatch.setattr(limits, "MOST_WAITING_CALLS", 1)
    monkeypatch.setattr(limits, "ANSWER_TIMEOUT_S", 600)
    first = site.send("/call", tap(site))
    site.listen(site.newcomer)  # Once this is answered, the tap before it has been read.
    assert site.ask("/call", tap(site)).status == 503
    site.next_call().answer(Answer(True))
    assert site.reply(first).status == 200


def test_24_phones_fit_behind_one_address(site):
    for _ in range(24 * 5):
        site.connect()
    assert [site.listen(site.newcomer).response.status for _ in range(24)] == [200] * 24


@pytest.mark.parametrize("limit", ["MOST_CONNECTIONS", "MOST_CONNECTIONS_BY_ADDRESS"])
def test_one_connection_too_many_is_refused_until_another_goes(site, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    site.listen(site.two).next()
    link = site.send(site.one.seal().stream_path)
    eventually(lambda: len(site.server.connected) == 2)
    refused = site.reply(site.connect())
    assert refused.status == 503
    link.close()
    eventually(lambda: len(site.server.connected) == 1)
    assert site.listen(site.newcomer).response.status == 200


@pytest.mark.linux
def test_one_address_cannot_shut_out_another(site, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS_BY_ADDRESS", 1)
    monkeypatch.setattr(limits, "MOST_WRONG_SECRETS_A_MINUTE", 1)
    assert site.listen(site.newcomer).response.status == 200
    assert step(site, "wrong", source="127.0.0.2") == "code"
    assert step(site, SECRET, source="127.0.0.3") == "join"


def test_idle_and_slow_connections_are_dropped(site, monkeypatch):
    monkeypatch.setattr(limits, "PATIENCE_S", 0.2)
    silent, half_head = site.connect(), site.connect()
    half_head.sendall(b"GET / HTTP/1.1\r\nHo")
    half_body = site.send("/call", b"{", **{"Content-Length": 9})
    for link in (silent, half_head, half_body, site.send("/hello")):
        wait_until_dropped(link)


def test_a_phone_that_stops_reading_is_dropped(site, monkeypatch):
    monkeypatch.setattr(limits, "PATIENCE_S", 0.5)
    monkeypatch.setattr(limits, "PING_INTERVAL_S", 0.01)
    site.listen(site.one)
    eventually(lambda: site.server.connected)
    screens = ({"filler": "x" * 20_000, "n": number} for number in range(10**6))
    eventually(lambda: site.show(one=next(screens)) or not site.server.connected, 10)


def test_too_many_headers_are_refused(site):
    assert site.ask("/", **{f"X{n}": n for n in range(60)}).status == 400


def test_all_the_cookies_that_a_browser_can_hold_are_let_by_and_no_more(site):
    cookies = "; ".join(f"c{n}={'x' * 4090}" for n in range(180))
    assert site.ask("/", Cookie=cookies).status == 200
    with pytest.raises(ConnectionError):
        site.ask("/", Cookie=cookies, More=cookies)


MALFORMED = [
    b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03\r\n\r\n",
    b"GET /SECRET/ HTTP/9.9\r\n\r\n",
    b"GET /SECRET/\xff\x00 HTTP/1.1\r\nHEAD",
    b"GET http://[SECRET/ HTTP/1.1\r\nHEAD",
    b"GET http://127.0.0.1:99999/SECRET HTTP/1.1\r\nHEAD",
    b"GET /\xff HTTP/1.1\r\nHEAD",
    b"GET /%0d%0aX:y HTTP/1.1\r\nHEAD",
    b'GET /SECRET HTTP/1.1\r\nCookie: \xff=;;"; a,b=SECRET; $x\r\nHEAD',
    b"GET /SECRET HTTP/1.1\r\nno colon SECRET\r\nHEAD",
    b"GET /events?sealed=%ff%00SECRET HTTP/1.1\r\nHEAD",
    b"OPTIONS * HTTP/1.1\r\nHEAD",
    b"CONNECT 127.0.0.1:1 HTTP/1.1\r\nHEAD",
    b"POST /call HTTP/1.1\r\nContent-Length: -1\r\nHEAD",
    b"POST /call HTTP/1.1\r\nContent-Length: 2\r\nContent-Encoding: gzip\r\nHEAD{}",
    b"POST /call HTTP/1.1\r\nTransfer-Encoding: chunked\r\nHEADzz\r\n",
]


@pytest.mark.parametrize("raw", MALFORMED, ids=range(len(MALFORMED)))
def test_a_malformed_request_prints_nothing_and_logs_no_secret(
    site, monkeypatch, caplog, capfd, raw
):
    monkeypatch.setattr(limits, "PATIENCE_S", 0.3)
    caplog.set_level(logging.INFO)
    head = f"Host: {site.host}\r\nConnection: close\r\n\r\n".encode()
    link = site.connect()
    with contextlib.suppress(ConnectionError):
        link.sendall(raw.replace(b"SECRET", SECRET.encode()).replace(b"HEAD", head))
    wait_until_dropped(link)
    assert site.ask("/").status == 200
    site.server.close()
    assert [record for record in caplog.records if record.levelno > logging.INFO] == []
    assert SECRET not in caplog.text and capfd.readouterr() == ("", "")
