"""Real time runs on during a test, so seconds are checked by the stamps on the parcels."""

import asyncio

from engine.pacing import MINUTE_MS
from tests.support.post_office import PostOffice, accept, texts
from tgbot.chat.projector.calls import Edit, Result
from tgbot.store.boxes import Box, Priority
from tgbot.store.outbox import LEASE_MS, Verdict

GROUP, ADA, BEN = Box.of_group("friends", -100), Box.of_user(1), Box.of_user(2)


async def post_many(office, box, count):
    for number in range(count):
        await office.post(box, str(number))


def shortest_span_ms(parcels, count):
    """The least time in which so many parcels went."""
    stamps = sorted(parcel.now_ms for parcel in parcels)
    return min(last - first for first, last in zip(stamps, stamps[count - 1 :], strict=False))


async def test_a_group_gets_eighteen_posts_in_any_minute_and_in_order(office):
    await post_many(office, GROUP, 40)
    at_once = await office.take()
    parcels = at_once + await office.drain()
    assert len(at_once) == 18
    assert shortest_span_ms(parcels, 19) >= MINUTE_MS
    assert parcels[-1].now_ms - parcels[0].now_ms < 3 * MINUTE_MS
    assert texts(parcels) == [str(number) for number in range(40)]


async def test_a_private_chat_gets_a_burst_of_four_and_then_one_a_second(office):
    await post_many(office, ADA, 10)
    at_once = await office.take()
    parcels = at_once + await office.drain()
    assert len(at_once) >= 4
    for count in range(5, 11):
        assert shortest_span_ms(parcels, count) >= (count - 4) * 1000


async def test_all_chats_together_get_thirty_a_second(office):
    for user_id in range(1, 71):
        await office.post(Box.of_user(user_id), "Hello")
    at_once = await office.take()
    parcels = at_once + await office.drain()
    assert len(at_once) >= 30
    assert len(parcels) == 70
    assert shortest_span_ms(parcels, 31) >= 1000


async def test_replicas_share_one_budget(office):
    await post_many(office, GROUP, 10)
    await office.take()
    await post_many(office, GROUP, 10)
    assert len(await PostOffice(office.redis).take()) == 8


async def test_edits_leave_two_for_new_messages_which_go_first(office):
    for number in range(17):
        await office.show(GROUP, "table", f"table {number}")
        assert len(await office.take()) == (number < 16)
    await post_many(office, GROUP, 3)
    assert texts(await office.take()) == ["0", "1"]
    assert texts(await office.drain()) == ["2", "table 16"]


async def test_changes_made_while_a_chat_waits_become_one_edit(office):
    await office.show(GROUP, "table", "table")
    await office.take()
    for number in range(10):
        await office.show(GROUP, "table", f"table {number}")
    [parcel] = await office.drain()
    assert isinstance(parcel.call, Edit) and parcel.call.message.text == "table 9"


async def test_a_change_made_during_a_call_is_not_lost(office):
    async def change_meanwhile(box, call, subject):
        if call.message.text == "old":
            await office.show(GROUP, "table", "new")
        return await accept(box, call)

    await office.show(GROUP, "table", "old")
    assert texts(await office.drain(change_meanwhile)) == ["old", "new"]


async def test_a_fleeting_edit_is_dropped_when_the_budget_is_short(office):
    for text in ("3", "2"):
        await office.show(GROUP, "countdown", text, fleeting=True)
        assert texts(await office.take()) == [text]
    await post_many(office, GROUP, 10)
    await office.take()
    await office.show(GROUP, "countdown", "1", fleeting=True)
    await office.show(GROUP, "other", "first form", fleeting=True)
    assert texts(await office.drain()) == ["first form"]


async def test_a_429_holds_its_chat_for_as_long_as_told_and_no_other(office):
    async def flood(box, call, subject):
        return Result(Verdict.FLOOD, wait_ms=10 * MINUTE_MS)

    await office.post(ADA, "first")
    [refused] = await office.take(flood)
    await office.post(ADA, "second")
    await office.post(BEN, "for Ben")
    assert texts(await office.take()) == ["for Ben"]
    later = await office.drain()
    assert texts(later) == ["first", "second"]
    assert 10 * MINUTE_MS <= later[0].now_ms - refused.now_ms < 11 * MINUTE_MS


async def test_a_failing_chat_is_tried_ever_more_slowly_up_to_a_minute(office):
    tries = []

    async def fail_ten_times(box, call, subject):
        tries.append(await office.clock.now_ms())
        return Result(Verdict.FAILED if len(tries) <= 10 else Verdict.SENT)

    await office.post(ADA, "Hello")
    await office.drain(fail_ten_times)
    for number, wait_s in enumerate([0.5, 1, 2, 4, 8, 16, 32, 60, 60, 60]):
        assert wait_s - 0.1 <= (tries[number + 1] - tries[number]) / 1000 < wait_s + 30


async def test_a_dead_couriers_chat_is_taken_over_when_its_lease_runs_out(office):
    await post_many(office, GROUP, 2)
    [in_hand] = (await office.outbox.claim(1)).parcels

    heir = PostOffice(office.redis)
    parcels = await heir.drain()
    assert texts(parcels) == ["0", "1"]
    assert parcels[0].now_ms - in_hand.now_ms > LEASE_MS / 2


async def test_a_courier_that_has_lost_its_lease_changes_nothing(office):
    await post_many(office, GROUP, 2)
    [in_hand] = (await office.outbox.claim(1)).parcels
    await office.clock.advance(LEASE_MS)
    heir = PostOffice(office.redis)
    [taken_over] = (await heir.outbox.claim(1)).parcels
    await office.carry(in_hand)
    assert not (await office.outbox.claim(1)).parcels
    assert texts(await heir.carry(taken_over) + await heir.drain()) == ["0", "1"]


async def test_a_chat_that_needs_no_call_costs_no_budget(office):
    for _ in range(40):
        await office.show(GROUP, "table", "table")
        await office.take()
    await post_many(office, GROUP, 20)
    assert len(await office.take()) == 17


async def test_calls_go_by_priority_across_chats(office):
    for user_id, priority in enumerate(reversed(Priority), 1):
        await office.post(Box.of_user(user_id), priority.name, priority)
    assert texts(await office.drain()) == [priority.name for priority in Priority]


async def test_calls_go_by_priority_within_a_chat(office):
    for priority in reversed(Priority):
        await office.post(ADA, priority.name, priority, subject=priority.name)
    assert texts(await office.drain()) == [priority.name for priority in Priority]


async def test_case_65_a_clue_waits_for_no_morning_message(office):
    await office.post(ADA, "Go!", Priority.LIVE)
    await office.take()
    for user_id in range(100, 400):
        await office.post(Box.of_user(user_id), "Good morning", Priority.BACKGROUND)
    assert await office.take()
    for user_id in range(2, 9):
        await office.post(Box.of_user(user_id), "clue", Priority.LIVE)
    assert texts(await office.take())[:7] == ["clue"] * 7


async def test_the_last_priority_is_not_starved(office):
    await office.post(ADA, "reminder", Priority.BACKGROUND)
    for user_id in range(100, 400):
        await office.post(Box.of_user(user_id), "clue", Priority.LIVE)
    made = await office.drain()
    assert texts(made).index("reminder") < 150


async def test_case_64_in_a_group_the_games_posts_go_before_replies(office):
    for number in range(30):
        await office.reply(GROUP, f"reply {number}")
    assert len(await office.take()) == 14
    await office.show(GROUP, "table", "table")
    assert texts(await office.take()) == ["table"]


async def test_case_64_like_replies_merge_old_ones_expire_and_few_are_kept(office):
    await office.reply(ADA, "old", expires_ms=await office.clock.now_ms() + 1000)
    for _ in range(100):
        await office.reply(ADA, "help")
    await office.clock.advance(1000)
    assert texts(await office.drain()) == ["help"]
    for number in range(100):
        await office.reply(ADA, str(number))
    assert texts(await office.drain()) == [str(number) for number in range(80, 100)]


async def test_a_chat_that_is_kept_for_one_game_gets_the_others_afterwards(office):
    until_ms = await office.clock.now_ms() + MINUTE_MS
    await office.commit(lambda unit: unit.keep_for(ADA, "sprint", until_ms))
    await office.post(ADA, "ruler")
    await office.post(ADA, "clue", subject="sprint")
    await office.reply(ADA, "help")
    assert texts(await office.take()) == ["help", "clue"]
    [ruler] = await office.drain()
    assert ruler.now_ms >= until_ms


async def test_case_68_a_hold_that_has_passed_does_not_return_when_the_clock_steps_back(office):
    async def flood(box, call, subject):
        return Result(Verdict.FLOOD, wait_ms=1000)

    await office.post(ADA, "first")
    await office.take(flood)
    await office.drain()
    await office.clock.beat()
    await office.clock.advance(-60 * MINUTE_MS)
    await office.clock.beat()
    await office.post(ADA, "second")
    assert texts(await office.take()) == ["second"]


async def test_an_edit_beside_a_reply_goes_out_while_calls_are_scarce(office):
    await office.show(GROUP, "table", "old")
    await office.take()
    for user_id in range(1, 21):
        await office.post(Box.of_user(user_id), "Hello")
    await office.take()
    await office.show(GROUP, "table", "new")
    await office.post(GROUP, "greeting", subject="~")
    async with asyncio.timeout(10):
        assert texts(await office.drain()) == ["new", "greeting"]
