"""Whether phones have been invited to a room. Until they are, nothing listens for one."""

import math

from shadowbox.game.events import Event
from shadowbox.game.inputs import PhoneAway
from shadowbox.game.rules import SEATS
from shadowbox.net.interfaces import shown_addresses
from shadowbox.phones.messages import Token
from shadowbox.play.host.server import Server
from shadowbox.play.local.people import LocalPeople
from shadowbox.play.phones.guests import Phone, PhoneGuests
from shadowbox.play.reports import PhonesInvited, Reporter
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.saved_party import SavedPhones

_NETWORK_CHECK_S = 2.0


class Invitation:
    def __init__(
        self, server: Server, people: LocalPeople, prefs: Preferences, report: Reporter
    ) -> None:
        self.guests: PhoneGuests | None = None
        self.lost_its_port = False  # The phones of a resumed party are calling another port.
        self._key = b""
        self._check_network_at = -math.inf
        self._ever_connected: set[Token] = set()
        self._server, self._people, self._prefs, self._report = server, people, prefs, report

    @property
    def saved(self) -> SavedPhones | None:
        if self.guests is None:
            return None
        gateway, tokens = self.guests.gateway, {p.token: p.person for p in self.guests.phones}
        return SavedPhones(gateway.port, gateway.secret, self._key, tokens)

    def open(self, saved: SavedPhones | None = None) -> PhoneGuests:
        """Start listening, unless that is done already. It raises ShadowboxError if it cannot."""
        if self.guests:
            return self.guests
        settings = self._prefs.settings
        # The web server is imported only now, so that a game without phones does not pay for it.
        from shadowbox.phones.server import PhoneServer

        saved = saved or SavedPhones(settings.phone_port)
        gateway = PhoneServer(settings.bind, saved.port, saved.secret, saved.key)
        self._key = saved.key
        self.guests = PhoneGuests(
            self._server,
            gateway,
            shown_addresses(settings.bind)[0],
            lambda name: self._people.add_by_phone(self._server, name),
        )
        self.guests.phones = [Phone(person, token) for token, person in saved.tokens.items()]
        self.guests.show([], 0.0)
        self.lost_its_port = bool(saved.tokens) and saved.port not in (0, gateway.port)
        if self.lost_its_port:
            gateway.return_to(saved.port)
            self._server.notices.append(
                f"The phones' port, {saved.port}, is in use. They come back when it is free, "
                "or can scan the code again."
            )
        self._report(PhonesInvited(self.guests.url))
        return self.guests

    def answer_calls(self, now: float) -> None:
        if self.guests:
            self.guests.answer_calls(now)
            self._note_absent_phones(self.guests)

    def show(self, events: list[Event], now: float) -> None:
        if self.guests:
            self.guests.show(events, now)
        # Listing the adapters can be slow enough to drop a frame of a round.
        if not self._server.view.phase.timed:
            self.follow_network(now)

    def follow_network(self, now: float) -> None:
        """While there is no network the address is kept, since it will probably come back."""
        if self.guests is None or now < self._check_network_at:
            return
        self._check_network_at = now + _NETWORK_CHECK_S
        found = shown_addresses(self._prefs.settings.bind)
        if not found or found[0].startswith(("127.", "169.254.")):
            return
        if found[0] != self.guests.address:
            # Phones can still reach an address that has only stopped being the first.
            if self.guests.phones and self.guests.address not in found:
                self._server.notices.append("The network has changed. Phones must scan again.")
            self.guests.address = found[0]
            self._report(PhonesInvited(self.guests.url))

    def close(self) -> None:
        if self.guests:
            self.guests.close()
        self.guests = None

    def _note_absent_phones(self, guests: PhoneGuests) -> None:
        """Somebody whose phone has not been back since a resume is playing without it."""
        server, connected = self._server, guests.gateway.connected
        self._ever_connected &= {phone.token for phone in guests.phones}
        self._ever_connected |= connected
        away = {p.person for p in guests.phones if p.token in self._ever_connected - connected}
        here = {p.person for p in guests.phones if p.token in connected}
        for seat in SEATS:
            person, fighter = server.roster.in_seat(seat), server.room.match.players[seat]
            if person and fighter.present:
                news = PhoneAway(person.id in away, person.id in here)
                if news != PhoneAway(fighter.phone_away, fighter.on_phone):
                    server.act(person.machine, seat, news)
