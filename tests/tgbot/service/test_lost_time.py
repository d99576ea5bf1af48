"""Time that nobody could use is given back."""

from engine.pacing import HOUR_MS, MINUTE_MS
from engine.yesss.sprint.actions import Ready, Say
from engine.yesss.sprint.state import SPRINT_MS
from tests.support.host import ADA, BEN, CLEO
from tgbot.requests import Person, Place
from tgbot.service.match import stage
from tgbot.service.match.controls import End
from tgbot.service.match.moves import MakeMove
from tgbot.service.refusals import Why
from tgbot.store import keys


async def left_s(host):
    """For each player who owes a move, the whole seconds that they have left."""
    table = await host.table()
    return {
        d.player: round((d.deadline_ms - table.now_ms) / 1000, -1)
        for d in table.clock.dues.values()
    }


async def sprint_left_s(host):
    table = await host.table()
    return round((table.state.deadline_ms - table.game_ms) / 1000, -1)


async def running_sprint(host, people=(ADA, BEN), **where):
    match_id = await host.start("sprint", people, **where)
    await host.deliver()
    for person in people:
        await host.do(person, MakeMove(match_id, Ready()), None)
    return match_id


async def test_a_deadline_waits_for_its_prompt(host):
    await host.start()
    await host.deliver(ADA, CLEO)
    await host.wait(10 * MINUTE_MS, delivered=False)
    assert await left_s(host) == {2: 120}


async def test_a_prompt_that_waited_during_an_outage_gets_the_time_back_once(host):
    await host.start()
    await host.wait(10 * MINUTE_MS, delivered=False, outage=True)
    await host.service.give_time_back(host.match_id)
    assert await left_s(host) == {1: 120, 2: 120, 3: 120}


async def test_case_68_deadlines_follow_a_clock_that_is_set_back(host):
    await host.start()
    await host.wait(MINUTE_MS)
    await host.wait(-HOUR_MS)
    assert await left_s(host) == {1: 60, 2: 60, 3: 60}
    assert await host.clock.next_deadline_ms() < await host.clock.now_ms() + MINUTE_MS


async def test_case_66_a_sprints_clock_starts_when_its_players_can_see_it(host):
    await running_sprint(host)
    await host.wait(10 * MINUTE_MS, delivered=False)
    assert await sprint_left_s(host) == 180
    await host.wait(MINUTE_MS)
    assert await sprint_left_s(host) == 120


async def test_a_sprint_waits_half_a_minute_for_one_player_who_cannot_be_reached(host):
    await running_sprint(host)
    await host.deliver(ADA)
    await host.wait(130_000, delivered=False)
    assert await sprint_left_s(host) == 80


async def test_case_66_a_sprint_with_no_room_waits_and_loses_no_time(host, monkeypatch):
    monkeypatch.setattr(stage, "MOST_SEATS", 3)
    await host.redis.lpush(keys.BUDGET, 0)
    await running_sprint(host)
    others = (Person(1, "Kim", "en"), Person(2, "Lee", "en"))
    second = await running_sprint(host, others, place=Place(-200, "Others"))
    clue = MakeMove(second, Say("music", (1, 2), ("en",)))

    await host.wait(SPRINT_MS)
    assert await host.do(others[0], clue, None) is Why.QUEUED
    await host.wait(stage.CHANGEOVER_MS)
    assert await sprint_left_s(host) == 180
    assert (await host.do(others[0], clue, None)).player == 1


async def test_a_sprint_that_ends_early_gives_up_its_seats(host, monkeypatch):
    monkeypatch.setattr(stage, "MOST_SEATS", 3)
    await host.redis.lpush(keys.BUDGET, 0)
    await host.do(ADA, End(await running_sprint(host), confirmed=True))
    await running_sprint(host)
    assert (await host.table()).life.queued_until_ms is None
