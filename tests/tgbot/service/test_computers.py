import asyncio

import pytest

from engine.computer import PAUSE_MS
from engine.pacing import DAY_MS, HOUR_MS, MINUTE_MS, Pace
from engine.yesss.competition.actions import Pick
from engine.yesss.competition.computer_seat import Rival
from tests.support.host import ADA, ADMIN, BEN, CLEO, Host
from tgbot.service.computers.alone import PlayAlone
from tgbot.service.computers.seats import AddComputer, RemoveComputer
from tgbot.service.erasure import ForgetMe
from tgbot.service.match.controls import Kick, Pause, Resume, Skip
from tgbot.service.match.moves import MakeMove
from tgbot.service.match.opening import ChoosePace, Start
from tgbot.service.match.seats import ComeBack, Join, Leave
from tgbot.service.people.presence import Arrive
from tgbot.service.refusals import Why
from tgbot.store import keys


async def start(host, people=(ADA, BEN), computers=1, pace=Pace.RELAXED):
    match_id = await host.lobby("yesss", people)
    for _ in range(computers):
        await host.do(people[0], AddComputer(match_id))
    await host.do(people[0], ChoosePace(match_id, pace))
    await host.do(people[0], Start(match_id))
    return match_id


async def start_alone(host):
    await host.do(ADA, Arrive(), None)
    host.match_id = (await host.do(ADA, PlayAlone("yesss"), None)).match_id
    return host.match_id


async def think(host, after_ms=PAUSE_MS):
    await host.wait(after_ms)
    await host.service.wake(f"minds:{host.match_id}")


async def owed_by(host, player):
    return [due.kind for due in (await host.table()).clock.dues_of(player)]


async def has_wake_up(host):
    return await host.redis.zscore(keys.WAKE, f"minds:{host.match_id}") is not None


async def test_any_seated_player_adds_and_removes_computers_until_the_start(host):
    match_id = await host.lobby("yesss", (ADA, BEN))
    assert await host.do(CLEO, AddComputer(match_id)) is Why.NOT_SEATED
    first, second = [await host.do(BEN, AddComputer(match_id)) for _ in range(2)]
    assert await host.do(CLEO, RemoveComputer(match_id, first)) is Why.NOT_SEATED
    for player in (first, first, 1):
        await host.do(BEN, RemoveComputer(match_id, player))
    await host.do(ADA, Start(match_id))
    assert (await host.table()).life.starters == (1, 2, second)
    assert await host.do(ADA, AddComputer(match_id)) is Why.ALREADY_STARTED
    assert await host.do(ADA, RemoveComputer(match_id, second)) is Why.ALREADY_STARTED


async def test_computers_fill_a_table_under_different_names_and_no_further(host):
    match_id = await host.lobby("yesss", (ADA,))
    for _ in range(6):
        await host.do(ADA, AddComputer(match_id))
    assert await host.do(ADA, AddComputer(match_id)) is Why.NO_SEAT_FOR_COMPUTER
    assert len({member.name for member in (await host.table()).roster.members.values()}) == 7


async def test_a_game_without_a_computer_seats_none(host):
    match_id = await host.lobby("yeahnope")
    assert await host.do(ADA, AddComputer(match_id)) is Why.STALE_BUTTON
    assert await host.do(ADA, PlayAlone("yeahnope"), None) is Why.STALE_BUTTON


async def test_a_lobby_keeps_no_computer_that_was_kicked_or_has_no_company(host):
    match_id = await host.lobby("yesss", (ADA,))
    first, second = [await host.do(ADA, AddComputer(match_id)) for _ in range(2)]
    await host.do(ADA, Kick(match_id, first, confirmed=True))
    assert list((await host.table()).roster.members) == [1, second]
    await host.do(ADA, Leave(match_id))
    assert not (await host.table()).roster.has_had_computers


async def test_the_host_role_passes_over_a_computer(host):
    match_id = await start(host, (ADA,), computers=2)
    await host.do(BEN, Arrive(), None)
    ben = (await host.do(BEN, Join(match_id))).player
    await host.do(ADA, Leave(match_id))
    assert (await host.table()).roster.host == ben


async def test_a_computer_moves_after_its_pause_and_not_before(host):
    await start(host)
    await think(host, 0)
    assert await owed_by(host, 3) == ["pick"]
    await think(host)
    assert await owed_by(host, 3) == [] and not await has_wake_up(host)


async def test_a_thought_that_several_workers_take_up_makes_one_move(host):
    match_id = await start(host)
    for person, player in ((ADA, 1), (BEN, 2)):
        index = next(p.index for p in (await host.table()).state.propositions if p.sender == player)
        await host.do(person, MakeMove(match_id, Pick(1, index, 0)))
    assert sorted(await owed_by(host, 3)) == ["pick", "word"]
    await host.wait(PAUSE_MS)
    await asyncio.gather(*(Host(host.redis).service.wake(f"minds:{match_id}") for _ in range(4)))
    assert len(await owed_by(host, 3)) == 1


async def test_a_computer_whose_thinker_is_down_is_not_reminded_skipped_or_away(host):
    match_id = await start(host)
    await host.wait(20 * HOUR_MS)
    assert (await host.do(ADA, Skip(match_id))).late == (1, 2)
    assert await host.do(ADA, Skip(match_id)) is Why.SKIP_NEEDS_ANOTHER
    for _ in range(3):
        await host.wait(DAY_MS)
        for person in (ADA, BEN):
            await host.do(person, ComeBack(match_id))
    table = await host.table()
    assert "pick" in await owed_by(host, 3) and table.away == ()
    assert not any(due.reminded for due in table.clock.dues_of(3))


async def test_a_computer_that_cannot_think_misses_its_move(host, monkeypatch, caplog):
    monkeypatch.setattr(Rival, "choose", lambda *_: 1 / 0)
    await start(host)
    await think(host)
    (own,) = [p for p in (await host.table()).state.propositions if p.sender == 3]
    assert own.at_random and "cannot think" in caplog.text


async def test_a_computer_waits_through_a_pause(host):
    match_id = await start(host)
    await host.do(ADA, Pause(match_id))
    await think(host, HOUR_MS)
    assert await owed_by(host, 3) == ["pick"] and not await has_wake_up(host)
    await host.do(ADA, Resume(match_id))
    assert await has_wake_up(host)
    await think(host)
    assert await owed_by(host, 3) == []


async def test_computers_do_not_play_on_while_everybody_is_away(host):
    await start(host, (ADA,), computers=4, pace=Pace.LIVE)
    for _ in range(30):
        if not (await host.table()).away:
            await think(host, MINUTE_MS)
    before = (await host.table()).state
    await think(host, MINUTE_MS)
    assert (await host.table()).away == (1,) and not await has_wake_up(host)
    assert (await host.table()).state.turn.number == before.turn.number
    await host.wait(10 * MINUTE_MS)
    assert (await host.table()).state.over


@pytest.mark.parametrize("going", [Leave, lambda _: ForgetMe()])
async def test_a_game_ends_when_its_last_person_goes(host, going):
    match_id = await start(host, computers=3)
    await host.do(ADA, going(match_id))
    assert (await host.table()).playing
    await host.do(BEN, going(match_id))
    assert not (await host.table()).playing and not await has_wake_up(host)
    assert not await host.redis.keys(f"{keys.DOC}minds:*")


async def test_a_computer_that_is_kicked_in_mid_game_moves_no_more(host):
    match_id = await start(host, (ADA, BEN, CLEO))
    await host.do(ADMIN, Kick(match_id, 4, confirmed=True))
    assert (await host.table()).state.table.seats == (1, 2, 3) and not await has_wake_up(host)


async def test_a_game_played_alone_ends_a_day_after_the_last_move_outages_aside(host):
    match_id = await start_alone(host)
    await host.wait(23 * HOUR_MS)
    index = next(p.index for p in (await host.table()).state.propositions if p.sender == 1)
    await host.do(ADA, MakeMove(match_id, Pick(1, index, 0)), None)
    await host.wait(3 * DAY_MS, outage=True)
    await think(host, 23 * HOUR_MS)
    assert (await host.table()).playing
    await host.wait(HOUR_MS + MINUTE_MS)
    assert not (await host.table()).playing
