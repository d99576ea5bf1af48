import aiohttp

from engine.pacing import DAY_MS
from tests.support.friends import Friends
from tests.support.reading import text_of
from tgbot.launcher.stats import report


async def test_anybody_is_told_their_id_and_only_an_owner_knows_the_owners_command(stack, olga):
    friends = await Friends.gather(stack, 1)
    (ada,) = friends
    assert text_of(await friends.say(ada, "/id")) == f"Your Telegram id is {ada.id}."
    assert text_of(await friends.say(ada, "/owner")) == text_of(await friends.say(ada, "/nonesuch"))
    unknown = text_of(await friends.command(ada, "/nonesuch"))
    assert text_of(await friends.command(ada, "/owner")) == unknown
    assert "/owner" not in text_of(await friends.say(ada, "/help"))
    assert "/owner" in text_of(await friends.say(olga, "/help"))


async def test_the_chat_the_terminal_and_the_metrics_give_the_same_figures(stack, olga):
    old = await Friends.gather(stack, ["Xia", "Yan", "Zoe"], title="Last month")
    await old.start("yeahnope")
    await old.command(old.people[0], "/end")
    await old.press(old.people[0], "End it")
    assert "Games started: 1 · finished: 1" in text_of(await old.say(olga, "/owner"))

    await stack.advance(30 * DAY_MS)
    friends = await Friends.gather(stack, 3)
    await friends.start("yesss")
    await friends.lobby("sprint")
    assert text_of(await friends.say(olga, "/owner")).splitlines() == [
        "Now",
        "People: 7 · in a game: 3",
        "Groups: 2 · with a game: 1",
        "Games: 1 · lobbies: 1",
        "",
        "Last 30 days",
        "People: 4",
        "Groups: 1",
        "Games started: 1 · finished: 0",
        "• Yesss! · 1",
    ]
    assert (await report(stack.redis_url)).splitlines() == [
        "Now",
        "  People: 7, in a game: 3",
        "  Groups: 2, with a game: 1",
        "  Games: 1, lobbies: 1",
        "Last 30 days",
        "  People: 4",
        "  Groups: 1",
        "  Games started: 1, finished: 0",
        "    yesss: 1",
    ]
    async with aiohttp.ClientSession() as session, session.get(f"{stack.url}/metrics") as reply:
        metrics = (await reply.text()).replace("yesnope_", "").splitlines()
    assert set(metrics) >= {
        *("people 7.0", "people_playing 3.0", "people_30d 4.0"),
        *("groups 2.0", "groups_playing 1.0", "groups_30d 1.0"),
        *('games{game="yesss"} 1.0', "lobbies 1.0"),
        *('games_started_30d{game="yesss"} 1.0', 'games_finished_30d{game="yeahnope"} 0.0'),
    }
