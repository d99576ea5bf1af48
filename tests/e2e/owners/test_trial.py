"""`yesnope doctor --send`."""

import asyncio

import aiohttp
import pytest
from click.testing import CliRunner

from tests.support.page.wire import Wire, page_address, signed
from tests.support.reading import posts, times
from tgbot import cli
from tgbot.launcher.doctor import Level, examine
from tgbot.launcher.trial import send_samples
from tgbot.playground.telegram import Refusal, errors

PARTS = ["Board", "Local time", "Buttons", "Edit", "Caption edit", "Picture edit", "File"]


@pytest.fixture
async def stack(make_stack):
    return await make_stack(bot=False, has_worker=False, page=True)


async def findings_for(stack, **variables):
    return [each async for each in send_samples(stack.settings.model_copy(update=variables))]


async def test_the_owner_gets_each_kind_of_message_and_all_of_them_work(stack, olga, monkeypatch):
    monkeypatch.setattr(cli, "_prepare", lambda: stack.settings)
    since = olga.chat.messages[-1].id
    stack.telegram.faults.fail_next("sendPhoto", errors.flood(1))
    result = await asyncio.to_thread(CliRunner().invoke, cli.main, ["doctor", "--send"])
    assert result.output.splitlines()[-10:] == [
        "ok       Owners       The bot can tell each of them of trouble.",
        *(f"ok       {part:<12} Accepted." for part in [*PARTS, "Confetti", "Page button"]),
    ]
    board, local_time, buttons, edited, file, _, _ = posts(olga.chat, since)
    assert board.photo and board.edits == 2 and times(local_time) and edited.edits == 1
    assert [button.style for button in buttons.buttons] == ["primary", "success", "danger"]
    assert file.file and not stack.telegram.refused

    async with aiohttp.ClientSession() as session:
        page = await Wire.open(session, page_address(olga), await signed(stack.telegram, olga))
        assert page.bye == "no_seat"
        await page.close()
    await olga.press(buttons, "Green")
    await stack.settle()
    assert "sprint" in buttons.text


async def test_a_refusal_is_quoted_and_the_other_kinds_are_still_tried(stack, olga):
    stack.telegram.faults.fail_next("sendPhoto", Refusal(400, "Bad Request: IMAGE_PROCESS_FAILED"))
    stack.telegram.effects.clear()
    board, *others, confetti, page = await findings_for(stack, app_url=None)
    assert (board.level, board.text) == (Level.FAULT, "Refused: Image_process_failed")
    assert [each.level for each in others] == [Level.OK] * 4
    assert confetti.level is Level.WARNING and "APP_URL" in page.text


async def test_with_no_owner_to_write_to_one_line_says_what_to_do(stack):
    (nobody,) = await findings_for(stack)
    assert nobody.level is Level.FAULT and "/id" in nobody.text

    shy = (stack.telegram.user("Olga").id,)
    (unmet,) = await findings_for(stack, owner_ids=shy)
    assert unmet.level is Level.FAULT and "press Start" in unmet.text
    *_, owners = await examine(stack.settings.model_copy(update={"owner_ids": shy}))
    assert owners.level is Level.WARNING and "press Start" in owners.text
