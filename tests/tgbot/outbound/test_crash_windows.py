"""Moments too narrow for a random run to hit, played step by step."""

import pytest

from tests.support.post_office import PostOffice, accept, texts
from tgbot.chat.projector.calls import Edit, Result
from tgbot.store.boxes import Box
from tgbot.store.connection import connect
from tgbot.store.outbox import LEASE_MS, Verdict

BOX = Box.of_user(1)


@pytest.fixture
async def office(redis_url):
    async with connect(redis_url) as redis:
        yield PostOffice(redis, flood_limits=False)


async def hand_out(office, text):
    await office.show(BOX, "prompt", text, anchor=True)
    [parcel] = (await office.outbox.claim(1)).parcels
    return parcel


async def test_a_receipt_that_comes_twice_changes_nothing_the_second_time(office):
    parcel = await hand_out(office, "first")
    receipt = await office.project(parcel, accept)
    await office.outbox.give_back(parcel, receipt)
    [edit] = await office.carry(await hand_out(office, "second"))
    await office.outbox.give_back(parcel, receipt)

    assert isinstance(edit.call, Edit)
    assert not await office.carry(await hand_out(office, "second"))


async def test_after_an_edit_with_no_receipt_the_old_text_is_not_taken_as_shown(office):
    await office.carry(await hand_out(office, "first"))
    await office.project(await hand_out(office, "second"), accept)  # and its courier dies
    await office.clock.advance(LEASE_MS)

    assert texts(await office.carry(await hand_out(office, "first"))) == ["first"]


async def test_nor_is_it_after_an_edit_that_timed_out(office):
    async def time_out(box, call, subject):
        return Result(Verdict.FAILED)

    await office.carry(await hand_out(office, "first"))
    await office.carry(await hand_out(office, "second"), time_out)
    await office.show(BOX, "prompt", "first")

    assert texts(await office.drain()) == ["first"]


async def test_a_mark_outlives_a_courier_that_dies_before_it_has_drawn(office):
    await hand_out(office, "first")

    assert texts(await office.drain()) == ["first"]
