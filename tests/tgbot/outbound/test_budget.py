"""Real time runs on during a test, so seconds are checked by the stamps on the parcels."""

from engine.pacing import MINUTE_MS
from tests.tgbot.outbound.post_office import PostOffice, accept, texts
from tgbot.store.outbox import LEASE_MS, Receipt, Verdict
from tgbot.store.posts import Box, Mode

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
        await office.post(GROUP, f"table {number}", "table")
        assert len(await office.take()) == (number < 16)
    await post_many(office, GROUP, 3)
    assert texts(await office.take()) == ["0", "1"]
    assert texts(await office.drain()) == ["2", "table 16"]


async def test_changes_made_while_a_chat_waits_become_one_edit(office):
    await office.post(GROUP, "table", "table")
    await office.take()
    for number in range(10):
        await office.post(GROUP, f"table {number}", "table")
    [parcel] = await office.drain()
    assert parcel.post.message.text == "table 9"
    assert parcel.delivered.message_id == 1


async def test_a_change_made_during_a_call_is_not_lost(office):
    async def change_meanwhile(parcel):
        if parcel.post.message.text == "old":
            await office.post(GROUP, "new", "table")
        return await accept(parcel)

    await office.post(GROUP, "old", "table")
    assert texts(await office.drain(change_meanwhile)) == ["old", "new"]


async def test_a_fleeting_edit_is_dropped_when_the_budget_is_short(office):
    for text in ("3", "2"):
        await office.post(GROUP, text, "countdown", Mode.FLEETING)
        assert texts(await office.take()) == [text]
    await post_many(office, GROUP, 10)
    await office.take()
    await office.post(GROUP, "1", "countdown", Mode.FLEETING)
    await office.post(GROUP, "first form", "other", Mode.FLEETING)
    assert texts(await office.drain()) == ["first form"]


async def test_a_429_holds_its_chat_for_as_long_as_told_and_no_other(office):
    async def flood(parcel):
        return Receipt(Verdict.FLOOD, wait_ms=10 * MINUTE_MS)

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

    async def fail_ten_times(parcel):
        tries.append(parcel.now_ms)
        return Receipt(Verdict.FAILED if len(tries) <= 10 else Verdict.SENT)

    await office.post(ADA, "Hello")
    await office.drain(fail_ten_times)
    for number, wait_s in enumerate([0.5, 1, 2, 4, 8, 16, 32, 60, 60, 60]):
        assert wait_s <= (tries[number + 1] - tries[number]) / 1000 < wait_s + 30


async def test_a_dead_couriers_chat_is_taken_over_when_its_lease_runs_out(office):
    await post_many(office, GROUP, 2)
    [box], _ = await office.outbox.claim(1)
    in_hand = await office.outbox.first(box)

    heir = PostOffice(office.redis)
    parcels = await heir.drain()
    assert texts(parcels) == ["0", "1"]
    assert parcels[0].now_ms - in_hand.now_ms > LEASE_MS / 2


async def test_a_courier_that_has_lost_its_lease_is_given_nothing_more(office):
    await post_many(office, GROUP, 2)
    [box], _ = await office.outbox.claim(1)
    in_hand = await office.outbox.first(box)
    await office.clock.advance(LEASE_MS)
    heir = PostOffice(office.redis)
    await heir.outbox.claim(1)
    assert await office.outbox.after(in_hand, await accept(in_hand)) == -1
    assert texts([await heir.outbox.first(box)]) == ["1"]
