"""Real browsers join the real game by its invitation, at a private address."""

import re
import time
from contextlib import ExitStack, contextmanager

import pytest

from tests.support.browsers import LANDSCAPE, chromium, play, wait_until, webkit
from tests.support.namespaces import network_of

pytestmark = [pytest.mark.linux, pytest.mark.slow]

MARKUP = "<img src=x><b>Bo</b>"
OFFLINE_S = 60


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@contextmanager
def league(tmp_path, *roles, mode="host", players=3):
    """The timers are long, so that a loaded machine or an absent phone loses nothing."""
    (config := tmp_path / "c.toml").write_text("pick_seconds = 300\nlook_seconds = 300")
    party = "--party", "league", "--players", players, "--phones", "--fast", "--config", config
    with network_of("Host", *roles) as network, network.game("Host", mode, *party) as host:
        url = host.next("phones")["url"]
        assert url.startswith("http://192.168.77.1:")
        yield network, host, url


def points(phone):
    return int(re.search(r"(\d+) points?", phone.text)[1])


def test_four_phones_finish_a_league_through_reloads_double_taps_and_a_minute_offline(tmp_path):
    names = "Ada", MARKUP, "Cy", "Di"
    with ExitStack() as stack:
        network, host, url = stack.enter_context(
            league(tmp_path, "a", "b", mode="hotseat", players=5)
        )
        ada, other, *_ = phones = [stack.enter_context(chromium(network, role)) for role in "abbb"]
        other.resize(LANDSCAPE)
        for phone, name in zip(phones, names, strict=True):
            phone.join(url, name)
            phone.wait_for("0 points")

        play(phones, until=lambda: points(ada) > 0, taps=2)
        earned = points(ada)
        for phone, name in zip(phones, names, strict=True):
            phone.driver.refresh()
            wait_until(lambda p=phone, n=name: p.text.startswith(n), lambda p=phone: p.text)
        assert points(ada) >= earned

        network.partition(True, "a")
        back_at = time.monotonic() + OFFLINE_S
        ada.wait_for("Reconnecting")
        ada.wait_for("No answer from the host")
        assert "scan" not in ada.text
        time.sleep(max(0, back_at - time.monotonic()))
        network.partition(False, "a")
        wait_until(lambda: "No answer" not in ada.text, lambda: ada.text)
        assert points(ada) >= earned

        assert play(phones, until=lambda: host.process.poll() is not None, taps=2) == set(phones)
        events = host.finish("party_over")
        over = host.events[-1]
        for phone, name in zip(phones, names, strict=True):
            champion = "You are" if name == over["champion"] else f"{over['champion']} is"
            phone.wait_for(f"{champion} the champion!")
            assert points(phone) == over["guess_points"].get(name, 0)
        assert len([event for event in events if event["event"] == "match_over"]) == 10 + 1
        assert not {event["reason"] for event in events if "reason" in event} & {"timeout"}
        assert MARKUP in other.text
        for phone in phones:
            assert not phone.driver.find_elements("css selector", "img, b")
            urls = phone.requested_urls()
            origin = url.rpartition("/")[0]
            assert f"{origin}/main.js" in urls
            assert {u for u in urls if not u.startswith((f"{origin}/", "data:"))} == set()
            assert phone.page_errors() == []


def test_webkit_joins_and_finishes_a_league(tmp_path):
    with league(tmp_path, "a", "b") as (network, host, url), ExitStack() as stack:
        stack.enter_context(network.game("b", "join", "--fast"))
        phone = stack.enter_context(webkit(network, "a"))
        phone.join(url, "Ada")
        assert play([phone], until=lambda: host.process.poll() is not None) == {phone}
        host.finish("party_over")
        assert "Ada" in host.events[-1]["wins"]
