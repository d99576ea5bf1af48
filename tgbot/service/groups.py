"""A group as Telegram has it: the bot's arrival, removal and rights, migration, and settings."""

from functools import partial

from msgspec.structs import replace

from engine.pacing import DAY_MS, Pace
from tgbot.screens import guide, hosting, lobby, preferences
from tgbot.screens.language import LANGUAGES, translator
from tgbot.screens.replies import Reply
from tgbot.service import deadlines, lobbies, seats
from tgbot.service.desk import Desk, Refused, new_id
from tgbot.service.requests import BotStanding, LeftGroup, Migrated, Place, Standing
from tgbot.store.documents import Alias, Group, Phase
from tgbot.store.posts import Box, Post

KEPT_AFTER_REMOVAL_MS = 30 * DAY_MS
# Time for the notice of a migration to arrive, before a new supergroup is taken for a new group.
GREETING_DELAY_MS = 10_000
DECKS = ("friendly", "bold")


def box_of(group: Group) -> Box:
    return Box.of_group(group.id, group.chat_id)


async def visit(desk: Desk, place: Place, language: str) -> Group:
    """The group from which an update came, made if it is new. So the bot is in it."""
    group = await desk.group_at(place.chat_id)
    if group is None:
        group = Group(
            id=new_id(),
            chat_id=place.chat_id,
            chat_ids=[place.chat_id],
            title=place.title,
            language=language,
        )
        desk.unit.add(group)
        desk.unit.add(Alias(id=str(place.chat_id), group_id=group.id))
    if place.title and group.title != place.title:
        group.title = place.title
        await _copy_to_matches(desk, group)
    await _restore(desk, group)
    await follow_topics(desk, group, place)
    return group


async def follow_topics(desk: Desk, group: Group, place: Place) -> None:
    """Once a group has switched its topics off, their games belong to the main chat."""
    if place.topics_off:
        for topic in {room.topic for room in group.rooms} - {None}:
            await _leave_topic(desk, group, topic)
        for rematch in group.rematches.values():
            rematch.topic = None


def greet(desk: Desk, group: Group, topic: int | None) -> None:
    group.greeted_ms = desk.now_ms
    greeting = guide.greeting(desk.catalogue, translator(group.language))
    desk.unit.post(box_of(group), Post(greeting, topic=topic))


async def greet_if_new(desk: Desk, chat_id: int, *, later: bool = False) -> None:
    """The chat's alias holds the wake-up for a later greeting. A migration replaces the alias."""
    alias, group = await desk.unit.get(Alias, chat_id), await desk.group_at(chat_id)
    if alias is None:
        return
    alias.wake_ms = None
    if not group or group.greeted_ms or group.removed_ms or await desk.plays_in(group):
        return
    if later:
        alias.wake_ms = desk.now_ms + GREETING_DELAY_MS
    else:
        greet(desk, group, None)


async def change_standing(desk: Desk, change: BotStanding) -> None:
    place, standing = change.place, change.standing
    if standing in (Standing.ADDED, Standing.ALLOWED):
        group = await visit(desk, place, change.language)
        if standing is Standing.ADDED:
            await greet_if_new(desk, place.chat_id, later=change.maybe_migrated)
        for play in await desk.plays_in(group):
            if play.match.gagged:
                play.match.gagged = False
                play.resend.add(None)
        return
    known = await desk.group_at(place.chat_id)
    # A chat that the group has moved out of no longer speaks for it.
    if known is None or known.chat_id != place.chat_id:
        return
    if standing is Standing.REMOVED:
        await _remove(desk, known)
    elif standing is Standing.TOPIC_DELETED:
        await _leave_topic(desk, known, place.topic)
    else:
        for play in await desk.plays_here(known, place.topic):
            if not play.match.gagged:
                play.match.gagged = True
                play.tell_players(partial(hosting.gagged, play.playing))


async def migrate(desk: Desk, move: Migrated) -> None:
    """Two notices and a refusal can each bring this news, in any order. The first counts."""
    group = await desk.group_at(move.old_chat_id)
    if group is None or group.chat_id == move.new_chat_id:
        return
    if early := await desk.group_at(move.new_chat_id):
        # An update from the new chat came first, and made a group of its own.
        taken = {(room.topic, room.timed) for room in group.rooms}
        for play in await desk.plays_in(early):
            if not play.playing and (play.match.topic, play.game.timed) in taken:
                lobbies.close(play)
        group.rooms += early.rooms
        desk.unit.delete(Group, early.id)
    group.chat_id = move.new_chat_id
    group.chat_ids.append(move.new_chat_id)
    desk.unit.add(Alias(id=str(move.new_chat_id), group_id=group.id))
    desk.unit.address(box_of(group))
    await _copy_to_matches(desk, group)
    await _restore(desk, group)
    for play in await desk.plays_in(group):
        play.resend.add(None)


async def member_left(desk: Desk, left: LeftGroup) -> None:
    if group := await desk.group_at(left.place.chat_id):
        for rematch in group.rematches.values():
            rematch.user_ids = [each for each in rematch.user_ids if each != left.user_id]
        for play in await desk.plays_in(group):
            if seats.holds_seat(play, left.user_id):
                seats.unseat(desk, play, play.match.player_of(left.user_id) or 0)


async def configure(desk: Desk, group: Group, value: str) -> None:
    """Show the settings, having changed one. An anonymous admin gives it as an argument."""
    if not desk.is_admin(group.chat_id):
        raise Refused(Reply.ADMINS_ONLY)
    before = (group.language, group.pace, group.bold)
    if value in LANGUAGES:
        group.language = value
        await _copy_to_matches(desk, group)
    elif value in list(Pace):
        group.pace = Pace(value)
    elif value in DECKS:
        group.bold = value == "bold"
    elif value or desk.anonymous_admin:
        raise Refused(Reply.SETTING_UNREADABLE, words=", ".join((*LANGUAGES, *Pace, *DECKS)))
    desk.acknowledge(Reply.CHOSEN)
    if not desk.toast.text or before != (group.language, group.pace, group.bold):
        desk.show(preferences.group_settings(group.pace, group.bold, translator(group.language)))


async def _leave_topic(desk: Desk, group: Group, topic: int | None) -> None:
    for play in await desk.plays_here(group, topic):
        play.match.topic = None
        play.resend.add(None)
    group.rooms = [replace(r, topic=None) if r.topic == topic else r for r in group.rooms]


async def _remove(desk: Desk, group: Group) -> None:
    if group.removed_ms is not None:
        return
    group.removed_ms, group.greeted_ms = desk.now_ms, None
    group.wake_ms = desk.now_ms + KEPT_AFTER_REMOVAL_MS
    for play in await desk.plays_in(group):
        match = play.match
        match.bot_removed = True
        if match.phase is Phase.LOBBY:
            play.tell_players(lobby.closed)
            lobbies.close(play)
        elif not play.game.timed:
            if match.paused_ms is None:
                match.paused_ms, match.paused_by_removal = desk.now_ms, True
            play.tell_players(hosting.bot_removed)
    desk.unit.empty(box_of(group))


async def _restore(desk: Desk, group: Group) -> None:
    group.wake_ms = desk.idle_until_ms()
    if group.removed_ms is None:
        return
    group.removed_ms = None
    for play in await desk.plays_in(group):
        play.match.bot_removed = False
        play.resend.add(None)
        if play.match.paused_by_removal:
            deadlines.resume(play)


async def _copy_to_matches(desk: Desk, group: Group) -> None:
    for play in await desk.plays_in(group):
        match = play.match
        match.group_id, match.chat_id = group.id, group.chat_id
        match.group_title, match.language = group.title, group.language
