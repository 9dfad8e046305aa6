from shadowbox.game.names import MAX_NAME_LENGTH
from shadowbox.net.wire.codec import decode, encode
from shadowbox.net.wire.framing import Deframer, frame
from shadowbox.net.wire.limits import MAX_ITEMS, MAX_MESSAGE_BYTES
from shadowbox.net.wire.messages import State
from shadowbox.room.contest import Bout, Contest, Standing
from shadowbox.room.players import MOST_PEOPLE, Backing, Device, Person, Roster, Spectator
from tests.net.wire.samples import REVEAL, VIEW


def test_the_fullest_room_fits_in_one_message():
    ids, name = range(300, 300 + MOST_PEOPLE), "\U0001f94a" * MAX_NAME_LENGTH
    roster = Roster(
        tuple(Person(id, name, id, device=Device.COMPUTER_AND_PHONE) for id in ids),
        spectators=(Spectator(300, name),) * 4,
        contest=Contest(
            bouts=(Bout(300, 301, 0, 300),) * MAX_ITEMS,
            standings=tuple(Standing(id, *[300] * 9) for id in ids),
        ),
        backings=(Backing(300, 0),) * 22,
    )
    state, reader = State(VIEW, (REVEAL,) * 8, room=roster), Deframer(MAX_MESSAGE_BYTES)
    reader.feed(frame(encode(state)))
    assert decode(reader.next()) == state
