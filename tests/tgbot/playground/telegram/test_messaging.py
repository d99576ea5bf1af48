import pytest
from telegram import BotCommand, BotCommandScopeAllGroupChats, ForceReply, ReplyParameters
from telegram import InlineKeyboardButton as Key
from telegram import InlineKeyboardMarkup as Keys
from telegram.error import EndPointNotFound, InvalidToken

from tests.tgbot.playground.conftest import TOKEN, client, picture
from tests.tgbot.playground.telegram.conftest import keyboard
from tgbot.playground.telegram import Edited, LocalTelegram, Posted, errors


async def test_a_message_is_kept_as_its_reader_sees_it(bot, ann):
    html = f'Hi <a href="tg://user?id={ann.id}">Ann</a> &amp; co'
    keys = Keys([[Key("✅ Join", callback_data="j", style="success"), Key("Go", "https://t.me/x")]])
    sent = await bot.send_message(
        ann.id, html, "HTML", reply_markup=keys, disable_notification=True
    )
    shown = ann.chat.messages[-1]
    assert (shown.id, shown.text, shown.html) == (sent.id, "Hi Ann & co", html)
    assert (shown.mentions, shown.rang, shown.button("Join").style) == ((ann.id,), False, "success")
    assert sent.reply_markup == keys
    assert sent.entities[0].user.id == ann.id


async def test_an_edit_without_buttons_removes_them_and_the_log_keeps_both(telegram, bot, ann):
    sent = await bot.send_message(ann.id, "one", reply_markup=keyboard("a"))
    await sent.edit_text("two")
    versions = [entry.message for entry in telegram.log if isinstance(entry, Posted | Edited)][1:]
    assert [(m.text, len(m.buttons), m.edits) for m in versions] == [("one", 1, 0), ("two", 0, 1)]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"text": ""}, errors.TEXT_EMPTY),
        ({"text": " \n"}, errors.TEXT_BLANK),
        ({"text": "x" * 4097}, errors.TEXT_TOO_LONG),
        ({"text": "<b></b>" * 5000, "parse_mode": "HTML"}, errors.RAW_TEXT_TOO_LONG),
        ({"reply_markup": keyboard("é" * 33)}, errors.BUTTON_DATA_INVALID),
        ({"reply_markup": keyboard(*"123456789")}, errors.KEYBOARD_TOO_BIG),
        ({"reply_markup": Keys([[Key("x")]])}, errors.BUTTON_WITHOUT_ACTION),
        ({"reply_markup": Keys([[Key("x", "nowhere")]])}, errors.BUTTON_URL_INVALID),
        ({"reply_parameters": ReplyParameters(999)}, errors.REPLY_TARGET_GONE),
    ],
)
async def test_a_message_past_a_limit_is_refused(bot, ann, refusal, fields, expected):
    assert await refusal(bot.send_message(ann.id, **{"text": "x"} | fields)) == expected.description
    assert len(ann.chat.messages) == 1


async def test_a_message_at_every_limit_is_taken(bot, ann):
    text = f"<b>{'🧠' * 4096}</b>"
    await bot.send_message(ann.id, text, "HTML", reply_markup=keyboard("é" * 32, *"2345678"))
    assert len(ann.chat.messages[-1].text) == 4096


async def test_what_is_not_declared_is_refused(telegram, bot, ann, refusal):
    assert "protect_content" in await refusal(bot.send_message(ann.id, "x", protect_content=True))
    assert "force_reply" in await refusal(bot.send_message(ann.id, "x", reply_markup=ForceReply()))
    with pytest.raises(EndPointNotFound):
        await bot.do_api_request("sendSmoke")
    with pytest.raises(InvalidToken):
        await client(telegram, "1:wrong").initialize()


async def test_edits_are_refused_for_telegrams_reasons(bot, ann, refusal):
    text = await bot.send_message(ann.id, "one")
    photo = await bot.send_photo(ann.id, picture())
    theirs = ann.chat.messages[0]
    assert "message is not modified" in await refusal(text.edit_text("one"))
    assert "MESSAGE_TOO_LONG" in await refusal(text.edit_text("x" * 4097))
    assert "no text in the message" in await refusal(photo.edit_text("x"))
    assert "can't be edited" in await refusal(bot.edit_message_text("x", ann.id, theirs.id))
    await ann.delete(ann.chat.by_id[text.id])
    assert "to edit not found" in await refusal(text.edit_reply_markup(keyboard("a")))


async def test_a_message_can_be_deleted_once_and_within_48_hours(bot, ann, clock, refusal):
    first, second = await bot.send_message(ann.id, "1"), await bot.send_message(ann.id, "2")
    await first.delete()
    assert "to delete not found" in await refusal(first.delete())
    clock.ms += 48 * 3_600_000
    assert "can't be deleted" in await refusal(second.delete())


async def test_only_somebody_who_opened_the_chat_may_be_written_to(bot, group, bob, refusal):
    assert await refusal(bot.send_message(bob.id, "x")) == "Bad Request: chat not found"
    await bob.say("/play@yesnope_bot", group)
    assert "can't initiate conversation" in await refusal(bot.send_message(bob.id, "x"))
    await bob.open_link("https://t.me/yesnope_bot?start=abc")
    await bob.block()
    assert "blocked by the user" in await refusal(bot.send_message(bob.id, "x"))
    await bob.unblock()
    await bot.send_message(bob.id, "welcome")
    bob.deactivate()
    assert "user is deactivated" in await refusal(bot.send_message(bob.id, "x"))
    assert [message.text for message in bob.chat.messages] == ["/start abc", "welcome"]


async def test_a_photo_is_uploaded_once_and_then_sent_by_its_id(bot, ann, refusal):
    file_id = (await bot.send_photo(ann.id, picture())).photo[-1].file_id
    await bot.send_photo(ann.id, file_id, "<b>Board</b>", parse_mode="HTML")
    assert (ann.chat.messages[-1].photo, ann.chat.messages[-1].text) == (picture(), "Board")
    assert "caption is too long" in await refusal(bot.send_photo(ann.id, file_id, "x" * 1025))
    assert "can't unserialize it" in await refusal(bot.send_photo(ann.id, "junk"))
    assert "wrong file identifier" in await refusal(bot.send_voice(ann.id, file_id))
    assert "IMAGE_PROCESS_FAILED" in await refusal(bot.send_photo(ann.id, b"junk"))
    assert "INVALID_DIMENSIONS" in await refusal(bot.send_photo(ann.id, picture(210, 10)))


async def test_files_travel_both_ways(bot, hook, ann, group):
    await ann.send_document("cards.csv", b"a,b")
    await ann.send_voice(b"story")
    document, voice = hook.messages
    file = await bot.get_file(document["document"]["file_id"])
    assert await file.download_as_bytearray() == b"a,b"
    await bot.send_voice(group.id, voice["voice"]["file_id"])
    await bot.send_document(group.id, b"c,d", filename="deck.csv")
    assert [message.file.content for message in group.messages[-2:]] == [b"story", b"c,d"]
    assert group.messages[-1].file.name == "deck.csv"


async def test_a_group_takes_twenty_posts_and_edits_in_any_minute(bot, group, clock, refusal):
    sent = await bot.send_message(group.id, "0")
    clock.ms += 20_000
    for number in range(1, 20):
        await sent.edit_text(str(number))
    assert await refusal(sent.edit_text("x")) == "Too Many Requests: retry after 40"
    clock.ms += 40_000
    await sent.edit_text("x")
    assert await refusal(sent.edit_text("y")) == "Too Many Requests: retry after 20"


async def test_a_private_chat_takes_five_at_once_and_then_one_a_second(bot, ann, clock, refusal):
    for burst in (5, 1):
        for _ in range(burst):
            await bot.send_message(ann.id, "x")
        assert await refusal(bot.send_message(ann.id, "x")) == "Too Many Requests: retry after 1"
        clock.ms += 1000


async def test_flood_limits_can_be_switched_off(clock):
    telegram = LocalTelegram(TOKEN, clock.now_ms, flood_limits=False)
    async with telegram.serve(), client(telegram) as bot:
        ann = telegram.user("Ann")
        await ann.say("/start", wait=False)
        for _ in range(6):
            await bot.send_message(ann.id, "x")
    assert len(ann.chat.messages) == 7


async def test_the_menu_follows_scope_and_language(telegram, bot, ann, group, refusal):
    groups = BotCommandScopeAllGroupChats()
    await bot.set_my_commands([BotCommand("help", "Help")])
    await bot.set_my_commands([BotCommand("play", "Play")], groups)
    await bot.set_my_commands([BotCommand("play", "Jouer")], groups, "fr")
    assert telegram.menu(ann, group)[0].description == "Play"
    ann.language_code = "fr-CA"
    assert telegram.menu(ann, group)[0].description == "Jouer"
    assert telegram.menu(ann, ann.chat)[0].description == "Help"
    assert "BOT_COMMAND_INVALID" in await refusal(bot.set_my_commands([BotCommand("Go!", "x")]))
