"""An earlier release and the current one connect directly, or say why they cannot."""

import pytest

from shadowbox import __version__
from shadowbox.net.transport.tls import check_code
from tests.compatibility.events import assert_same_play
from tests.compatibility.releases import having, lacking
from tests.support.lan import LOOPBACK
from tests.support.processes import Game

pytestmark = pytest.mark.slow

FLAGS = ("--headless", "--fast", "--json", "--seed", 1, "--bind", LOOPBACK)


def address_of(host):
    return f"{LOOPBACK}:{host.next('listening')['port']}"


@pytest.mark.parametrize("old_role", ["host", "guest"], ids=["old_host", "old_guest"])
@pytest.mark.parametrize("release", having("encryption"))
def test_a_direct_link_is_encrypted(old, old_role):
    roots = {"host": {}, "guest": {}, old_role: {"root": old.root}}
    with (
        Game("host", "--port", 0, "--name", "A", *FLAGS, **roots["host"]) as host,
        Game("join", address_of(host), "--name", "B", *FLAGS, **roots["guest"]) as guest,
    ):
        for game in (host, guest):
            assert game.next("connected")["encrypted"] is True
            game.finish()
    earlier, current = (host, guest) if old_role == "host" else (guest, host)
    assert_same_play(earlier.events, current.events)


@pytest.mark.parametrize("release", having("encryption"))
def test_both_screens_show_the_same_check_code(old):
    secrets = b"certificate", b"guest's nonce", b"host's nonce"
    code = f"from shadowbox.net.transport.tls import check_code; print(check_code(*{secrets}))"
    assert old.run_python(code).strip() == check_code(*secrets)


@pytest.mark.parametrize("release", lacking("party"))
def test_a_release_with_no_parties_is_told_which_version_to_get(old):
    with (
        Game("host", "--port", 0, "--party", "stay", *FLAGS) as host,
        Game("join", address_of(host), *FLAGS, root=old.root) as guest,
    ):
        assert guest.process.wait(120) == 1
        message = guest.process.stderr.read()
    assert f"The host has Shadowbox {__version__} " in message
    assert f"you have {old.release.version} " in message
    assert "You need to update" in message
