"""The worker and its thinker as real processes."""

import os
import signal
import subprocess

import pytest

from engine.computer import PAUSE_MS
from engine.yesss.sprint.state import SPRINT_MS
from tests.support.computers import WithComputers, result_in, running_match, stranger
from tests.support.friends import Friends
from tests.support.processes import parents
from tests.support.site import eventually, open_site
from tgbot.screens.language import LANGUAGES

WORKER, THINKER = "-m workers", "-m workers.thinker"


def process(site, command):
    """Its id, and the kilobytes of memory that it holds."""
    pids = ",".join(map(str, site.pids()))
    rows = subprocess.check_output(["ps", "-ww", "-o", "pid=,rss=,args=", "-p", pids], text=True)
    (row,) = [row.split() for row in rows.splitlines() if row.endswith(command)]
    return int(row[0]), int(row[1])


async def kill_in_mid_thought(site, command):
    """The thinker is frozen first, so that it dies holding a job that it has not finished."""
    thinker, _ = process(site, THINKER)
    os.kill(thinker, signal.SIGSTOP)
    await site.jump(PAUSE_MS)
    await site.kill([process(site, command)[0]])
    await eventually(lambda: thinker not in parents())


@pytest.mark.slow
async def test_alone_and_as_two_play_goes_on_through_kills_of_worker_and_thinker(tmp_path):
    async with open_site(tmp_path) as site:
        await site.start()
        alone, cleo = await stranger(site, "Cleo")
        await alone.press(cleo, "Play now")
        solo = WithComputers(alone)
        await site.advance(PAUSE_MS)
        await solo.pick(cleo)
        await kill_in_mid_thought(site, WORKER)
        assert "🤖 Pixel" in (await solo.play_out()).text

        game = await WithComputers.start(await Friends.gather(site, 2), "Short", "Add a computer")
        for command in (THINKER, WORKER):
            await site.advance(2 * PAUSE_MS)
            await (game.pick_all if command == THINKER else game.speak_all)()
            await kill_in_mid_thought(site, command)
        await site.advance(4 * PAUSE_MS)
        state = (await running_match(site))["state"]
        assert all(
            "word" in p and "at_random" not in p
            for p in state["turn"]["propositions"]
            if p["speaker"] == 3
        )
        await game.play_out()
        assert "🤖 Robo" in game.result.text and "refuse" not in site.log
        site.assert_log_is_clean()


@pytest.mark.slow
async def test_five_languages_fit_in_250_mb_and_a_frozen_thinker_stops_no_timer(tmp_path):
    async with open_site(tmp_path) as site:
        await site.start()
        people = []
        for language in LANGUAGES:
            friends, person = await stranger(site, f"Ada {language}", language)
            await friends.say(person, "/sprint")
            await friends.press(person, "✋")
            people.append(person)
        await site.advance(3 * PAUSE_MS)
        assert all(match["state"]["clues"] for match in await site.documents("match"))
        (_, worker_kb), (thinker, thinker_kb) = process(site, WORKER), process(site, THINKER)
        print(f"worker {worker_kb / 1024:.0f} MB, thinker {thinker_kb / 1024:.0f} MB")
        assert (worker_kb + thinker_kb) * 1024 < 250_000_000

        os.kill(thinker, signal.SIGSTOP)
        await site.jump(SPRINT_MS)
        await eventually(lambda: all(result_in(person.chat) for person in people))
