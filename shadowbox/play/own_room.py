"""Opens a room on this machine, and keeps it in step with the settings."""

from dataclasses import replace

from shadowbox.game.bots.bot import Bot
from shadowbox.game.bots.first_opponent import FirstOpponent
from shadowbox.game.rules import Level, Rules
from shadowbox.net.discovery import Beacon
from shadowbox.net.interfaces import shown_addresses
from shadowbox.net.listener import Listener
from shadowbox.play.host.hosting import Hosting
from shadowbox.play.host.ladder import LadderRun, ladder_bots
from shadowbox.play.host.saving import PartySaver, resumed_room
from shadowbox.play.host.server import Server
from shadowbox.play.local.bot import BotControl
from shadowbox.play.local.people import LocalPeople
from shadowbox.play.local.player import LocalPlayer
from shadowbox.play.options import LaunchOptions, Mode
from shadowbox.play.phones.invitation import Invitation
from shadowbox.play.reports import Listening, Reporter
from shadowbox.play.stages import ClimbingLadder, HostingRoom, RunningRoom
from shadowbox.room.contest import FormatName, Progression
from shadowbox.room.formats.table import FORMATS, PARTY_FORMATS, new_contest
from shadowbox.room.state import MatchSettings, Room
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.saved_party import HostAddress
from shadowbox.settings.schema import Settings


def open_room(
    people: LocalPeople, options: LaunchOptions, prefs: Preferences, seed: int, report: Reporter
) -> RunningRoom:
    settings, saved = prefs.settings, people.lineup.resumes
    format = FormatName.LADDER if people.mode is Mode.LADDER else people.lineup.format
    timing = settings.timing.without_pauses() if options.fast else settings.timing
    match = MatchSettings(_rules(format, settings), timing, seed)
    new_room = Room.open(match, new_contest(format, settings.party_wins))
    players = [*people.players(seed), *_house_bots(people, options, prefs, seed)]
    server = Server(
        players, resumed_room(saved, match) if saved else new_room, settings.spectator_name
    )
    if saved:
        server.restore_admissions(saved)
    invitation = Invitation(server, people, prefs, report)
    if people.mode is Mode.LADDER:
        return ClimbingLadder(
            people, server, PartySaver(prefs, None), invitation, LadderRun(server, prefs)
        )
    if people.mode is not Mode.HOST:
        if options.autoplay and not options.phones:
            start_contest(server, settings)
        return RunningRoom(people, server, PartySaver(prefs, None), invitation)
    old = saved.address if saved and saved.address else HostAddress("", settings.port)
    listener = Listener(old.port, settings.bind, bool(saved) or not options.exact_port)
    beacon = Beacon(settings.discovery_port, settings.bind)
    hosting = Hosting(server, listener, beacon, report, old.id)
    report(Listening(listener.port, shown_addresses(settings.bind)))
    saver = PartySaver(prefs, HostAddress(hosting.id, hosting.port))
    return HostingRoom(people, server, saver, invitation, hosting)


def _house_bots(
    people: LocalPeople, options: LaunchOptions, prefs: Preferences, seed: int
) -> list[LocalPlayer]:
    if people.mode is Mode.PRACTICE:
        repeatable = options.autoplay or options.seeded
        first_match = not repeatable and prefs.suit_bot_level_to(people.names[0])
        brain = FirstOpponent(seed) if first_match else Bot(prefs.settings.bot_level, seed)
        bot = BotControl(brain, options.fast, wants_rematch=True)
        return [LocalPlayer(brain.name, bot=bot, house_bot=True)]
    return ladder_bots(seed, options.fast) if people.mode is Mode.LADDER else []


def start_contest(server: Server, settings: Settings) -> None:
    server.start_contest(new_contest(server.roster.contest.format, settings.party_wins))


def follow_settings(stage: RunningRoom, settings: Settings) -> None:
    """Apply the host's choices. Call this only between matches."""
    server = stage.session
    if isinstance(stage, ClimbingLadder):
        stage.ladder.follow_name()
    else:
        _follow_bot_level(server, settings.bot_level)
    contest = server.roster.contest
    if contest.progression is Progression.GATHERING and contest.target != settings.party_wins:
        server.gather(contest.format, settings.party_wins)
    if server.room.rules != (rules := _rules(contest.format, settings)):
        server.next_match(rules)


def _follow_bot_level(server: Server, level: Level) -> None:
    for index, player in enumerate(server.players):
        if player.bot:
            player.bot.brain = brain = player.bot.brain.at_level(level)
            if player.house_bot and player.name != brain.name and server.can_rename:
                server.rename(index, brain.name)


def _rules(format: FormatName, settings: Settings) -> Rules:
    rule_set = settings.party_rules if format in PARTY_FORMATS else settings.rules
    chosen = replace(settings.match_rules, rule_set=rule_set)
    return FORMATS[format].rules(chosen, settings.party_games)
