"""A page stands in for its player's chat."""

from engine.yesss.sprint.actions import Ready, Say
from tests.support.host import ADA, BEN, CLEO, DEV
from tgbot.requests import Person, Place
from tgbot.service.match import stage
from tgbot.service.match.controls import End
from tgbot.service.match.moves import MakeMove
from tgbot.service.match.pages import ClosePage, OpenPage
from tgbot.service.refusals import Why
from tgbot.store import keys

CLUE = Say("music", (1, 2), ("en",))


async def sprint(host, on_pages, people=(ADA, BEN, CLEO), **where):
    """Each page has its player's name for an id."""
    match_id = await host.start("sprint", people, **where)
    for person in on_pages:
        await host.do(person, OpenPage(match_id, person.name), None)
    for person in people:
        await host.do(person, MakeMove(match_id, Ready()), None)
    return match_id


async def test_a_page_needs_a_seat(host):
    match_id = await host.start("sprint")
    assert await host.do(DEV, OpenPage(match_id, "a"), None) is Why.NOT_SEATED


async def test_a_chat_is_not_marked_until_its_page_is_closed(host):
    match_id = await sprint(host, [BEN])
    await host.deliver()
    await host.do(ADA, MakeMove(match_id, CLUE), None)
    await host.wait(121_000, delivered=False)  # past the first warning
    assert await host.marked() == {"group", ADA.user_id, CLEO.user_id}
    await host.deliver()
    await host.do(None, ClosePage(match_id, "Ben"))
    assert await host.marked() == {BEN.user_id}


async def test_closing_an_old_page_leaves_the_new_one_open(host):
    match_id = await sprint(host, [BEN])
    await host.do(BEN, OpenPage(match_id, "newer"), None)
    await host.do(None, ClosePage(match_id, "Ben"))
    assert (await host.table()).on_page(2)


async def test_the_result_is_filed_for_those_on_pages_too(host):
    match_id = await sprint(host, [ADA, BEN])
    await host.deliver()
    await host.do(ADA, End(match_id, confirmed=True))
    assert await host.marked() == {"group", ADA.user_id, BEN.user_id, CLEO.user_id}


async def test_the_chat_behind_a_page_holds_up_no_clock(host):
    await sprint(host, [BEN])
    await host.deliver(ADA, CLEO)
    await host.wait(130_000, delivered=False)
    table = await host.table()
    assert round((table.state.deadline_ms - table.game_ms) / 1000) == 50


async def test_players_on_pages_take_no_room_in_the_flood_budget(host, monkeypatch):
    monkeypatch.setattr(stage, "MOST_SEATS", 3)
    await host.redis.lpush(keys.BUDGET, 0)
    await sprint(host, [ADA, BEN])
    others = (Person(1, "Kim", "en"), Person(2, "Lee", "en"))
    await sprint(host, [], others, place=Place(-200, "Others"))
    assert (await host.table()).life.queued_until_ms is None
