from tests.support.host import ADA, ADMIN, BEN, CLEO, DEV
from tgbot.requests import Person
from tgbot.service.match.controls import Kick
from tgbot.service.match.roster import Seat
from tgbot.service.match.seats import Join, Leave, Seating
from tgbot.service.people.presence import Arrive, SetBlocked
from tgbot.service.refusals import Why


async def test_a_seat_is_held_until_its_private_chat_is_open(host):
    match_id = await host.lobby()
    seated = await host.do(DEV, Join(match_id))
    assert seated.how is Seating.HELD
    assert (await host.do(DEV, Arrive(), None)).just_seated
    assert (await host.table()).roster.members[seated.player].seat is Seat.TAKEN


async def test_joining_twice_takes_one_seat(host):
    match_id = await host.lobby()
    assert (await host.do(BEN, Join(match_id))).how is Seating.HAD_ONE
    assert len((await host.table()).roster.members) == 3


async def test_a_full_table_refuses_the_next(host):
    match_id = await host.lobby(people=[Person(n, "Kim", "en") for n in range(1, 6)])
    assert await host.do(DEV, Join(match_id)) is Why.TABLE_FULL


async def test_the_role_of_host_passes_on_when_the_host_leaves(host):
    await host.do(ADA, Leave(await host.start()))
    roster = (await host.table()).roster
    assert roster.host == roster.player_of(BEN.user_id)


async def test_a_leaver_who_returns_has_their_old_number(host):
    match_id = await host.start()
    await host.do(BEN, Leave(match_id))
    assert (await host.do(BEN, Join(match_id))).player == 2


async def test_blocking_the_bot_in_a_lobby_turns_a_seat_into_a_held_one(host):
    await host.lobby()
    await host.do(None, SetBlocked(CLEO.user_id, blocked=True))
    assert (await host.table()).roster.players(Seat.HELD) == [3]


async def test_a_kick_needs_authority_and_confirming_and_then_bars(host):
    match_id = await host.start()
    assert await host.do(BEN, Kick(match_id, 3, confirmed=True)) is Why.HOST_ONLY
    assert await host.do(ADMIN, Kick(match_id, 3)) is False
    assert await host.do(ADMIN, Kick(match_id, 3, confirmed=True)) is True
    assert await host.do(CLEO, Join(match_id)) is Why.BARRED
