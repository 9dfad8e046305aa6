"""Whether phones have been invited to a room. Until they are, nothing listens for one."""

from shadowbox.errors import ShadowboxError
from shadowbox.game.events import Event
from shadowbox.net.interfaces import shown_addresses
from shadowbox.play.local_people import LocalPeople
from shadowbox.play.phone_guests import Phone, PhoneGuests, new_secret
from shadowbox.play.reports import PhonesInvited, Reporter
from shadowbox.play.server import Server
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.saved_party import SavedPhones


class Invitation:
    def __init__(
        self, server: Server, people: LocalPeople, prefs: Preferences, report: Reporter
    ) -> None:
        self.guests: PhoneGuests | None = None
        self._server, self._people, self._prefs, self._report = server, people, prefs, report

    @property
    def saved(self) -> SavedPhones | None:
        if self.guests is None:
            return None
        gateway, tokens = self.guests.gateway, {p.token: p.person for p in self.guests.phones}
        return SavedPhones(gateway.secret, gateway.port, tokens)

    def open(self, saved: SavedPhones | None = None) -> PhoneGuests:
        """Start listening, unless that is done already. It raises ShadowboxError if it cannot."""
        if self.guests:
            return self.guests
        settings = self._prefs.settings
        if settings.encrypted_only:
            raise ShadowboxError(
                "Phones use a link that is not encrypted. To invite them, allow playing without "
                "encryption in Options, or turn off encrypted_only."
            )
        # The web server is imported only now, so that a game without phones does not pay for it.
        from shadowbox.phones.server import PhoneServer

        secret, port = (saved.secret, saved.port) if saved else (new_secret(), settings.phone_port)
        gateway = PhoneServer(settings.bind, port, secret)
        self.guests = PhoneGuests(
            self._server,
            gateway,
            shown_addresses(settings.bind)[0],
            lambda name: self._people.add_by_phone(self._server, name),
        )
        tokens = saved.tokens if saved else {}
        self.guests.phones = [Phone(person, token) for token, person in tokens.items()]
        self.guests.show([], 0.0)
        self._report(PhonesInvited(self.guests.url))
        return self.guests

    def answer_calls(self, now: float) -> None:
        if self.guests and self._prefs.settings.encrypted_only:
            for phone in self.guests.phones:
                self.guests.remove(phone)
            self.close()
        if self.guests:
            self.guests.answer_calls(now)

    def show(self, events: list[Event], now: float) -> None:
        if self.guests:
            self.guests.show(events, now)

    def close(self) -> None:
        if self.guests:
            self.guests.close()
        self.guests = None
