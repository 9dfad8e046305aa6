"""Compares JSON events between releases. A later release may add kinds of event, and fields."""

from tests.support.processes import MATCH_EVENTS

# Every machine in a room prints these alike. Release 1 has only the MATCH_EVENTS.
_SHARED_KINDS = {"match_start", *MATCH_EVENTS, "party_over"}


def assert_same_play(old_events, new_events):
    """Check that the current release printed all that the earlier one did, in the same order."""
    expected = [event for event in old_events if event["event"] in _SHARED_KINDS]
    fields = {event["event"]: event.keys() for event in expected}
    assert fields.keys() >= set(MATCH_EVENTS), "the earlier release did not play a whole match"
    printed = [
        {field: event.get(field) for field in fields[event["event"]]}
        for event in new_events
        if event["event"] in fields
    ]
    assert printed == expected
