"""What each command that starts with a slash leads to."""

from engine.pacing import MINUTE_MS, Pace
from tgbot.chat import (
    absence,
    computers,
    controls,
    decks,
    invitations,
    lobbies,
    nights,
    owners,
    people,
    scheduling,
)
from tgbot.chat.buttons import DECKS, read_setting
from tgbot.chat.exchange import Exchange
from tgbot.requests import Command
from tgbot.screens import guide, preferences, records
from tgbot.screens.guide import Menu
from tgbot.screens.language import LANGUAGES, translator
from tgbot.screens.owners import own_id, with_owners_help
from tgbot.screens.replies import Reply
from tgbot.service.computers.alone import PlayAlone
from tgbot.service.groups import standing
from tgbot.service.groups.settings import Configure, require_admin
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.opening import OpenLobby
from tgbot.service.people.profile import Profile, Question
from tgbot.service.refusals import Refused, Why

PRIVATE_COMMANDS = ("timezone", "quiet", "away", "privacy", "forgetme", "id")


async def in_private(x: Exchange, command: Command) -> None:
    t, catalogue, argument = x.t, x.catalogue, command.argument
    profile = await x.session.profile()
    match command.name:
        case "start" if argument == decks.DECK:
            await decks.command(x, profile, "")
        case "start" if argument == scheduling.SCHEDULE and profile.asking:
            pass  # The times are in the chat already.
        case "start" if argument == invitations.INVITE_ME:
            x.reply(Reply.INVITATIONS_COME_HERE)
        case "start":
            await _start(x, profile, argument)
        case "status":
            await people.status(x, profile)
            await absence.recall(x, profile)
        case "away":
            await absence.go_away(x)
        case "leave":
            await _ask_which_to_leave(x, profile)
        case "timezone" if argument:
            await people.answer_zone(x, profile, argument)
        case "timezone":
            await people.ask(x, Question.ZONE)
        case "quiet" if argument:
            await people.answer_quiet(x, profile, argument)
        case "quiet":
            await people.ask(x, Question.QUIET)
        case "settings":
            x.send(preferences.own_settings(profile.hours, x.now_ms, t))
        case "stats":
            x.send(records.own_records(profile.tallies, profile.computer_tallies, catalogue, t))
        case "deck":
            await decks.command(x, profile, argument)
        case "rules":
            show_rules(x, argument, [m for m in await x.session.matches_of(profile) if m.open])
        case "help":
            page = guide.help_page(Menu.PRIVATE, catalogue, t)
            x.send(with_owners_help(page, t) if x.session.is_owner() else page)
        case "id":
            x.send(own_id(profile.user_id, t))
        case "owner" if x.session.is_owner():
            await owners.overview(x, profile)
        case "privacy":
            x.send(guide.privacy(t))
        case "forgetme":
            x.send(guide.confirm_erasure(t))
        case "play":
            x.send(guide.welcome(catalogue, x.bot_link, t))
        case "end":
            await computers.ask_to_end(x, profile)
        case name if name in catalogue and catalogue[name].game.computer():
            await computers.play_alone(x, PlayAlone(name))
        case name if name in (*catalogue, *controls.COMMANDS, "notify"):
            x.send(guide.with_add_link(Reply.GROUP_ONLY.say(t), x.bot_link, t))
        case _:
            x.reply(Reply.UNKNOWN_COMMAND)


async def in_group(x: Exchange, command: Command) -> None:
    assert x.place is not None
    t, catalogue, group = x.t, x.catalogue, await x.session.group_at(x.place.chat_id)
    assert group is not None
    just_greeted = x.now_ms < (group.greeted_ms or 0) + MINUTE_MS
    match command.name:
        case "start" if group.greeted_ms is None:
            standing.greet(x.session, group, x.topic)
        case "start" if command.argument == guide.ADDED and just_greeted:
            pass  # The link that added the bot sends this, right after the greeting.
        case "start" | "play":
            x.send(guide.game_menu(catalogue, t))
        case name if name in catalogue:
            await lobbies.open_lobby(x, OpenLobby(name))
        case name if name in controls.COMMANDS:
            await controls.command(x, group, command)
        case "status":
            has_nights = await nights.show(x, group)
            tables = await x.session.matches_here(group, x.topic)
            if not (tables or has_nights):
                raise Refused(Why.NO_GAME)
            for table in tables:
                table.venue.gagged = False
                table.send_again(None)
        case "notify":
            await invitations.notify(x, group)
        case "settings":
            await _settings(x, command)
        case "stats":
            regulars = [(regular.name, regular.tallies) for regular in group.regulars.values()]
            x.send(records.group_records(group.tallies, regulars, catalogue, t))
        case "deck":
            await decks.begin(x)
        case "rules":
            show_rules(x, command.argument, await x.session.matches_here(group, x.topic))
        case "help":
            x.send(guide.help_page(Menu.ADMINS, catalogue, t))
        case name if name in PRIVATE_COMMANDS or (name == "owner" and x.session.is_owner()):
            x.send(guide.private_link(Reply.PRIVATE_ONLY.say(t), x.bot_link, t))
        # A bare command that this bot does not know may be another's.
        case name if command.addressed:
            x.reply(Reply.UNKNOWN_COMMAND)


def show_rules(x: Exchange, argument: str, tables: list[OpenMatch]) -> None:
    keys = ({argument.lower()} & x.catalogue.keys()) or {table.match.game for table in tables}
    if len(keys) == 1:
        x.show(guide.rules_page(x.catalogue[keys.pop()], x.catalogue, x.chat_t))
    else:
        x.show(guide.rules_menu(x.catalogue, x.chat_t))


def send_rules(x: Exchange, game: str) -> None:
    x.send(guide.rules_page(x.catalogue[game], x.catalogue, x.t))


async def configure(x: Exchange, command: Configure) -> None:
    changed, group = await x.do(command), await require_admin(x.session)
    x.acknowledge(Reply.CHOSEN)
    if changed or not x.is_tap:
        x.show(preferences.group_settings(group.pace, group.bold, translator(group.language)))


async def _settings(x: Exchange, command: Command) -> None:
    """An anonymous admin cannot be known by a tap, so they give the setting as an argument."""
    await require_admin(x.session)
    setting = read_setting(command.argument.lower())
    if setting is None and (command.argument or command.anonymous_admin):
        x.reply(Reply.SETTING_UNREADABLE, words=", ".join((*LANGUAGES, *Pace, *DECKS)))
    else:
        await configure(x, setting or Configure())


async def _start(x: Exchange, profile: Profile, argument: str) -> None:
    tables = await x.session.matches_of(profile)
    if any(table.open and table.roster.seat_of(profile.user_id) for table in tables):
        await people.status(x, profile)
    elif argument == lobbies.JOIN:
        x.reply(Reply.JOIN_IN_GROUP)
    else:
        x.send(guide.welcome(x.catalogue, x.bot_link, x.t))


async def _ask_which_to_leave(x: Exchange, profile: Profile) -> None:
    choices = [
        (f"{x.screens(table).title(x.t)} · {x.scene(table).group or '🤖'}", table.id)
        for table in await x.session.matches_of(profile)
        if table.open and table.roster.place_of(profile.user_id)
    ]
    if not choices:
        raise Refused(Why.IN_NO_GAME)
    x.send(guide.which_game(choices, "leave", x.t))
