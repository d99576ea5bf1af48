"""Moments too narrow for a random run to hit, played step by step."""

import pytest

from tests.tgbot.outbound.post_office import PostOffice
from tgbot.store.connection import connect
from tgbot.store.outbox import LEASE_MS, Delivered, Receipt, Verdict
from tgbot.store.posts import Box

BOX = Box.of_user(1)
SHOWN = Delivered(7, "first")


@pytest.fixture
async def office(redis_url):
    async with connect(redis_url) as redis:
        yield PostOffice(redis, flood_limits=False)


async def hand_out(office, text):
    await office.post(BOX, text, "prompt")
    await office.outbox.claim(1)
    return await office.outbox.first(BOX.name)


async def test_a_receipt_that_comes_twice_keeps_the_message_editable(office):
    parcel = await hand_out(office, "first")
    for _ in range(2):
        await office.outbox.after(parcel, Receipt(Verdict.SENT, SHOWN))

    assert (await hand_out(office, "second")).delivered == SHOWN


async def test_after_an_edit_with_no_receipt_the_old_text_is_not_taken_as_shown(office):
    await office.outbox.after(await hand_out(office, "first"), Receipt(Verdict.SENT, SHOWN))
    await hand_out(office, "second")  # which may land before its courier dies
    await office.clock.advance(LEASE_MS)

    delivered = (await hand_out(office, "first")).delivered

    assert delivered.message_id == SHOWN.message_id
    assert delivered.digest != SHOWN.digest
