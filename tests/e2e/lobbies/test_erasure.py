"""/forgetme and the limits on keeping data reach invitations, lines and game nights."""

import pytest

from engine.pacing import DAY_MS, HOUR_MS
from tests.support.friends import Friends
from tests.support.reading import posts
from tgbot.playground.telegram import errors
from tgbot.store import keys

TITLE = "Quizzical Quokkas"


@pytest.fixture
async def friends(stack):
    """Zerafina is named in every way that there is without a seat.

    She has sent /notify, hosts a game night, is invited to its lobby, and is in line for Yesss!.
    """
    names = ["Zerafina", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana"]
    friends = await Friends.gather(stack, names, title=TITLE)
    zerafina, ben, *_ = friends
    await friends.say(zerafina, "/timezone Tokyo")
    await friends.command(zerafina, "/notify")
    await friends.lobby("sprint", "Schedule", players=[zerafina, ben])
    await friends.say(zerafina, "Friday 19:00")
    await friends.press(zerafina, "Every week")
    await friends.command(zerafina, "/end")
    await friends.press(zerafina, "End it")
    await stack.advance(10 * DAY_MS)
    lobby = await friends.lobby("yesss", "Live", players=friends.people[1:])
    await friends.press(zerafina, "Next game", lobby)
    await friends.press(ben, "Leave", lobby)

    [group] = await stack.documents("group")
    assert all(str(zerafina.id) in str(group[part]) for part in ("subscribers", "line", "nights"))
    matches = await stack.documents("match")
    assert [str(zerafina.id) in match["lobby"]["invited"] for match in matches] == [True, True]
    return friends


async def traces(stack, *words):
    dump = await stack.dump()
    return [word for word in map(str, words) if word in dump]


async def test_forgetme_leaves_no_trace_and_the_night_goes_on(friends, stack):
    zerafina, ben, *_ = friends
    await friends.say(zerafina, "/forgetme")
    await friends.press(zerafina, "Erase my data")
    assert await traces(stack, zerafina.id, zerafina.name, "Tokyo") == []
    assert not zerafina.chat.with_button("Join")

    seen = zerafina.chat.last_message_id, ben.chat.last_message_id
    await stack.advance(7 * DAY_MS)
    assert await traces(stack, zerafina.id, zerafina.name, "Tokyo") == []
    assert not posts(zerafina.chat, seen[0]) and ben.chat.with_button("Join").id > seen[1]


async def test_an_invitation_that_waits_does_not_name_a_host_who_is_erased(stack):
    friends = await Friends.gather(stack, ["Zerafina", "Ben"])
    zerafina, ben = friends
    await friends.command(ben, "/notify")
    [question] = await friends.say(zerafina, "/forgetme")
    stack.telegram.faults.fail_next("getChatMember", errors.flood(30))
    await zerafina.say(f"/sprint@{stack.telegram.bot.username}", friends.group)
    await friends.press(zerafina, "Erase my data", question)
    assert "A lobby is open" in ben.chat.with_button("Join").text


async def test_all_of_it_goes_thirty_days_after_the_bot_is_removed(friends, stack):
    [group] = await stack.documents("group")
    await friends.group.remove_bot()
    await stack.advance(30 * DAY_MS + HOUR_MS)
    assert await traces(stack, TITLE, friends.group.id, group["id"]) == []
    assert await stack.documents("night") == await stack.documents("match") == []


async def test_a_game_night_does_not_keep_an_idle_group_or_its_people_for_ever(friends, stack):
    zerafina = friends.people[0]
    await stack.advance(402 * DAY_MS)
    assert await traces(stack, zerafina.id, zerafina.name, "Tokyo") == []
    await stack.advance(14 * DAY_MS)
    assert await stack.redis.keys(f"{keys.DOC}*") == [] and not await stack.redis.zcard(keys.WAKE)
