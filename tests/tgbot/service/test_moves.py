from dataclasses import dataclass

from engine.pacing import Pace
from engine.yeahnope.actions import DrawAgain
from tests.support.highest import Pick
from tests.support.highest import Refused as Rules
from tests.support.host import ADA, BEN, CLEO, DEV, Host
from tgbot.service.commands import Command
from tgbot.service.match.moves import MakeMove, Moved
from tgbot.service.match.seats import Leave
from tgbot.service.refusals import Refused, Why


async def test_a_move_says_which_owed_moves_it_settled(host):
    match_id = await host.start()
    assert await host.do(BEN, MakeMove(match_id, Pick(2))) == Moved(2, ("pick.2",))


async def test_a_move_needs_a_seat_and_a_button_of_ones_own(host):
    match_id = await host.start()
    assert await host.do(DEV, MakeMove(match_id, Pick(2))) is Why.NOT_SEATED
    assert await host.do(BEN, MakeMove(match_id, Pick(2), owner=1)) is Why.BORROWED
    assert await host.do(BEN, MakeMove(match_id, Pick(7))) is Rules.NO_SUCH_NUMBER


async def test_a_refusal_changes_nothing_however_late_it_comes(host):
    @dataclass(frozen=True)
    class LeaveAndThinkAgain(Command):
        match_id: str

        async def run(self, session):
            await Leave(self.match_id).run(session)
            raise Refused(Why.STALE_BUTTON)

    match_id = await host.start()
    await host.deliver()
    before = await host.documents()
    assert await host.do(ADA, LeaveAndThinkAgain(match_id)) is Why.STALE_BUTTON
    assert (await host.documents(), await host.marked()) == (before, set())


async def test_a_move_marks_only_the_chats_that_it_changes(host):
    match_id = await host.start()
    await host.deliver()
    await host.do(BEN, MakeMove(match_id, Pick(2)))
    assert await host.marked() == {"group", BEN.user_id}


async def test_a_private_move_marks_no_other_chat(host):
    match_id = await host.start("yeahnope", pace=Pace.RELAXED)
    await host.deliver()
    story = next(s for s in (await host.table()).state.stories if s.storyteller == 3)
    await host.do(CLEO, MakeMove(match_id, DrawAgain(story.number, story.deal)))
    assert not await host.marked() - {CLEO.user_id}


async def test_a_move_on_a_kept_match_takes_one_round_trip(host):
    async def scripts_run():
        return (await host.redis.info("commandstats"))["cmdstat_evalsha"]["calls"]

    match_id = await host.start()
    await host.clock.beat()
    before = await scripts_run()
    await host.do(BEN, MakeMove(match_id, Pick(2)))
    assert await scripts_run() == before + 1


async def test_a_kept_match_that_another_replica_has_changed_is_read_again(host):
    match_id = await host.start()
    await Host(host.redis).do(BEN, MakeMove(match_id, Pick(2)))
    assert await host.do(BEN, MakeMove(match_id, Pick(3))) is Rules.PICKED
    await host.do(CLEO, MakeMove(match_id, Pick(1)))
    assert (await host.table()).state.picks == {2: 2, 3: 1}


async def test_a_kept_match_does_not_hide_that_time_has_passed(host):
    match_id = await host.start()
    await host.deliver()
    await host.clock.advance(121_000)
    assert await host.do(BEN, MakeMove(match_id, Pick(2))) is Why.GAME_OVER
