"""Forgetting a person or a group, and setting aside what cannot be read."""

from engine.pacing import DAY_MS
from tgbot.screens import hosting
from tgbot.screens.language import translator
from tgbot.service import groups, seats
from tgbot.service.desk import Desk
from tgbot.store.documents import Alias, Deck, Group, Match, Member, Profile, Seat
from tgbot.store.posts import Box, Post

GRACE_MS = 90 * DAY_MS


async def expire(desk: Desk, document: Group | Profile | None) -> None:
    """Erase what has been idle for long, unless that was for want of a bot to talk to."""
    if document is None or document.wake_ms is None or document.wake_ms > desk.now_ms:
        return
    removed = isinstance(document, Group) and document.removed_ms is not None
    recent = await desk.unit.outages_after(desk.now_ms - GRACE_MS)
    if not removed and any(outage.until_ms - outage.from_ms > DAY_MS for outage in recent):
        document.wake_ms = desk.now_ms + GRACE_MS
    elif isinstance(document, Group):
        await forget_group(desk, document)
    else:
        await forget_person(desk, document)


async def forget_person(desk: Desk, profile: Profile) -> None:
    """Their games go on, with a numbered player where they were."""
    user_id = profile.user_id
    for match_id in profile.match_ids:
        play = await desk.play(match_id)
        if play is None:
            desk.unit.delete(Match, match_id)  # in case it was set aside
        elif player := play.match.player_of(user_id):
            member = play.match.members[player]
            if member.kicked:
                seats.bar(play.match, user_id)
            play.match.shown.pop(player, None)
            play.match.members[player] = Member.erased(member.seat)
            if member.seat is not Seat.LEFT:
                seats.unseat(desk, play, player)
    for group_id in profile.group_ids:
        group = await desk.unit.get(Group, group_id)
        if group is None:
            desk.unit.delete(Group, group_id)
            continue
        group.regulars.pop(user_id, None)
        for rematch in group.rematches.values():
            rematch.user_ids = [each for each in rematch.user_ids if each != user_id]
    desk.unit.empty(Box.of_user(user_id))
    desk.unit.delete(Profile, user_id)


async def forget_group(desk: Desk, group: Group) -> None:
    for play in await desk.plays_in(group):
        play.match.bot_removed = play.discarded = True
    for user_id in group.regulars:
        if profile := await desk.unit.get(Profile, user_id):
            profile.group_ids = [each for each in profile.group_ids if each != group.id]
    for chat_id in group.chat_ids:
        desk.unit.delete(Alias, chat_id)
    desk.unit.empty(groups.box_of(group))
    desk.unit.delete(Deck, group.id)
    desk.unit.delete(Group, group.id)


async def set_aside(desk: Desk, name: str) -> None:
    owner = await desk.unit.set_aside(name)
    if owner and (group := await desk.unit.get(Group, owner)):
        lost = [room for room in group.rooms if name == f"{Match.kind}:{room.match_id}"]
        group.rooms = [room for room in group.rooms if room not in lost]
        for room in lost:
            notice = hosting.set_aside(translator(group.language))
            desk.unit.post(groups.box_of(group), Post(notice, topic=room.topic))
