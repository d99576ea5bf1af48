import asyncio
import json
import re

import pytest

from engine.pacing import DAY_MS, HOUR_MS
from tests.support.friends import Friends
from tests.support.refereed import Refereed, fallible, final_scores
from tgbot.playground.telegram import Posted
from tgbot.store import keys
from tgbot.store.backlog import Backlog


def assert_scored_by_the_rulebook(game, *, turns, votes):
    brains = game.brains()
    assert len(game.votes) == votes
    assert any(f"Turn {turns} of {turns}" in m.text for m in game.people[0].chat.messages)
    assert final_scores(game.result) == brains
    headline = game.result.text.splitlines()[1]
    winners = {name for name, score in brains.items() if score == max(brains.values())}
    assert {name for name in brains if name in headline} == winners
    for person in game.people:
        (result,) = (message for message in person.chat.messages if "Game over" in message.text)
        assert result.rang
        assert final_scores(result) == brains
        assert not game.owes(person)
    assert not game.stack.telegram.refused


def objects_shown(game):
    """The emoji on every ruler that anybody has been sent."""
    posted = (entry.message for entry in game.stack.telegram.log if isinstance(entry, Posted))
    labels = (button.text for message in posted for button in message.buttons)
    return {label[2:] for label in labels if re.fullmatch(r"[1-7] \S+", label)}


class Hurried:
    """The stack for people at live pace, who play on while the group's edits wait for budget."""

    def __init__(self, stack):
        self.stack, self.telegram = stack, stack.telegram

    async def settle(self):
        redis = self.stack.redis
        while True:
            boxes = (await Backlog.read(redis, await self.stack.clock.now_ms())).due_ms
            due = [at_ms for box, at_ms in boxes.items() if box.startswith("u")]
            if not due:
                return
            held = [await redis.hexists(keys.BOX + box, "holder") for box in boxes]
            wait_ms = min(due) - await self.stack.clock.now_ms()
            if 0 < wait_ms <= 1000 and not any(held):
                await self.stack.jump(wait_ms)
            await asyncio.sleep(0.002)

    async def advance(self, ms):
        await self.stack.jump(ms)
        now_ms = await self.stack.clock.now_ms()
        while await self._wakes_by(now_ms):
            await asyncio.sleep(0.01)
        await self.settle()

    async def _wakes_by(self, now_ms):
        redis = self.stack.redis
        for name in await redis.keys(f"{keys.DOC}match:*"):
            # A finished game's document can go at any moment.
            wake_ms = json.loads(await redis.hget(name, "d") or "{}").get("wake_ms")
            if wake_ms and wake_ms <= now_ms:
                return True
        return False


async def test_three_play_seven_turns_under_the_flood_limits(make_stack):
    friends = await Friends.gather(await make_stack(flood_limits=True), 3)
    game = await Refereed.start(friends, choose=fallible())
    await game.play_to_end()
    assert_scored_by_the_rulebook(game, turns=7, votes=7 * 3)
    assert len(objects_shown(game)) == 7 * 7
    assert all(post.silent for post in game.posts)


async def test_four_play_six_turns(stack):
    game = await Refereed.start(await Friends.gather(stack, 4), choose=fallible())
    await game.play_to_end()
    assert_scored_by_the_rulebook(game, turns=6, votes=6 * 4 * 2)


@pytest.mark.slow
async def test_seven_play_three_turns_at_live_pace_under_the_flood_limits(make_stack):
    stack = await make_stack(flood_limits=True)
    friends = await Friends.gather(stack, 7)
    game = await Refereed.start(friends, "Live", choose=fallible())
    game.stack = friends.stack = Hurried(stack)
    await game.play_to_end(idle_ms=0)
    await stack.settle()
    assert_scored_by_the_rulebook(game, turns=3, votes=3 * 7 * 5)
    # The group's budget cannot keep up with such haste, and what is two turns old is passed over.
    assert sum("🎯" in post.text and "💬" in post.text for post in game.posts) >= 2 * 7


async def test_a_game_runs_by_polling(make_stack):
    stack = await make_stack(polling=True)
    game = await Refereed.start(await Friends.gather(stack, 3), "Short", choose=fallible())
    await game.play_to_end()
    assert stack.telegram.webhook_url is None
    assert_scored_by_the_rulebook(game, turns=2, votes=2 * 3)


async def test_every_update_may_arrive_twice(make_stack):
    stack = await make_stack()
    stack.telegram.faults.deliver_twice = True
    friends = await Friends.gather(stack, 3)
    game = await Refereed.start(friends, "Short", choose=fallible())
    await game.play_to_end()
    assert_scored_by_the_rulebook(game, turns=2, votes=2 * 3)
    for chat in friends.group, *(person.chat for person in friends):
        texts = [message.text for message in chat.messages if message.sender.is_bot]
        assert len(texts) == len(set(texts))


async def test_a_game_ends_although_one_player_never_answers(game):
    *present, silent = game.people
    game.choose, started_ms = fallible(), await game.stack.clock.now_ms()
    await game.play_to_end(present, idle_ms=6 * HOUR_MS)
    assert final_scores(game.result) == game.brains()
    assert game.brains()[silent.name] == 0 < sum(game.brains().values())
    assert game.turn == 2
    assert await game.stack.clock.now_ms() - started_ms < 4 * DAY_MS
    assert not any(f"{silent.name} says" in post.text for post in game.posts)


async def test_play_again_keeps_the_settings_invites_the_same_people_and_has_new_objects(stack):
    friends = await Friends.gather(stack, 3)
    ada, ben, cleo = friends
    first = await Refereed.start(friends, "Short", "Brisk")
    await first.play_to_end()

    second = Refereed(friends)
    await friends.press(ben, "Play again")
    lobby = friends.group.with_button("Join")
    assert {"✓ Short", "✓ Brisk"} <= {button.text for button in lobby.buttons}
    assert [person for person in friends if person.chat.with_button("Join")] == [ada, cleo]
    again = await friends.press(cleo, "Play again", first.result)
    assert again.toast
    assert sum("Seats" in post.text for post in second.posts) == 1
    for person in ada, cleo:
        await friends.press(person, "Join", lobby)
    await friends.press(ben, "Start", lobby)
    await second.play_to_end()

    assert final_scores(second.result) == second.brains()
    assert len(objects_shown(second)) == 4 * 7
    assert not stack.telegram.refused
