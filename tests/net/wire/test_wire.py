import struct
import tracemalloc

import cv2
import msgpack
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shadowbox.game.rules import Direction
from shadowbox.net.advice import version_clash
from shadowbox.net.discovery import from_datagram, to_datagram
from shadowbox.net.video import jpeg
from shadowbox.net.wire.codec import decode, encode
from shadowbox.net.wire.framing import Deframer, frame, unpack
from shadowbox.net.wire.limits import MAX_MESSAGE_BYTES, ProtocolError
from tests.net.wire.samples import SAMPLES, VERSION_1, VERSION_2

JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.text(max_size=30)
    | st.binary(max_size=9)
    | st.sampled_from(["up", "over", "reveal", 0, 1]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=4,
)


def drain(deframer):
    return list(iter(deframer.next, None))


def places(value):
    """Every (container, key) inside a message."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in list(keys):
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("name", VERSION_2)
def test_version_2_is_still_understood_and_still_spoken(name):
    recorded = bytes.fromhex(VERSION_2[name])
    if name in ("query", "offer"):
        assert from_datagram(recorded) == SAMPLES[name]
    else:
        assert decode(unpack(recorded[4:])) == SAMPLES[name]

    def within(old, new):
        if isinstance(old, dict):
            return all(key in new and within(value, new[key]) for key, value in old.items())
        if isinstance(old, list):
            return len(old) == len(new) and all(map(within, old, new))
        return old == new

    assert within(unpack(recorded[4:]), encode(SAMPLES[name]))


@given(st.lists(st.sampled_from(list(SAMPLES.values())), max_size=6), st.data())
def test_any_split_or_merge_of_the_stream_gives_the_same_messages(messages, data):
    stream = b"".join(frame(encode(message)) for message in messages)
    cuts = sorted(data.draw(st.lists(st.integers(0, len(stream)), max_size=12)))
    deframer, got = Deframer(MAX_MESSAGE_BYTES), []
    for start, end in zip([0, *cuts], [*cuts, len(stream)], strict=True):
        deframer.feed(stream[start:end])
        got += map(decode, drain(deframer))
    assert got == messages


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=40)
@given(data=st.data())
def test_a_damaged_message_is_refused_or_is_a_sound_one(name, data):
    raw = encode(SAMPLES[name])
    container, key = data.draw(st.sampled_from(list(places(raw))))
    if data.draw(st.booleans()):
        container[key] = data.draw(JUNK)
    else:
        del container[key]
    try:
        message = decode(unpack(msgpack.packb(raw)))
    except ProtocolError:
        return
    if message:
        assert decode(unpack(msgpack.packb(encode(message)))) == message


@pytest.mark.parametrize("name", SAMPLES)
def test_unknown_fields_are_ignored_at_every_level(name):
    raw = encode(SAMPLES[name])
    for container, _ in list(places(raw)):
        if isinstance(container, dict):
            container["from_the_future"] = [1, {"x": 2.5}]
    assert decode(unpack(msgpack.packb(raw))) == SAMPLES[name]


def test_unknown_messages_and_events_are_ignored():
    assert decode({"type": "taunt", "text": "ha"}) is None
    raw = encode(SAMPLES["state"])
    raw["events"].insert(0, {"type": "confetti"})
    assert decode(raw) == SAMPLES["state"]


@given(st.binary(max_size=60), st.integers(0, 120), st.integers(0, 120))
def test_a_damaged_datagram_is_dropped_or_is_a_sound_one(noise, start, end):
    whole = to_datagram(SAMPLES["offer"])
    if found := from_datagram(whole[:start] + noise + whole[end:]):
        assert from_datagram(to_datagram(found)) == found


@pytest.mark.parametrize(
    "payload",
    [
        b"\xdc\xff\xff" * 3000,
        b"\xdc\x00\x40" * 3000,
        b"\x81\xa1a" * 9 + b"\x01",
        msgpack.packb({"type": msgpack.ExtType(1, b"x")}),
        msgpack.packb({"type": "x" * 300}),
        msgpack.packb([1]),
        b"\x81\xa1\xff\x01",
        b"\x81\x90\x01",
        b"",
    ],
    ids=range(9),
)
def test_hostile_msgpack_is_refused_in_little_memory(payload):
    tracemalloc.start()
    with pytest.raises(ProtocolError):
        unpack(payload)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


def test_a_huge_length_is_refused_before_its_body_arrives():
    deframer = Deframer(1024)
    deframer.feed(struct.pack(">I", 1025))
    with pytest.raises(ProtocolError):
        deframer.next()


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("remaining_s", float("nan")),
        ("remaining_s", float("inf")),
        ("pointer", 2),
        ("pointer", True),
        ("last_reveal", None),
        ("chain", ["up"] * 4),
    ],
)
def test_a_view_that_a_screen_could_not_draw_is_refused(key, value):
    raw = encode(SAMPLES["state"])
    raw["view"][key] = value
    with pytest.raises(ProtocolError):
        decode(raw)


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("act", {"seat": 2}),
        ("act", {"input": {"type": "look", "round": -1, "index": 0, "direction": "up"}}),
        ("ack", {"number": 2**31}),
        ("hello", {"release": "9" * 33}),
        ("ping", {"type": "x" * 65}),
        ("welcome", {"token": "text"}),
        ("offer", {"port": 0}),
        ("state", {"room": {"people": [], "ring": [0, None]}}),
    ],
)
def test_a_field_out_of_bounds_is_refused(name, change):
    with pytest.raises(ProtocolError):
        decode(encode(SAMPLES[name]) | change)


def test_enough_of_version_1_is_read_to_say_who_must_update():
    assert from_datagram(bytes.fromhex(VERSION_1["query"])).protocol == 1
    offer = from_datagram(bytes.fromhex(VERSION_1["offer"]))
    for found in (offer, decode(unpack(bytes.fromhex(VERSION_1["refuse"])[4:]))):
        assert version_clash(found.protocol, found.release).endswith("The host needs to update.")


def test_a_peer_that_names_no_version_is_not_taken_for_ours():
    for unsaid in ({}, {"protocol": None, "release": None}):
        hello = decode({"type": "hello", "name": "B"} | unsaid)
        assert (hello.protocol, hello.release) == (1, "unknown")


def test_every_choice_but_a_direction_may_be_one_from_a_later_release():
    raw, changed = unpack(msgpack.packb(encode(SAMPLES["state with people"]))), set()
    for container, key in list(places(raw)):
        word = container[key]
        if (
            isinstance(word, str)
            and key not in ("type", "name", "twist")
            and word not in list(Direction)
        ):
            container[key] = "from_the_future"
            changed.add(key)
    view = decode(raw).view
    assert (view.rules.rule_set, view.phase, len(changed)) == ("classic", "cue", 12)


def test_names_lose_control_characters_and_have_a_limit():
    hello = encode(SAMPLES["hello"])
    assert decode(hello | {"name": "\x1b[31mB\x07\n"}).name == "[31mB"
    with pytest.raises(ProtocolError):
        decode(hello | {"name": "x" * 25})


def test_a_picture_is_measured_before_it_is_decoded(monkeypatch):
    image = np.full((480, 640, 3), (200, 90, 10), np.uint8)
    small = jpeg.compress(image, 320, 60)
    assert np.abs(jpeg.decompress(small).astype(int) - image[:240, :320]).max() < 6
    at = small.index(b"\xff\xc0") + 5
    bomb = small[:at] + struct.pack(">HH", 8000, 8000) + small[at + 4 :]
    png = cv2.imencode(".png", image)[1].tobytes()
    progressive = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_PROGRESSIVE, 1])[1].tobytes()
    with pytest.raises(ProtocolError):
        jpeg.decompress(small[: at + 4])
    monkeypatch.setattr(cv2, "imdecode", lambda *_: pytest.fail("decoded"))
    for data in (bomb, png, progressive, b"", b"\xff\xd8"):
        with pytest.raises(ProtocolError):
            jpeg.decompress(data)
