import signal

import pytest

from engine.pacing import MINUTE_MS
from tests.support.processes import parents
from tests.support.refereed import clue_post
from tests.support.site import eventually
from tests.support.stack import TOKEN
from tgbot.playground.telegram import Lost, errors
from tgbot.store.outbox import LEASE_MS


async def test_case_14_a_game_survives_sigkill_of_every_process_just_after_a_vote(site):
    await site.start()
    game = await site.new_game(4)
    word, _, (quick, slow) = await game.one_word()
    first, second = (number - 1 for number in game.said[word])
    half_done, ruler = game.rulers(slow)[0], game.rulers(quick)[0]
    await slow.press(half_done, half_done.buttons[first])
    await quick.press(ruler, ruler.buttons[first])
    pids = site.pids()
    assert len(pids) >= 4, "the supervisor, Redis, the bot and the worker"

    # The edit that shows the vote is still owed when everything dies.
    site.telegram.faults.on_call = lambda call: errors.BAD_GATEWAY if call.chat_id else None
    press = await quick.press(ruler, ruler.buttons[second])
    await site.kill(pids)
    assert press.toast.startswith("Your vote") and game.rulers(quick) == [ruler]
    site.telegram.faults.on_call = None

    await site.start()
    await site.jump(LEASE_MS)
    await site.settle()
    assert not game.rulers(quick)
    await game.friends.press(slow, half_done.buttons[second], half_done)
    game.votes[quick, word] = game.votes[slow, word] = game.said[word]

    # Nothing but the restarted worker and its own clock can bring this reveal.
    await site.jump(MINUTE_MS)
    await site.telegram.until(lambda: "🎯" in clue_post(game, word).text, timeout_s=60)
    await site.finish(game)


@pytest.mark.slow
async def test_sigterm_stops_everything_cleanly_and_the_token_is_written_nowhere(site):
    faults = site.telegram.faults
    faults.fail_next("getMe", errors.BAD_GATEWAY)
    faults.fail_next("getUpdates", errors.INTERNAL_ERROR)
    faults.fail_next("sendMessage", Lost.CONNECTION_DROPS)
    yesnope = await site.start(WEBHOOK_URL="")
    await site.new_game()
    pids, logged = site.pids(), len(site.log)
    assert "WARNING" in site.log

    yesnope.send_signal(signal.SIGTERM)
    assert await site.exit_code(yesnope) == 0
    await eventually(lambda: not set(pids) & parents().keys())
    assert not [line for line in site.log[logged:].splitlines() if " INFO " not in line]
    assert "ready to exit" in (site.folder / "data/redis/redis.log").read_text()
    site.assert_log_is_clean()
    for file in filter(lambda path: path.is_file(), site.folder.rglob("*")):
        assert TOKEN.partition(":")[2].encode() not in file.read_bytes(), file
