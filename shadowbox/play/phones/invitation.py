"""Whether phones have been invited to a room. Until they are, nothing listens for one."""

from shadowbox.game.events import Event
from shadowbox.net.interfaces import shown_addresses
from shadowbox.play.host.server import Server
from shadowbox.play.local.people import LocalPeople
from shadowbox.play.phones.guests import Phone, PhoneGuests
from shadowbox.play.reports import PhonesInvited, Reporter
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.saved_party import SavedPhones


class Invitation:
    def __init__(
        self, server: Server, people: LocalPeople, prefs: Preferences, report: Reporter
    ) -> None:
        self.guests: PhoneGuests | None = None
        self._key = b""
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
        self._report(PhonesInvited(self.guests.url))
        return self.guests

    def answer_calls(self, now: float) -> None:
        if self.guests:
            self.guests.answer_calls(now)

    def show(self, events: list[Event], now: float) -> None:
        if self.guests:
            self.guests.show(events, now)

    def close(self) -> None:
        if self.guests:
            self.guests.close()
        self.guests = None
