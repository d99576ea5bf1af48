"""Every release plays on from the backup of every format. `make.py` tells what each holds."""

import json
import logging
import re
from pathlib import Path
from random import Random

import pytest

from engine.pacing import DAY_MS
from tests.support.backups.chats import read_chats, reopen
from tests.support.backups.commands import running_worker, yesnope
from tests.support.competition import Competition, is_pick, is_vote, is_word, pairs_in
from tests.support.reading import saying
from tests.support.sprint import Sprint, ruler
from tests.support.stack import running_stack
from tgbot.playground.habits import Routine
from tgbot.store.formats import FORMAT

# The clock is set to this long after the backup, whatever today's date. That is past every deadline
# and past the expiry of idle data, so all depends on the gap's counting as an outage.
GAP_MS = 2 * 365 * DAY_MS


@pytest.mark.parametrize(
    "format", [*range(1, FORMAT + 1), pytest.param("1-unsent", marks=pytest.mark.slow)]
)
async def test_every_game_in_a_backup_is_played_to_its_end(format, redis_url, caplog):
    folder = Path(__file__).parent / f"format-{format}"
    chats = read_chats(folder / "chats.json")
    yesnope(redis_url, "restore", folder / "backup.gz")

    async with running_stack(redis_url, has_worker=True, start_ms=None, bot=False) as stack:
        await stack.jump(chats.taken_ms + GAP_MS - await stack.clock.now_ms(), outage=True)
        circles = reopen(stack, chats)
        competition = Competition(circles["Competition"])
        old_prompts = [each for person in competition.people for each in competition.owes(person)]
        with running_worker(redis_url):
            await stack.start_bot()
            if format == "1-unsent":
                await stack.settle()
                find_what_waited(competition, circles["Stories"])
            await finish_the_sprint(circles["Sprinters"])
            await start_from_the_lobby(circles["Sprinters"])
            await finish_the_competition(competition, old_prompts, folder / "words.json")
            await finish_the_stories(circles["Stories"])
            await list_the_own_cards(circles["Stories"])
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


def find_what_waited(competition, stories):
    """Telegram had refused every call since Dev's pick, Cleo's card and two commands."""
    assert competition.words(competition.people[0])
    assert saying(stories.group, "Cleo’s story") and saying(stories.group, "records")
    assert saying(stories.people[2].chat, "📖 YeahNOPE")


async def finish_the_sprint(friends):
    ada, ben, _ = friends
    sprint, old_ruler = Sprint(friends, friends.people), ruler(ben)

    assert "+1" in await sprint.tap(ben, "4", old_ruler)  # the 2 was tapped before the backup
    assert not old_ruler.buttons
    await sprint.play("56")
    await sprint.run_out()
    await friends.stack.advance(10_000)

    assert sprint.score == 3
    assert "The old one was 2" in sprint.result.text
    [records] = await friends.command(ada, "/stats")
    assert "2 games" in records.text


async def start_from_the_lobby(friends):
    ada, _, cleo = friends
    game, old_lobby = Competition(friends), friends.group.with_button("Join")

    await friends.press(cleo, "Join", old_lobby)
    await friends.press(ada, "Start", old_lobby)

    assert [len(game.picks(person)) for person in friends] == [1, 1, 1]


async def finish_the_competition(game, old_prompts, words):
    """Format 1 gave each move a prompt of its own, and left each word's pair in the chat."""
    if words.exists():
        game.said = {word: tuple(pair) for word, pair in json.loads(words.read_text()).items()}
    for message in (message for person in game.people for message in person.chat.messages):
        if said := re.search(r"Your word for (.+) is (\w+)\.", message.text):
            game.said[said[2]] = pairs_in(said[1])[0]
    assert len(old_prompts) >= 2
    old_hands = list(map(game.hand, game.people))
    for prompt in old_prompts:
        (person,) = [person for person in game.people if person.chat is prompt.chat]
        for is_kind, move in (is_pick, game.pick), (is_word, game.speak), (is_vote, game.vote):
            if is_kind(prompt):
                await move(person, prompt)
                break
    # This Telegram knows none of the backup's file ids, and several chats find that out at once.
    new_hands = [hand for hand in map(game.hand, game.people) if hand not in old_hands]
    assert all(hand.photo for hand in new_hands)

    result = await game.play_to_end()

    # In each turn, everybody voted right twice and was understood twice.
    assert re.findall(r"(\d+) 🧠", result.text) == ["8"] * 4
    assert not any(map(game.owes, game.people))


async def finish_the_stories(friends):
    ada, _, cleo = friends
    [adas_story] = [m for m in friends.group.messages if "Ada’s story" in m.text]
    routines = [Routine(person, friends.group, Random(person.id)) for person in friends]

    # Far less time than any deadline: moves alone end this game.
    for _ in range(200):
        if friends.group.with_button("Play again"):
            break
        for routine in routines:
            while move := routine.next_move():
                await routine.make(move)
                await friends.stack.settle()
        await friends.stack.advance(5000)

    assert all(person.chat.with_button("Play again") for person in friends)
    recap = next(m for m in friends.group.messages if m.reply_to is adas_story)
    assert "NOPE" in recap.text and f"{ada.name} +1" in recap.text
    assert not cleo.chat.with_button("Draw again")


async def list_the_own_cards(friends):
    ada = friends.people[0]
    [link] = await friends.command(ada, "/deck")
    await ada.open_link(link.buttons[0].url)
    await friends.stack.settle()

    press = await friends.press(ada, "List")

    assert "1. I kept a backup\n2. I ate crêpes in a café" in press.message.text
