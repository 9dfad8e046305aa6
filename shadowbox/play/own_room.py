"""Opens a room on this machine, and keeps it in step with the settings."""

from shadowbox.game.bots.bot import Bot
from shadowbox.game.rules import Rules
from shadowbox.net.discovery import Beacon
from shadowbox.net.interfaces import shown_addresses
from shadowbox.net.listener import Listener
from shadowbox.play.controls.bot import BotControl
from shadowbox.play.hosting import Hosting
from shadowbox.play.ladder import LadderRun, ladder_bots
from shadowbox.play.local_people import LocalPeople
from shadowbox.play.local_player import LocalPlayer
from shadowbox.play.options import LaunchOptions, Mode
from shadowbox.play.reports import Listening, Reporter
from shadowbox.play.server import Server
from shadowbox.play.stages import ClimbingLadder, HostingRoom, RunningRoom
from shadowbox.room.contest import FormatName
from shadowbox.room.formats.table import FORMATS, new_contest
from shadowbox.room.state import MatchSettings, Room
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.schema import Settings


def open_room(
    people: LocalPeople, options: LaunchOptions, prefs: Preferences, seed: int, report: Reporter
) -> RunningRoom:
    settings, players = prefs.settings, people.players(seed)

    def server_for(format: FormatName, opponents: list[LocalPlayer]) -> Server:
        timing = settings.timing.without_pauses() if options.fast else settings.timing
        match = MatchSettings(_rules(format, settings), timing, seed)
        room = Room.open(match, new_contest(format, settings.party_wins))
        return Server([*players, *opponents], room, settings.spectator_name)

    if people.mode is Mode.LADDER:
        server = server_for(FormatName.LADDER, ladder_bots(seed, options.fast))
        return ClimbingLadder(people, server, LadderRun(server, prefs))
    if people.mode is Mode.PRACTICE:
        bot = BotControl(Bot(settings.bot_level, seed), options.fast, wants_rematch=True)
        opponent = LocalPlayer("Bot", bot=bot, house_bot=True)
        return RunningRoom(people, server_for(FormatName.DUEL, [opponent]))
    server = server_for(people.lineup.format, [])
    if people.mode is Mode.HOTSEAT:
        start_contest(server, settings)
        return RunningRoom(people, server)
    listener = Listener(settings.port, settings.bind, not options.exact_port)
    beacon = Beacon(settings.discovery_port, settings.bind)
    hosting = Hosting(server, listener, beacon, settings.encrypted_only, report)
    report(Listening(listener.port, shown_addresses(settings.bind)))
    return HostingRoom(people, server, hosting)


def start_contest(server: Server, settings: Settings) -> None:
    server.start_contest(new_contest(server.roster.contest.format, settings.party_wins))


def follow_settings(stage: RunningRoom, settings: Settings) -> None:
    """Apply the host's choices. Call this only between matches."""
    server = stage.session
    if isinstance(stage, ClimbingLadder):
        stage.ladder.follow_name()
    else:
        for bot in filter(None, (player.bot for player in server.players)):
            bot.brain.level = settings.bot_level
    if server.view.rules != (rules := _rules(server.roster.contest.format, settings)):
        server.next_match(rules)


def _rules(format: FormatName, settings: Settings) -> Rules:
    return FORMATS[format].rules(settings.match_rules, settings.party_games)
