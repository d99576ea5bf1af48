import json
import re

import pytest

from tests.support.friends import Friends
from tests.support.transcript import transcript
from tests.support.yeahnope import YeahNope
from tgbot.chat.projector.matches import LAZY_MS
from tgbot.service import dealing
from tgbot.service.groups import standing as groups
from tgbot.service.match import opening as lobbies
from tgbot.store import keys


async def test_after_answering_ahead_the_others_play_the_story_without_the_storyteller(
    friends, game, story
):
    ada, ben, *_ = friends
    await story.answer_ahead([2, 5, 9])
    sealed = ada.chat.messages[-1]
    for tile in (5, 2):
        await story.choose(tile)
        await game.reveal()
    await story.go_out(ben)
    await story.choose(7)
    await game.reveal()

    assert await game.settled_scores() == {"Ada": 3, "Ben": 2, "Cleo": 0, "Dev": 0}
    assert "Now tell what happened" in ada.chat.messages[-1].text
    assert not any(message.rang for message in ada.chat.messages if message.id > sealed.id)
    for chat in (friends.group, ben.chat):
        assert not any(story.tiles[9] in message.text for message in chat.messages)


async def sealed_ahead(story, flipped):
    await story.answer_ahead([0, 8, 9] if flipped else [0, 3, 5])
    await story.choose(0)
    await story.game.reveal()
    yield
    await story.choose(1)
    await story.game.reveal()


async def sealed_until_all_are_out(story, flipped):
    ben, cleo = story.inside
    await story.play(0, yeah=True)
    await story.pick(ben, 1)
    await story.pick(cleo, 2)
    await story.answer(yeah=flipped)
    await story.go_out(ben)
    yield
    await story.go_out(cleo)


async def marked_and_never_sealed(story, flipped):
    await story.choose(0)
    await story.press(story.storyteller, "Answer ahead")
    await story.pick(story.storyteller, 4 if flipped else 0)
    yield
    await story.press(story.storyteller, "Pass")


@pytest.mark.parametrize(
    "course", [sealed_ahead, sealed_until_all_are_out, marked_and_never_sealed]
)
async def test_an_unrevealed_answer_shows_to_nobody_and_leaves_no_trace_in_redis(
    make_stack, monkeypatch, course
):
    """Each course yields while it has a secret, and then ends its story."""
    monkeypatch.setattr(dealing, "new_seed", lambda: 1)
    monkeypatch.setattr(groups, "new_id", lambda: "thegroup")
    monkeypatch.setattr(lobbies, "new_id", lambda: "thematch")

    async def run(flipped):
        stack = await make_stack()
        friends = await Friends.gather(stack, 3)
        ada, ben, cleo = friends
        game = await YeahNope.start(friends, "One at a time")
        during = [await stored(stack) async for _ in course(await game.play_card(ada), flipped)]
        assert game.choosing == [ben]
        await stack.advance(LAZY_MS)
        after = await stored(stack)
        await stack.stop_bot()
        await stack.redis.flushdb()
        return during, after, transcript(stack.telegram, [friends.group, ben.chat, cleo.chat])

    (during, after, seen), (during_flipped, after_flipped, seen_flipped) = [
        await run(flipped) for flipped in (False, True)
    ]
    assert seen == seen_flipped
    assert after == after_flipped
    assert secrets_of(during) != secrets_of(during_flipped)


async def stored(stack):
    """All that the bot keeps, checksums and outbox too, less what differs between any two runs."""
    clocks = (keys.SKEW, keys.LATENESS, keys.TICKED, keys.BOX, "rq:")
    rows = [row for row in (await stack.dump()).splitlines() if not row.startswith(clocks)]
    (match,) = await stack.documents("match")
    # The next storyteller is shown a deadline, which their checksums cover.
    match["marked"]["2"][0] = None
    text = "\n".join(row for row in rows if not row.startswith(f"{keys.DOC}match:"))
    text = re.sub(r'("hand":\[\d+,")\w+(.*"key":"card\.1".*"core":")\w+', r"\1\2", text)
    text = re.sub(r'(?<=:\[)\d+(?=,")|(?<=[{,]")\d+(?=":")', "message", text)
    text = re.sub(rf"{keys.TEXT_MARK}.*", "the mark of a typed message, made with its id", text)
    text = re.sub(r"^(yn:doc:\S+ .*?)\bv \S+", r"\1", text, flags=re.MULTILINE)
    return re.sub(r"(?<![-\d])\d{13}\b", "0", f"{text}\n{json.dumps(match)}").splitlines()


def secrets_of(snapshots):
    return [json.loads(rows[-1])["state"]["stories"] for rows in snapshots]
