"""One live message for each player: which move it shows, and when it is edited or sent anew."""

import asyncio

import pytest

from tests.support.competition import (
    WORDS,
    Competition,
    is_pick,
    is_vote,
    is_word,
    prompt_on,
    word_on,
)
from tests.support.friends import Friends
from tests.support.refereed import clue_post, table
from tgbot.playground.telegram import Edited

HOUR_MS = 3_600_000


def alive(person):
    """The messages that ask for a move."""
    return [m for m in person.chat.messages if is_pick(m) or is_word(m) or is_vote(m)]


def edits_of(game, message):
    log = game.stack.telegram.log
    return sum(
        isinstance(entry, Edited)
        and (entry.message.chat, entry.message.id) == (message.chat, message.id)
        for entry in log
    )


async def test_moves_come_one_at_a_time_and_later_puts_one_behind_the_others(game):
    ada, *others = game.people
    await game.pick_all(others)
    await game.speak_all(others)
    (hand,) = await game.friends.say(ada, "/status")
    assert is_pick(hand) and "3 more moves" in hand.text

    seen = []
    for _ in range(4):
        await game.friends.press(ada, "Later", hand)
        seen.append("word" if is_word(hand) else "pick" if is_pick(hand) else word_on(hand))
        assert sum(word in hand.text for word in game.said) <= 1
    assert seen == ["word", *game.said, "pick"]
    assert alive(ada) == [hand] == ada.chat.messages[-1:]


async def test_what_others_do_changes_no_button_and_costs_no_edit(game):
    ada, *others = game.people
    hand = game.hand(ada)
    buttons = hand.buttons
    await game.pick_all(others)
    await game.speak_all(others)
    assert game.hand(ada) is hand and hand.buttons == buttons
    assert edits_of(game, hand) == 0


async def test_a_double_tap_never_makes_the_next_move(game):
    ada = game.people[0]
    await game.pick_all()
    await game.speak_all()
    hand = game.hand(ada)
    word = word_on(hand)
    await game.friends.press(ada, hand.buttons[0], hand)
    second = hand.buttons[1]
    await asyncio.gather(ada.press(hand, second), ada.press(hand, second))
    await game.stack.settle()
    assert is_vote(hand) and word_on(hand) != word
    # Had a tap reached the next ruler, this one would complete its vote.
    next_word = word_on(hand)
    await game.friends.press(ada, hand.buttons[2], hand)
    assert is_vote(hand) and word_on(hand) == next_word


async def test_a_tap_on_an_old_hand_does_what_it_said_while_that_move_is_open(game):
    ada = game.people[0]
    old = game.hand(ada)
    token = old.buttons[0]
    await game.friends.say(ada, "what do I do?")
    assert game.hand(ada) is not old and alive(ada) == [game.hand(ada)]

    assert "goes to Ben" in (await game.friends.press(ada, token, old)).toast
    assert token.text in game.hand(ada).text and not alive(ada)

    await game.speak(game.people[1])
    assert "goes to" not in (await game.friends.press(ada, token, old)).toast


async def test_news_is_edited_into_the_last_message_and_repeated_until_the_player_acts(game):
    ada, ben, _, dev = game.people
    word, _, voters = await game.one_word()
    idle = game.hand(ada)
    for voter in voters:
        await game.vote(voter)
    await game.reveal()
    assert ada.chat.messages[-1] is idle and f"Ben’s {word} gave your pair" in idle.text

    await game.pick(dev)
    hand = game.hand(ada)
    assert hand is not idle and hand.rang and is_word(hand)
    assert f"Ben’s {word} gave your pair" in hand.text
    assert f"Everybody found your {word}" in game.hand(ben).text

    await game.speak(ada)
    assert "gave your pair" in hand.text and not hand.buttons
    assert "gave your pair" not in game.hand(ada).text


async def test_news_comes_on_a_silent_new_hand_when_something_stands_below_the_old(game):
    ada = game.people[0]
    word, _, voters = await game.one_word()
    old = game.hand(ada)
    await game.friends.say(ada, "/privacy")
    for voter in voters:
        await game.vote(voter, pair=game.wrong_pair())
    await game.reveal()
    hand = ada.chat.messages[-1]
    assert hand is game.hand(ada) and not hand.rang
    assert f"Despite Ben’s {word}, your pair" in hand.text
    assert "fooled 2 voters +2" in hand.text
    assert word not in old.text


async def test_a_typed_word_is_confirmed_once_and_the_hand_that_asked_points_below(game):
    ada, *_, dev = game.people
    await game.pick_all([ada, dev])
    asked = game.hand(ada)
    word = await game.speak(ada)
    assert game.hand(ada).text.count(word) == 1
    assert asked.text.endswith("Continued below") and not asked.buttons


@pytest.mark.parametrize("ending", ["ruled", "withdrawn"])
async def test_a_call_of_foul_is_news_only_while_it_stands(game, ending):
    ada, dev = game.people[0], game.people[-1]
    word, _, voters = await game.one_word()
    await game.vote_all()
    await game.reveal()
    post = clue_post(game, word)
    await game.friends.press(voters[0], "Foul", post)
    assert f"Somebody calls {word} a foul" in game.hand(ada).text
    if ending == "ruled":
        await game.friends.press(voters[1], "Foul", post)
        assert "is ruled a foul" in game.hand(ada).text
    else:
        await game.friends.press(voters[0], "Withdraw", post)
        await game.pick(dev)
    assert "gave your pair" in game.hand(ada).text
    assert "Somebody calls" not in game.hand(ada).text


async def test_each_voter_reads_how_they_did_and_where_they_stand(game):
    word, speaker, (right, wrong) = await game.one_word()
    await game.vote(right)
    await game.vote(wrong, pair=game.wrong_pair())
    await game.reveal()
    assert f"You found Ben’s {word}" in game.hand(right).text
    assert "You have 1" in game.hand(right).text
    assert f"❌ Ben’s {word} was" in game.hand(wrong).text
    assert f"was found by {right.name} +1" in game.hand(speaker).text


async def test_the_reminder_is_the_hand_and_missed_moves_are_news(game):
    word, _, (voter, idler) = await game.one_word()
    first = game.hand(idler)
    await game.vote(voter)
    await game.stack.advance(23 * HOUR_MS)
    reminder = idler.chat.messages[-1]
    assert reminder is not first and reminder.rang and reminder.photo
    assert alive(idler) == [reminder]

    await game.stack.advance(2 * HOUR_MS)
    told = "\n".join(message.text for message in idler.chat.messages)
    assert "No pick from you" in told and f"No vote from you on {word}" in told
    assert f"Ben’s {word} was" in told
    assert len(alive(idler)) <= 1


async def test_a_latecomer_is_told_when_they_come_in_and_sees_the_reveals_meanwhile(stack):
    friends = await Friends.gather(stack, 4)
    *three, dev = friends
    game = await Competition.start(friends, "Short", players=three)
    await friends.command(dev, "/join")
    assert "You are in, from the next turn" in game.hand(dev).text
    await game.play_turn()
    told = "\n".join(message.text for message in dev.chat.messages)
    assert len(game.said) == 3 and all(word in told for word in game.said)
    assert "Each wrong guess earns you" in game.hand(dev).text


async def test_explanations_end_after_two_moves_of_a_kind_and_come_back_on_asking(game):
    ada = game.people[0]
    await game.pick_all()
    await game.speak_all()
    assert "don't confer" in game.hand(ada).text
    await game.play_turn()
    await game.pick_all()
    await game.speak_all()
    assert is_vote(game.hand(ada)) and "don't confer" not in game.hand(ada).text
    (hand,) = await game.friends.say(ada, "what do I do?")
    assert "don't confer" in prompt_on(hand) and alive(ada) == [hand]


async def test_news_that_would_overflow_the_caption_goes_in_a_message_before_the_hand(stack):
    names = [f"{letter}{'🦊' * 63}" for letter in "ABCDEFG"]
    friends = await Friends.gather(stack, names)
    game = await Competition.start(friends, "Short")
    await game.pick_all()
    for person, word in zip(game.people, WORDS, strict=False):
        await game.speak(person, word=word.ljust(24, "z"))
    await game.play_turn()
    assert not stack.telegram.refused
    for person in game.people:
        told = "\n".join(message.text for message in person.chat.messages)
        assert all(word in told for word in game.said)
        assert is_pick(person.chat.messages[-1])
    before_hands = [person.chat.messages[-2] for person in game.people]
    assert any(not message.photo and "zzz" in message.text for message in before_hands)


async def test_edits_of_the_table_wait_and_merge(game):
    board = table(game)
    for person in game.people[::2]:
        hand = game.hand(person)
        await person.press(hand, hand.buttons[0])
        while is_pick(hand):
            await asyncio.sleep(0.01)
    assert edits_of(game, board) == 0
    await game.stack.advance(61_000)
    assert edits_of(game, board) == 1 and "Waiting for Ben and Dev" in board.text


@pytest.mark.parametrize("accepted", [True, False])
async def test_the_winner_gets_confetti_where_telegram_accepts_it(stack, accepted):
    if not accepted:
        stack.telegram.effects.clear()
    friends = await Friends.gather(stack, 3)
    ada = friends.people[0]
    game = await Competition.start(
        friends,
        "Short",
        choose=lambda person, word, right, wrong: wrong if person is ada else right,
    )
    result = await game.play_to_end()
    winners = {person for person in friends if f"🥇 {person.name}:" in result.text}
    assert 0 < len(winners) < 3
    for person in friends:
        last = person.chat.messages[-1]
        assert "🥇" in last.text and not alive(person)
        assert bool(last.effect_id) == (accepted and person in winners)
