"""Makes the backup of the present format: `python -m tests.backups.make`.

Once a format is released, its folder never changes again.
"""

import asyncio
import json
import tempfile
from pathlib import Path

from tests.support.backups.chats import write_chats
from tests.support.backups.commands import running_worker, yesnope
from tests.support.competition import Competition, is_vote, is_word
from tests.support.faults.cluster import Cluster
from tests.support.friends import Friends
from tests.support.sprint import Sprint, ruler
from tests.support.stack import running_stack
from tests.support.yeahnope import YeahNope
from tgbot.store.formats import FORMAT

FOLDER = Path(__file__).parent / f"format-{FORMAT}"


async def competition(stack):
    """In the second of two turns, with a pick, a word and votes owed. Every vote is right."""
    friends = await Friends.gather(stack, 4, title="Competition")
    game = await Competition.start(friends, "Short")
    await game.play_turn()
    await game.pick_all(friends.people[:3])
    speakers = [person for person in friends if await game.find(person, is_word)]
    for speaker in speakers[:2]:
        await game.speak(speaker)
    voters = [person for person in friends if await game.find(person, is_vote)]
    await game.vote(voters[0])
    (FOLDER / "words.json").write_text(json.dumps(game.said) + "\n")
    return friends


async def yeahnope(stack):
    """Ada has sealed twelve NOPEs, Ben has played a card, and Cleo still holds ten."""
    friends = await Friends.gather(stack, 3, title="Stories")
    ada, ben, _ = friends
    [link] = await friends.command(ada, "/deck")
    await ada.open_link(link.buttons[0].url)
    await friends.say(ada, "I kept a backup\nI ate crêpes in a café")
    await friends.press(ada, "Add them")
    await friends.press(ada, "Finish")
    game = await YeahNope.start(friends, "1 round")
    story = await game.play_card(ada)
    await story.answer_ahead([])
    await game.play_card(ben)
    return friends


async def sprint(stack):
    """A record of 2, a lobby with two seated, and a sprint at 1 with half an answer tapped."""
    friends = await Friends.gather(stack, 3, title="Sprinters")
    ada, ben, _ = friends
    first = await Sprint.start(friends)
    await first.play("12")
    await first.play("13")
    await first.run_out()
    await friends.lobby("yesss", players=[ada, ben])
    second = await Sprint.start(friends)
    await second.play("12")
    await second.clue(ada, "24", "orchestra")
    await second.tap(ben, "2", ruler(ben))
    return friends


async def make(scratch):
    cluster = Cluster(scratch, scratch / "redis.sock", appendfsync="no")
    FOLDER.mkdir(exist_ok=True)
    try:
        await cluster.start_redis()
        with running_worker(cluster.redis_url):
            async with running_stack(cluster.redis_url, has_worker=True) as stack:
                circles = [await play(stack) for play in (competition, yeahnope, sprint)]
                await stack.stop_bot()
                write_chats(FOLDER / "chats.json", await stack.clock.now_ms(), circles)
                yesnope(cluster.redis_url, "backup", FOLDER / "backup.gz")
    finally:
        cluster.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(make(Path(scratch)))
