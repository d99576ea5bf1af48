import pytest

from engine.pacing import DAY_MS, HOUR_MS, MINUTE_MS
from engine.yesss.sprint.state import READY_MS
from tests.support.competition import Competition
from tests.support.computers import WithComputers, result_in, running_match, stranger
from tests.support.reading import labels, posts, rings, saying, text_of


async def test_a_stranger_plays_a_whole_game_at_once_and_is_never_rung(stack):
    friends, ada = await stranger(stack)
    await friends.press(ada, "Play now")
    game = WithComputers(friends)
    assert game.picks(ada) and not saying(ada.chat, "zone")

    result = await game.play_out()
    assert "🤖 Robo" in result.text and "🤖 Pixel" in result.text
    assert "startgroup" in result.button("Add me to a group").url
    assert not rings(ada.chat) and not stack.telegram.refused
    stats = text_of(await friends.say(ada, "/stats"))
    assert "Yesss! with the computer · 1 game" in stats and "Best score" in stats

    await stack.advance(HOUR_MS)
    assert not await stack.documents("match") and not await stack.documents("minds")
    await friends.press(ada, "Play again", result)
    assert game.picks(ada)


async def test_the_computer_speaks_the_players_language(stack):
    friends, ada = await stranger(stack, language="ru")
    await friends.say(ada, "/sprint")
    await friends.press(ada, "✋")
    await stack.advance(5000)
    (clue,) = (await running_match(stack))["state"]["clues"]
    assert not clue["word"].isascii() and saying(ada.chat, clue["word"])


async def test_a_game_that_is_left_waits_for_a_day_and_then_ends_quietly(stack):
    friends, ada = await stranger(stack)
    await friends.say(ada, "/yesss")
    await stack.advance(MINUTE_MS)
    last_id = ada.chat.messages[-1].id

    await stack.advance(DAY_MS - HOUR_MS)
    assert Competition(friends).picks(ada) and not posts(ada.chat, last_id)

    await stack.advance(HOUR_MS)
    assert result_in(ada.chat) and not Competition(friends).owes(ada) and not rings(ada.chat)
    assert "No game has been finished" in text_of(await friends.say(ada, "/stats"))


@pytest.mark.parametrize("command", ["/yesss", "/status", "/start"])
async def test_asking_again_brings_back_the_game_that_is_on(stack, command):
    friends, ada = await stranger(stack)
    await friends.say(ada, "/yesss")
    sent = await friends.say(ada, command)
    (pick,) = Competition(friends).picks(ada)
    assert pick in sent and len(await stack.documents("match")) == 1


async def test_alone_there_is_no_foul_to_call(stack):
    friends, ada = await stranger(stack)
    await friends.say(ada, "/yesss")
    await friends.press(ada, "More")
    assert "Foul" not in labels(ada.chat.with_button("Rules"))


async def test_end_asks_first_and_then_gives_the_result(stack):
    friends, ada = await stranger(stack)
    assert "group" in text_of(await friends.say(ada, "/end"))
    await friends.say(ada, "/yesss")
    await friends.say(ada, "/end")
    assert not result_in(ada.chat)
    await friends.press(ada, "End it")
    assert result_in(ada.chat)


async def test_end_asks_which_of_two_games_and_leaving_ends_the_other(stack):
    friends, ada = await stranger(stack)
    for text in ("/yesss", "/sprint", "/end"):
        await friends.say(ada, text)
    await friends.press(ada, "sprint", ada.chat.messages[-1])
    await friends.press(ada, "End it")
    assert (await running_match(stack))["game"] == "yesss"

    await friends.say(ada, "/leave")
    await friends.press(ada, "Yesss! · 🤖")
    await stack.advance(HOUR_MS)
    assert not await stack.documents("match")


async def test_a_sprint_that_was_not_begun_offers_another(stack):
    friends, ada = await stranger(stack)
    await friends.press(ada, "Play now: Yesss! sprint")
    await stack.advance(READY_MS)
    await friends.press(ada, "Play again")
    assert (await running_match(stack))["state"]["phase"] == "ready"


async def test_forgetme_in_mid_game_leaves_nothing_of_the_player(stack):
    friends, ada = await stranger(stack)
    await friends.say(ada, "/yesss")
    await friends.say(ada, "/forgetme")
    await friends.press(ada, "Erase")
    stored = await stack.dump()
    assert str(ada.id) not in stored and '"Ada"' not in stored
    await stack.advance(HOUR_MS)
    assert not await stack.documents("match")
