import re

import pytest

from engine.pacing import DAY_MS, HOUR_MS, MINUTE_MS
from tests.support.competition import Competition
from tests.support.reading import (
    deadline,
    hours,
    rings,
    saying,
    table,
    text_of,
    waited_for,
)


def brains(group):
    row = table(group).text.partition("🧠 ")[2].partition("\n")[0]
    return {name: int(count) for name, count in re.findall(r"(\w+) (\d+)", row)}


async def test_a_newcomer_plays_from_the_next_turn_and_the_length_stays(friends, game):
    ada = friends.people[0]
    assert "Ada joins" in text_of(await friends.command(ada, "/join"))
    assert not game.owes(ada) and "Ada" not in waited_for(friends.group)

    await game.play_turn()
    assert game.picks(ada) and brains(friends.group)["Ada"] == 0
    assert "Turn 2 of 7" in table(friends.group).text


async def test_a_leaver_owes_nothing_and_gets_their_points_back(friends, game_of_four):
    cleo, group = friends.people[2], friends.group
    await game_of_four.play_turn()
    before = brains(group)
    assert before["Cleo"] > 0

    assert "Cleo leaves" in text_of(await friends.command(cleo, "/leave"))
    assert "Cleo" not in waited_for(group) and not game_of_four.owes(cleo)
    assert brains(group) == {name: count for name, count in before.items() if name != "Cleo"}

    await friends.command(cleo, "/join")
    assert brains(group) == before


async def test_leave_in_private_asks_first_and_then_says_that_it_is_done(friends, game_of_four):
    cleo = friends.people[2]
    (question,) = await friends.say(cleo, "/leave")
    assert "Cleo" in waited_for(friends.group)
    await friends.press(cleo, "Friends", question)
    await friends.stack.advance(MINUTE_MS)
    assert "Cleo" not in waited_for(friends.group) and not question.buttons


async def test_somebody_with_no_seat_who_leaves_is_not_told_to_join(friends, game):
    (answer,) = await friends.command(friends.people[0], "/leave")
    assert "no seat" in answer.text and "join" not in answer.text.lower()


async def test_the_host_role_passes_on_in_mid_game(friends, game_of_four):
    _, ben, cleo, dev = friends
    assert "host is now Cleo" in text_of(await friends.command(ben, "/leave"))
    await friends.command(ben, "/join")
    for person in (ben, dev):
        assert "Cleo" in text_of(await friends.command(person, "/pause"))
    assert "Paused" in text_of(await friends.command(cleo, "/pause"))


async def run_short_of_players(friends, *choices):
    game = await Competition.start(friends, *choices, players=friends.people[1:])
    await friends.command(friends.people[3], "/leave")
    game.people.pop()
    await game.pick_all()
    await game.speak_all()
    await game.vote_all()
    await game.reveal()
    return game, friends.group.with_button("End now")


@pytest.mark.parametrize("who", [0, 2], ids=["an admin with no seat", "a player"])
async def test_case_41_end_now_confirms_and_says_who(friends, who):
    game, offer = await run_short_of_players(friends)
    person = friends.people[who]
    await friends.press(person, "End now", offer)
    assert not game.result and offer.button("End now")
    await friends.press(person, "End it")
    assert game.result and not offer.buttons
    assert saying(friends.group, f"{person.name} ends the game")


async def test_end_now_in_private_confirms_there_and_tells_the_others_who(friends):
    _, ben, cleo, _ = friends
    game, _ = await run_short_of_players(friends)
    await friends.press(cleo, "End now", cleo.chat.with_button("End now"))
    assert not friends.group.with_button("End it")
    await friends.press(cleo, "End it")
    assert game.result
    for chat in (friends.group, ben.chat, cleo.chat):
        assert len(saying(chat, "Cleo ends the game")) == 1


async def test_a_leaver_can_neither_confirm_nor_cancel_end_now(friends):
    *_, cleo, dev = friends
    game, offer = await run_short_of_players(friends)
    await friends.press(cleo, "End now", offer)
    question = friends.group.with_button("End it")
    for label in ("End it", "Cancel"):
        await friends.press(dev, label, question)
    assert question.buttons and not game.result
    await friends.press(cleo, "Cancel", question)
    assert not question.buttons and offer.buttons and not game.result


async def test_end_now_cannot_be_confirmed_once_the_game_goes_on(friends):
    *_, cleo, dev = friends
    game, offer = await run_short_of_players(friends)
    await friends.press(cleo, "End now", offer)
    await friends.command(dev, "/join")
    await friends.press(cleo, "End it")
    assert game.picks(dev) and not game.result


async def test_case_37_a_leaver_who_returns_has_the_same_neighbours(friends, game_of_four):
    cleo = friends.people[2]
    await friends.command(cleo, "/leave")
    await friends.command(cleo, "/join")
    await game_of_four.play_turn()
    ada, ben, _, dev = friends
    speakers = [re.search(r"for (\w+)", game_of_four.hand(each).text)[1] for each in (ben, dev)]
    assert speakers == [ada.name, cleo.name] and "for Ben" in game_of_four.hand(cleo).text


@pytest.mark.parametrize(("pace", "wait_ms"), [("Relaxed", 7 * DAY_MS), ("Live", 10 * MINUTE_MS)])
async def test_waiting_for_players_ends_with_the_present_scores(friends, stack, pace, wait_ms):
    game, offer = await run_short_of_players(friends, pace)
    await friends.press(friends.people[2], "Wait", offer)
    await stack.advance(wait_ms - 2 * MINUTE_MS)
    assert not game.result
    await stack.advance(2 * MINUTE_MS)
    assert all(name in game.result.text for name in ("Ben", "Cleo", "Dev"))


async def test_a_pause_also_stops_the_wait_for_players(friends, stack):
    game, offer = await run_short_of_players(friends)
    ends_ms = deadline(offer)
    await friends.command(friends.people[1], "/pause")
    await stack.advance(13 * DAY_MS)
    assert hours(deadline(offer) - ends_ms) == 7 * 24 and not game.result


async def test_a_newcomer_lets_a_waiting_game_go_on(friends, stack):
    ada = friends.people[0]
    game, offer = await run_short_of_players(friends)
    await stack.advance(7 * DAY_MS - HOUR_MS)
    await friends.command(ada, "/join")
    await stack.advance(2 * HOUR_MS)
    assert game.picks(ada) and not offer.buttons and not game.result


async def test_those_who_are_away_learn_that_the_game_waits_for_them(friends, game, stack):
    await stack.advance(3 * DAY_MS)
    away = [person for person in friends if person.chat.with_button("I'm back")]
    assert len(away) >= 2 and all(saying(person.chat, "Too few players") for person in away)
    await friends.press(away[0], "I'm back")
    assert "Too few players" in text_of(await friends.say(away[0], "/status"))


async def test_case_20_an_abandoned_game_ends_by_itself_and_stops_posting(friends, game, stack):
    await stack.advance(14 * DAY_MS)
    assert game.result and not rings(friends.group)
    assert len(saying(friends.group, "Game over")) == 1

    calls = len(stack.telegram.calls)
    await stack.advance(60 * DAY_MS)
    assert not [call for call in stack.telegram.calls[calls:] if call.chat_id]
    assert await stack.documents("match") == []
