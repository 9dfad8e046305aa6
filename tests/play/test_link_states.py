from functools import reduce

import pytest

from shadowbox.play.link.states import Ending, LinkEvent, LinkState, LinkStatus


def after(*events):
    return reduce(LinkStatus.after, events, LinkStatus())


def test_a_silence_ends_at_the_next_message():
    assert after(LinkEvent.SILENCE) == LinkStatus(LinkState.SILENT)
    assert after(LinkEvent.SILENCE, LinkEvent.HEARD) == LinkStatus(LinkState.LIVE)


def test_no_silence_ends_a_link():
    assert after(LinkEvent.SILENCE, LinkEvent.TIMED_OUT) == LinkStatus(LinkState.AWAY)


@pytest.mark.parametrize("later", LinkEvent)
def test_the_first_ending_stands_and_nothing_reopens_a_link(later):
    status = after(LinkEvent.REMOVAL, later)
    assert status.ending is Ending.REMOVED and status.state in (LinkState.CLOSING, LinkState.CLOSED)
    assert (status.state is LinkState.CLOSED) == (later is LinkEvent.HUNG_UP)
