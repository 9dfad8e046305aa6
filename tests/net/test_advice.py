import pytest

from shadowbox.net import advice
from shadowbox.net.wire.limits import PROTOCOL
from shadowbox.net.wire.messages import Refuse


@pytest.mark.parametrize(
    ("protocol", "release", "fix"),
    [
        (PROTOCOL - 1, "9.0.0", "The host needs to update."),
        (PROTOCOL + 1, "1.0.0", "You need to update."),
    ],
)
def test_a_refusal_for_version_names_the_side_that_is_behind(monkeypatch, protocol, release, fix):
    monkeypatch.setattr(advice, "__version__", "1.2.0")
    message = advice.refusal(Refuse("version", protocol, release))
    assert message.startswith(f"The host has Shadowbox {release} ")
    assert "you have 1.2.0" in message
    assert message.endswith(fix)
