from engine.pacing import DAY_MS, MINUTE_MS
from tests.support.highest import Pick
from tests.support.host import ADA, BEN, CLEO
from tgbot.service.match.controls import End, GiveUp, Pause, Resume
from tgbot.service.match.lifecycle import Phase
from tgbot.service.match.moves import MakeMove
from tgbot.service.match.opening import OpenLobby, Start
from tgbot.service.match.seats import Leave
from tgbot.service.refusals import Why


async def phase(host):
    table = await host.table()
    return table and table.life.phase


async def test_a_match_goes_from_its_lobby_to_its_deletion(host):
    match_id = await host.lobby(people=(ADA, BEN))
    assert await phase(host) is Phase.LOBBY
    await host.do(ADA, Start(match_id))
    assert await phase(host) is Phase.PLAYING
    for person, number in ((ADA, 3), (BEN, 1)):
        await host.do(person, MakeMove(match_id, Pick(number)))
    assert await phase(host) is Phase.RETIRED
    await host.wait(MINUTE_MS)
    assert await phase(host) is None


async def test_a_finished_match_is_kept_until_its_last_chat_has_been_drawn(host):
    await host.do(ADA, End(await host.start(), confirmed=True))
    await host.wait(DAY_MS, delivered=False)
    assert await phase(host) is Phase.RETIRED
    await host.wait(MINUTE_MS)
    assert await phase(host) is None


async def test_the_room_is_free_as_soon_as_the_game_ends(host):
    match_id = await host.start()
    assert await host.do(BEN, OpenLobby("yesss")) is Why.ROOM_TAKEN
    await host.do(ADA, End(match_id, confirmed=True))
    assert (await host.do(BEN, OpenLobby("yesss"))).match_id != match_id


async def test_a_lobby_with_too_few_does_not_start(host):
    assert await host.do(ADA, Start(await host.lobby(people=[ADA]))) is Why.TOO_FEW


async def test_a_pause_takes_no_move_and_no_time(host):
    match_id = await host.start()
    await host.do(ADA, Pause(match_id))
    assert await host.do(BEN, MakeMove(match_id, Pick(1))) is Why.PAUSED
    await host.wait(DAY_MS)
    await host.do(ADA, Resume(match_id))
    await host.wait(MINUTE_MS)
    assert len((await host.table()).clock.dues) == 3


async def test_only_a_game_with_too_few_can_be_given_up_by_any_player(host):
    match_id = await host.start("yesss")
    assert await host.do(BEN, GiveUp(match_id, confirmed=True)) is Why.STALE_BUTTON
    for person in (ADA, CLEO):
        await host.do(person, Leave(match_id))
    assert (await host.table()).life.waiting_ms
    assert (await host.do(BEN, GiveUp(match_id, confirmed=True))).news.player == 2
    assert await phase(host) is Phase.RETIRED
