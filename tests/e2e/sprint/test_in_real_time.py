"""A whole sprint under `yesnope`, on a clock that nobody moves once it runs."""

import asyncio
import subprocess
import time
from random import Random

import pytest

from tests.support.friends import Friends
from tests.support.site import open_site
from tests.support.sprint import PAIRS, WORDS, Sprint, ruler, word_on
from tgbot.playground.telegram import Edited, Posted

# All seven at once, then one every four seconds, then one every nine.
CLUES_AT_S = [2] * 7 + list(range(50, 74, 4)) + list(range(100, 163, 9))
LAST_PAIR, LAST_WORD = PAIRS[20], WORDS[20]
# Everybody misreads every fourth clue in the same way, so it matters not who answers first.
ANSWERS = {WORDS[n]: LAST_PAIR if n % 4 == 3 else PAIRS[n] for n in range(20)}
KILL_AT_S, STOP_AT_S = 115, 170


class Team:
    def __init__(self, people):
        self.people, self.began_s = people, time.monotonic()

    async def wait_until(self, at_s):
        await asyncio.sleep(self.began_s + at_s - time.monotonic())

    async def speak(self, seat):
        person = self.people[seat]
        for number in range(seat, 20, 7):
            await self.wait_until(CLUES_AT_S[number])
            while person.chat.with_button("Take back"):
                await asyncio.sleep(0.1)
            await person.say(f"{PAIRS[number]} {WORDS[number]}")

    async def guess(self, seat):
        person, chance, tried = self.people[seat], Random(seat), set()
        while time.monotonic() < self.began_s + STOP_AT_S:
            held = ruler(person)
            if held and held.id not in tried and word_on(held) in ANSWERS:
                tried.add(held.id)
                for button in [held.buttons[int(n) - 1] for n in ANSWERS[word_on(held)]]:
                    await asyncio.sleep(chance.uniform(0.5, 2))
                    await person.press(held, button)
            await asyncio.sleep(0.05)

    async def leave_a_clue_open(self):
        await self.wait_until(STOP_AT_S - 2)
        await self.people[6].say(f"{LAST_PAIR} {LAST_WORD}")


async def kill_the_worker(site, team):
    await team.wait_until(KILL_AT_S)
    pids = ",".join(map(str, site.pids()))
    rows = subprocess.check_output(["ps", "-ww", "-o", "pid=,args=", "-p", pids], text=True)
    (worker,) = [int(row.split()[0]) for row in rows.splitlines() if row.endswith("-m workers")]
    await site.kill([worker])


def warned_ms(telegram, person, seconds):
    """A warning stays on the last message until the next one, so its first showing counts."""
    shown = (entry for entry in telegram.log if isinstance(entry, Posted | Edited))
    own = (entry for entry in shown if entry.message.chat is person.chat)
    return next(entry.at_ms for entry in own if f"{seconds} seconds left!" in entry.message.text)


@pytest.mark.slow
@pytest.mark.timeout(420)
async def test_seven_play_for_180_seconds_with_no_429_and_outlast_their_worker(tmp_path):
    async with open_site(tmp_path) as site:
        await site.start()
        friends = await Friends.gather(site, 7)
        sprint = await Sprint.start(friends, ready=False)
        await asyncio.gather(*(p.press(p.chat.with_button("Ready"), "Ready") for p in friends))
        team = Team(friends.people)
        deadline_ms, skew_ms = await sprint.deadline_ms(), await site.clock.skew_ms()

        async with asyncio.TaskGroup() as tasks:
            for seat in range(7):
                tasks.create_task(team.speak(seat))
                tasks.create_task(team.guess(seat))
            tasks.create_task(team.leave_a_clue_open())
            tasks.create_task(kill_the_worker(site, team))
        await site.telegram.until(
            lambda: sprint.result and all(p.chat.with_button("Play again") for p in friends), 90
        )

        assert await site.clock.skew_ms() == skew_ms
        assert "The worker ended with signal 9" in site.log
        right = sum(ANSWERS[word] == pair for word, pair in zip(ANSWERS, PAIRS, strict=False))
        assert sprint.score == right - (len(ANSWERS) - right)
        assert f"⌛ {LAST_WORD}" in sprint.result.text
        for person in friends:
            minute_ms, ten_ms = (warned_ms(site.telegram, person, left) for left in (60, 10))
            result = person.chat.with_button("Play again")
            assert deadline_ms - 60_000 <= minute_ms < deadline_ms - 10_000 <= ten_ms
            assert ten_ms < deadline_ms <= result.sent_ms
        await site.settle()
        assert not site.telegram.refused
        site.assert_log_is_clean()
