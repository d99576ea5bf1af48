"""Where typed text goes."""

import pytest

from tests.support.competition import Competition, is_ruler, newest, pairs_in, word_on
from tests.support.friends import Friends
from tests.support.refereed import clue_post


def clues(game):
    return [post.text.splitlines()[0] for post in game.posts if post.text.startswith("💬")]


async def test_a_reply_is_the_word_and_needs_no_tap(game):
    await game.pick_all()
    await game.speak(game.people[0], word="“Edelweiss!”")
    assert clues(game) == ["💬 Ada says Edelweiss"]


async def test_other_text_is_a_clue_only_after_a_tap_so_thanks_is_none(game):
    ada, friends = game.people[0], game.friends
    await game.pick_all()
    (thanks,) = await friends.say(ada, "thanks")
    (offer,) = await friends.say(ada, "orchestra")
    assert "thanks" in thanks.text and "orchestra" in offer.text
    assert not clues(game)

    late = thanks.button("Word for")
    await friends.press(ada, "Word for", offer)
    assert (await friends.press(ada, late, thanks)).toast
    assert clues(game) == ["💬 Ada says orchestra"]
    assert game.hand(ada) is offer


async def test_an_offer_can_be_turned_down(game):
    ada = game.people[0]
    await game.pick_all()
    (offer,) = await game.friends.say(ada, "thanks")
    await game.friends.press(ada, "ignore", offer)
    assert not offer.buttons and not clues(game) and game.words(ada)


async def test_talk_in_the_group_is_never_a_move(game):
    word, _, (voter, _) = await game.one_word()
    first, second = game.said[word]
    await voter.say(f"{first} {second}", reply_to=clue_post(game, word))
    await game.stack.settle()
    assert game.rulers(voter)
    assert game.group.messages[-1].sender is voter


@pytest.mark.parametrize(("text", "pair"), [("2 4", (2, 4)), ("51", (1, 5)), ("3+7", (3, 7))])
async def test_digits_answer_the_ruler_above_them_at_once(game, text, pair):
    ada = game.people[0]
    await game.pick_all()
    await game.speak_all()
    word = word_on(game.hand(ada))
    (hand,) = await game.friends.say(ada, text)
    confirmation = next(line for line in hand.text.splitlines() if f"Your vote on {word}" in line)
    assert pairs_in(confirmation) == [pair]
    assert game.rulers(ada) == [hand] and word_on(hand) != word


async def test_digits_that_are_not_under_a_ruler_wait_for_a_tap(game):
    ada = game.people[0]
    await game.pick_all()
    await game.speak_all()
    shown = word_on(game.hand(ada))
    await game.friends.say(ada, "/help")
    (offer,) = await game.friends.say(ada, "2 4")
    other = next(b for b in offer.buttons if b.text.startswith("Vote: ") and shown not in b.text)
    await game.friends.press(ada, other, offer)
    assert f"Your vote on {other.text.removeprefix('Vote: ')}: 2" in offer.text
    assert game.rulers(ada) == [offer] and word_on(offer) == shown


async def test_digits_that_name_no_pair_get_a_hint(game):
    _, _, (voter, _) = await game.one_word()
    for text, hint in ("22", "two different"), ("2 8", "1 to 7"), ("1 2 3", "exactly two"):
        (answer,) = await game.friends.say(voter, text, reply_to=newest(voter, is_ruler))
        assert hint in answer.text
    assert game.rulers(voter)


async def test_a_refused_word_gets_the_reason_and_another_try(game):
    ada = game.people[0]
    await game.pick_all()
    reasons = {
        "two words": "more than one word",
        "ice-cream": "Joined words",
        "twelve": "A number",
        "r2d4": "digits",
        "Blue": "Colours",
        "🎻": "Emoji",
        "mo\N{ZERO WIDTH SPACE}on": "invisible",
        "o" * 33: "longer than 32",
        "<b>x</b>": "Type",
    }
    for text, reason in reasons.items():
        for replied in game.hand(ada), None:
            (answer,) = await game.friends.say(ada, text, reply_to=replied)
            assert reason in answer.text, text
    await ada.send_sticker(reply_to=game.hand(ada))
    await game.stack.settle()
    assert "typed word" in ada.chat.messages[-1].text
    assert not clues(game)

    await game.speak(ada, word="AT&T")
    assert clues(game) == ["💬 Ada says AT&T"]


async def test_digits_that_one_game_refuses_do_not_slip_into_another(stack):
    home = await Friends.gather(stack, 3, title="Home")
    work = await Friends.gather(stack, home.people, title="Work")
    at_home, at_work = await Competition.start(home), await Competition.start(work)
    ada, *others = home
    for game in (at_work, at_home):
        await game.pick_all()
        await game.speak_all()
    # At home, all but Ada's vote are in, so two pairs lie face up.
    for person in others:
        await at_home.vote(person)
    await at_home.reveal()
    first, second = next(pair for post in at_home.posts for pair in pairs_in(post.text))

    (hand,) = await home.say(ada, f"{first}{second}")
    assert at_home.rulers(ada) == [hand] and "⚠️" in hand.text
    assert at_work.rulers(ada)
