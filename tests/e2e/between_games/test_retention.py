import pytest

from engine.pacing import DAY_MS, HOUR_MS, MINUTE_MS
from tests.support.competition import Competition
from tests.support.crowd import guess, onlookers
from tests.support.endings import end_game, storyteller_wins
from tests.support.friends import Friends
from tests.support.refereed import Refereed, clue_post
from tests.support.yeahnope import YeahNope
from tgbot.service.crowd.upkeep import BATCH
from tgbot.store import keys

TITLE = "Quizzical Quokkas"


async def group_with_a_past(stack):
    """It has records, a card of its own and a game in mid-play."""
    friends = await Friends.gather(stack, 3, title=TITLE)
    admin = friends.people[0]
    await friends.command(admin, "/deck")
    await friends.say(admin, "/deck")
    await friends.say(admin, "I tamed a quokka")
    await friends.press(admin, "Add them")
    await friends.press(admin, "Finish")
    await storyteller_wins(friends)
    return friends, await Competition.start(friends)


async def test_a_groups_data_goes_thirty_days_after_the_bot_is_removed(stack):
    friends, _ = await group_with_a_past(stack)
    traces = [TITLE, str(friends.group.id), "I tamed a quokka"]
    await friends.group.remove_bot()
    await stack.advance(30 * DAY_MS - HOUR_MS)
    dump = await stack.dump()
    assert all(trace in dump for trace in traces)

    await stack.advance(2 * HOUR_MS)
    dump = await stack.dump()
    assert not [trace for trace in traces if trace in dump]
    assert await stack.documents("match") == []
    ada = friends.people[0]
    assert "1 win" in (await friends.say(ada, "/stats"))[0].text
    assert "in no game" in (await friends.say(ada, "/status"))[0].text


async def test_a_group_that_takes_the_bot_back_in_time_keeps_everything(stack):
    friends, game = await group_with_a_past(stack)
    await friends.group.remove_bot()
    await stack.advance(29 * DAY_MS)
    await friends.group.add_bot()
    await game.pick_all()
    assert any(map(game.words, friends))
    await end_game(friends)

    await stack.advance(60 * DAY_MS)
    assert "YeahNOPE · 1 game" in (await friends.command(friends.people[0], "/stats"))[0].text
    assert "I tamed a quokka" in await stack.dump()


async def test_idle_people_and_groups_expire_and_a_word_keeps_one(stack):
    friends = await Friends.gather(stack, ["Zerafina", "Barnabas", "Cleopatra"], title=TITLE)
    idle, active, _ = friends
    await storyteller_wins(friends)
    await stack.advance(399 * DAY_MS)
    assert len(await stack.documents("user")) == 3
    await friends.say(active, "/help")

    await stack.advance(2 * DAY_MS)
    dump = await stack.dump()
    assert not [t for t in (idle.name, str(idle.id), TITLE, str(friends.group.id)) if t in dump]
    assert [user["full_name"] for user in await stack.documents("user")] == [active.name]

    await stack.advance(400 * DAY_MS)
    assert await stack.redis.keys(f"{keys.DOC}*") == []
    assert await stack.redis.zcard(keys.WAKE) == 0


async def test_a_finished_game_shrinks_to_its_records_within_a_minute(stack):
    friends = await Friends.gather(stack, 3)
    game = await Competition.start(friends)
    await game.pick_all()
    await game.speak_all()
    [match] = await stack.documents("match")
    await end_game(friends)
    await stack.advance(MINUTE_MS)

    dump = await stack.dump()
    assert game.said
    assert not [word for word in game.said if word in dump]
    assert await stack.documents("match") == []
    assert await stack.redis.zscore(keys.WAKE, f"match:{match['id']}") is None
    assert not any(user.get("match_ids") for user in await stack.documents("user"))
    [group] = await stack.documents("group")
    assert group["tallies"]["yesss"]["played"] == 1


@pytest.mark.parametrize("ending", ["result", "removal", "damage"])
async def test_a_crowd_goes_with_its_game(make_stack, ending):
    stack = await make_stack(errors_expected=ending == "damage")
    friends = await Friends.gather(stack, 3)
    game = await Refereed.start(friends, "Short")
    size = BATCH + 1 if ending == "result" else 1
    crowd = onlookers(game, *(f"Zerafina {number}" for number in range(size)))
    word, _, _ = await game.one_word()
    for person in crowd:
        await guess(person, clue_post(game, word), game.said[word])
    traces = ["Zerafina", *(str(person.id) for person in crowd), "crowd:", "roll:", "onlooker:"]
    dump = await stack.dump()
    assert all(trace in dump for trace in traces)

    if ending == "result":
        await end_game(friends)
        await stack.advance(MINUTE_MS)
    elif ending == "removal":
        await friends.group.remove_bot()
        await stack.advance(30 * DAY_MS + HOUR_MS)
    else:
        [match] = await stack.redis.keys(f"{keys.DOC}match:*")
        await stack.redis.hset(match, "d", "{")
        await friends.command(friends.people[0], "/status")
        await stack.advance(DAY_MS + HOUR_MS)

    dump = await stack.dump()
    assert not [trace for trace in traces if trace in dump]


async def test_a_finished_game_waits_one_day_for_a_story_and_no_longer(stack):
    friends = await Friends.gather(stack, 3)
    game = await YeahNope.start(friends)
    story = await game.play_card(friends.people[0])
    await story.play(0, yeah=False)
    await end_game(friends)
    await stack.advance(DAY_MS - HOUR_MS)
    assert [match["life"]["phase"] for match in await stack.documents("match")] == ["over"]
    await stack.advance(2 * HOUR_MS)
    assert await stack.documents("match") == []


async def test_a_lobby_that_nobody_uses_closes_after_three_days(stack):
    friends = await Friends.gather(stack, 2)
    await friends.lobby("yesss")
    await stack.advance(3 * DAY_MS - HOUR_MS)
    lobby = friends.group.with_button("Join")
    await stack.advance(2 * HOUR_MS)
    assert not lobby.buttons
    assert await stack.documents("match") == []


async def test_a_group_that_plays_by_buttons_alone_is_not_idle(stack):
    friends = await Friends.gather(stack, 3)
    await friends.start("yesss")
    await end_game(friends)
    await stack.advance(399 * DAY_MS)
    await friends.press(friends.people[0], "Play again")
    await stack.advance(2 * DAY_MS)
    assert len(await stack.documents("group")) == len(await stack.documents("match")) == 1
