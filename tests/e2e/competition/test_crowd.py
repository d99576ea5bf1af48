"""The ruler on a word's post in the group: a vote for a player, and a guess for anybody else."""

import asyncio

from engine.pacing import MINUTE_MS
from tests.support.backups.commands import yesnope
from tests.support.competition import is_ruler, is_vote
from tests.support.crowd import guess, onlookers
from tests.support.endings import end_game
from tests.support.friends import Friends
from tests.support.refereed import Refereed, clue_post, final_scores
from tgbot.service.crowd import guessing
from tgbot.store import keys


async def one_post(game):
    """The post of the turn's first word, its pair, and its voters."""
    word, _, voters = await game.one_word()
    return clue_post(game, word), game.said[word], voters


async def reveal(game):
    await game.vote_all()
    await game.reveal()


async def test_the_crowd_is_counted_at_each_reveal_and_its_best_named_in_the_result(game):
    sharp, fickle, slow = onlookers(game, "<b>Olga</b>", "Piet", "Quinn")
    for _ in range(2):
        await game.pick_all()
        await game.speak_all()
        words = list(game.said)[-4:]
        for word in words:
            post, pair = clue_post(game, word), game.said[word]
            await guess(sharp, post, game.wrong_pair())
            await guess(sharp, post, pair)
            await guess(fickle, post, pair)
            if word != words[0]:
                await guess(fickle, post, game.wrong_pair())
            await guess(slow, post, pair[:1])
        await reveal(game)
        posts = [clue_post(game, word) for word in words]
        assert [post.text.partition("👥 ")[2] for post in posts] == [
            f"In the crowd, {found} of 2 found it." for found in (2, 1, 1, 1)
        ]
        assert not any(map(is_ruler, posts))

    assert "Best of the crowd: <b>Olga</b>\nPairs found: 8" in game.result.text
    assert final_scores(game.result) == game.brains()
    assert not sharp.chat.messages


async def test_a_guess_changes_no_chat_and_no_match_and_its_toast_tells_nothing(game):
    stack, (lucky, unlucky) = game.stack, onlookers(game, "Olga", "Piet")
    post, pair, [voter, _] = await one_post(game)
    await stack.advance(MINUTE_MS)
    [name] = await stack.redis.keys(f"{keys.DOC}match:*")
    stored, calls = await stack.redis.hgetall(name), len(stack.telegram.calls)

    right, wrong = await guess(lucky, post, pair), await guess(unlucky, post, game.wrong_pair())
    await stack.advance(MINUTE_MS)

    assert await stack.redis.hgetall(name) == stored
    made = [(call.method, call.in_webhook_reply) for call in stack.telegram.calls[calls:]]
    assert made == [("answerCallbackQuery", True)] * 4
    for toast in (right, wrong):
        assert toast.startswith("Your secret guess on meadow: ") and toast.endswith("Just for fun!")
    # A foul call has the post drawn again, now that there are guesses to give away.
    await game.friends.press(voter, "Foul", post)
    await game.friends.command(voter, "/status")
    assert "Foul calls: 1" in post.text
    assert not [m for m in game.posts if "👥" in m.text or "Olga" in m.text]


async def test_a_player_votes_on_the_post_while_the_crowd_taps_it(game):
    crowd = onlookers(game, *(f"Onlooker {number}" for number in range(20)))
    post, pair, voters = await one_post(game)

    await asyncio.gather(*(guess(person, post, pair) for person in (*crowd, *voters)))
    await game.stack.settle()
    assert not [person for person in voters if await game.find(person, is_vote)]
    await game.reveal()

    assert "20 of 20 found it" in post.text
    assert all(f"{person.name} +1" in post.text for person in voters)
    await end_game(game.friends)
    assert "and 17 more\nPairs found: 1" in game.result.text


async def test_those_who_know_something_cannot_guess_even_after_leaving(game):
    word, speaker, [voter, _] = await game.one_word()
    post, selector = clue_post(game, word), game.people[0]
    for person in (speaker, selector):
        assert "You know this pair" in await guess(person, post, game.said[word])
    await game.friends.command(selector, "/leave")
    assert "You know this pair" in await guess(selector, post, game.said[word])
    await game.friends.command(selector, "/join")
    await game.friends.command(voter, "/leave")
    assert "secret guess" not in await guess(voter, post, game.said[word])

    assert await game.stack.documents("crowd") == await game.stack.documents("onlooker") == []


async def test_a_player_who_is_away_comes_back_by_tapping_a_word_of_their_turn(game):
    dev = game.people[3]
    await game.friends.say(dev, "/away")
    await game.pick_all()
    word = await game.speak(game.people[0])
    assert "Welcome back" in await guess(dev, clue_post(game, word), game.said[word][:1])
    await game.stack.settle()
    [match] = await game.stack.documents("match")
    assert match["state"]["table"]["away"] == [] and await game.stack.documents("crowd") == []


async def test_no_guess_counts_in_a_pause_after_the_reveal_or_after_the_end(game):
    [late], host = onlookers(game, "Olga"), game.people[0]
    post, pair, _ = await one_post(game)
    buttons = [post.buttons[number - 1].callback_data for number in pair]

    async def tap_old_buttons():
        return [(await late.forge(post, data)).toast for data in buttons][-1]

    await game.friends.command(host, "/pause")
    assert "paused" in await tap_old_buttons()
    await game.friends.command(host, "/resume")
    await reveal(game)
    assert "Too late" in await tap_old_buttons()
    await end_game(game.friends)
    assert "over" in await tap_old_buttons()
    assert "👥" not in post.text + game.result.text


async def test_a_full_crowd_turns_newcomers_away_and_lets_its_own_go_on(game, monkeypatch):
    monkeypatch.setattr(guessing, "MOST_ONLOOKERS", 2)
    first, second, third = onlookers(game, "Olga", "Piet", "Quinn")
    post, pair, _ = await one_post(game)
    await guess(first, post, game.wrong_pair())
    await guess(second, post, pair)

    assert "crowd is full, with 2 people" in await guess(third, post, pair)
    assert str(third.id) not in await game.stack.dump()
    await guess(first, post, pair)
    await reveal(game)
    assert "2 of 2 found it" in post.text


async def test_a_game_that_ends_makes_room_for_another_crowd(game, monkeypatch):
    monkeypatch.setattr(guessing, "MOST_WATCHED", 1)
    [olga] = onlookers(game, "Olga")
    work = await Friends.gather(game.stack, ["Eve", "Finn", "Gus", olga], title="Work", met=False)
    players = work.people[:3]
    for person in players:
        await work.say(person, "/start")
    other = await Refereed.start(work, players=players)
    (post, pair, _), (other_post, other_pair, _) = await one_post(game), await one_post(other)
    await guess(olga, post, pair)

    assert "Wait until one of them ends" in await guess(olga, other_post, other_pair)
    await end_game(game.friends)
    await game.stack.advance(MINUTE_MS)
    assert "secret guess" in await guess(olga, other_post, other_pair)


async def test_an_onlooker_is_answered_in_their_own_language(game):
    german = game.stack.telegram.user("Olga", language_code="de")
    await game.group.join(german)
    post, pair, _ = await one_post(game)
    assert "Dein geheimer Tipp" in await guess(german, post, pair)


async def test_a_guess_survives_a_backup_and_its_restore(make_stack, tmp_path):
    stack = await make_stack(has_worker=False)
    game = await Refereed.start(await Friends.gather(stack, 3), "Short")
    [olga] = onlookers(game, "Olga")
    post, pair, _ = await one_post(game)
    await guess(olga, post, pair)
    stored = [await stack.documents(kind) for kind in ("crowd", "roll", "onlooker")]

    await stack.stop_bot()
    yesnope(stack.redis_url, "backup", tmp_path / "backup.gz")
    await stack.redis.flushdb()
    yesnope(stack.redis_url, "restore", tmp_path / "backup.gz")

    assert all(stored)
    assert [await stack.documents(kind) for kind in ("crowd", "roll", "onlooker")] == stored
    await stack.start_bot()
    await end_game(game.friends)
    assert "Best of the crowd: Olga" in game.result.text
