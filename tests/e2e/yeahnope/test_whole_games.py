from random import Random

import pytest

from tests.support.friends import Friends
from tests.support.yeahnope import YeahNope, ballot


async def test_the_rulebooks_scoring_example(stack):
    friends = await Friends.gather(stack, ["Katya", "Trixie", "Bianca", "Saskia", "Sasha"])
    katya, trixie, bianca, *_ = friends
    game = await YeahNope.start(friends, "Live")
    story = await game.play_card(katya)
    await story.play(0, yeah=True)
    await story.go_out(trixie)
    await story.play(1, yeah=True)
    await story.go_out(bianca)
    await story.play(2, yeah=False)
    assert game.scores == {"Trixie": 1, "Bianca": 2, "Saskia": 0, "Sasha": 0, "Katya": 3}


@pytest.mark.parametrize(
    ("players", "order", "stories", "flood_limits"),
    [
        (3, "Side by side", 6, False),
        (8, "One at a time", 8, False),
        pytest.param(8, "Side by side", 8, True, marks=pytest.mark.slow),
    ],
)
async def test_a_whole_game_scores_as_the_rulebook_does(
    make_stack, players, order, stories, flood_limits
):
    stack = await make_stack(flood_limits=flood_limits)
    friends = await Friends.gather(stack, players)
    game = await YeahNope.start(friends, order)
    assert len(game.choosing) == (players if order == "Side by side" else 1)

    points = await game.play_on(Random(players))
    await game.break_tie()

    assert game.scores == points
    winners = game.result.text.splitlines()[2]
    assert {points[name] for name in points if name in winners} == {max(points.values())}
    posts = [message for message in friends.group.messages if "’s story" in message.text]
    cards, recaps = [m.id for m in posts if not m.reply_to], [m for m in posts if m.reply_to]
    assert (len(cards), sorted(recap.reply_to.id for recap in recaps)) == (stories, cards)
    assert not any(message.rang for message in friends.group.messages if message.sender.is_bot)
    assert not stack.telegram.refused


async def test_three_play_live_one_at_a_time_within_the_flood_limits(make_stack):
    stack = await make_stack(flood_limits=True)
    friends = await Friends.gather(stack, 3)
    game = await YeahNope.start(friends, "Live", "1 round")
    points = await game.play_on(Random(1))
    await game.break_tie()
    assert (game.result is not None, game.scores) == (True, points)
    assert not stack.telegram.refused


@pytest.fixture
async def tie(stack):
    """Each of three storytellers has scored 1, and has yet to tell."""
    game = await YeahNope.start(await Friends.gather(stack, 3), "1 round")
    for person in game.choosing:
        await (await game.play_card(person)).play(0, yeah=False)
    return game


@pytest.mark.parametrize(
    ("votes", "verdict"),
    [
        (("Ben", "Cleo", "Ben"), "Ben wins with the best story!"),
        (("Ben", "Cleo", "Ada"), "Ada, Ben and Cleo share the win!"),
    ],
)
async def test_in_a_tie_the_tied_tell_and_then_everybody_votes(stack, tie, votes, verdict):
    friends = tie.friends
    for person in friends:
        assert not any(map(ballot, friends))
        await friends.say(person, "It rained.", reply_to=person.chat.with_button("Skip"))
    for person, name in zip(friends, votes, strict=True):
        assert tie.result is None
        assert person.name not in [button.text for button in ballot(person).buttons]
        await friends.press(person, name, ballot(person))
    assert verdict in tie.result.text
    assert tie.scores == {"Ada": 1, "Ben": 1, "Cleo": 1}


async def test_a_tie_that_nobody_tends_ends_in_a_shared_win(stack, tie):
    await stack.advance(3 * 24 * 3_600_000)
    assert "Ada, Ben and Cleo share the win!" in tie.result.text
