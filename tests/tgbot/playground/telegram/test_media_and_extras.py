"""Edits of pictures and captions, replies, effects and Mini App buttons."""

import pytest
from telegram import InlineKeyboardButton as Key
from telegram import InlineKeyboardMarkup as Keys
from telegram import InputMediaPhoto, ReplyParameters, WebAppInfo

from tests.tgbot.playground.conftest import TOKEN, picture
from tests.tgbot.playground.telegram.conftest import keyboard
from tgbot.outbound.client import open_client
from tgbot.playground.telegram import errors
from tgbot.settings import Settings

CONFETTI = "5046509860389126442"


@pytest.fixture
async def photo(bot, ann):
    return await bot.send_photo(ann.id, picture(), "one", reply_markup=keyboard("a"))


async def test_a_caption_is_edited_and_what_the_edit_leaves_out_is_removed(ann, photo):
    shown = ann.chat.messages[-1]
    await photo.edit_caption("<b>two</b>", keyboard("b"), parse_mode="HTML")
    assert (shown.text, shown.entities[0].type, shown.buttons[0].text) == ("two", "bold", "b")
    await photo.edit_caption()
    assert (shown.text, shown.buttons, shown.photo, shown.edits) == ("", [], picture(), 2)


async def test_a_picture_is_replaced_by_an_upload_or_by_a_file_id(telegram, ann, photo):
    """Through the product's own client, whose uploads are not the library's."""
    shown = ann.chat.messages[-1]
    settings = Settings(_env_file=None, telegram_bot_token=TOKEN, telegram_api_url=telegram.url)
    async with open_client(settings) as bot:
        upload = InputMediaPhoto(picture(60, 20), "<i>two</i>", "HTML")
        edited = await bot.edit_message_media(upload, ann.id, photo.id, reply_markup=keyboard("b"))
        assert (shown.photo, shown.text, shown.buttons[0].text) == (picture(60, 20), "two", "b")
        assert edited.photo[-1].width == 60

        await bot.edit_message_media(InputMediaPhoto(photo.photo[-1].file_id), ann.id, photo.id)
        assert (shown.photo, shown.text, shown.buttons) == (picture(), "", [])


async def test_a_text_can_become_a_picture_but_never_a_text_again(bot, ann, refusal):
    text = await bot.send_message(ann.id, "one")
    assert "no caption" in await refusal(text.edit_caption("two"))
    await text.edit_media(InputMediaPhoto(picture(), "two"))
    assert ann.chat.messages[-1].photo
    assert "no text" in await refusal(text.edit_text("three"))


async def test_each_bad_edit_of_a_picture_is_refused_and_changes_nothing(bot, ann, photo, refusal):
    shown, file_id = ann.chat.messages[-1], photo.photo[-1].file_id
    voice = await bot.send_voice(ann.id, b"OggS")
    for edit, expected in [
        (photo.edit_caption("one", keyboard("a")), errors.NOT_MODIFIED),
        (photo.edit_media(InputMediaPhoto(file_id, "one"), keyboard("a")), errors.NOT_MODIFIED),
        (photo.edit_caption("x" * 1025), errors.MEDIA_CAPTION_TOO_LONG),
        (photo.edit_media(InputMediaPhoto(file_id, "x" * 1025)), errors.MEDIA_CAPTION_TOO_LONG),
        (photo.edit_media(InputMediaPhoto(b"not a picture")), errors.NOT_A_PICTURE),
        (photo.edit_media(InputMediaPhoto(voice.voice.file_id)), errors.FILE_ID_UNUSABLE),
        (voice.edit_media(InputMediaPhoto(file_id)), errors.CANNOT_EDIT_MEDIA),
    ]:
        assert await refusal(edit) == expected.description
    assert "parse entities" in await refusal(photo.edit_caption("<3", parse_mode="HTML"))
    assert shown.edits == 0


async def test_where_photos_are_forbidden_an_edit_brings_none_in(bot, group, refusal):
    text = await bot.send_message(group.id, "one")
    await group.restrict_bot(photos=False)
    assert "send photos" in await refusal(text.edit_media(InputMediaPhoto(picture())))


async def test_a_reply_to_a_deleted_message_goes_only_if_it_may_go_alone(bot, ann, photo, refusal):
    may = ReplyParameters(photo.id, allow_sending_without_reply=True)
    assert (await bot.send_message(ann.id, "x", reply_parameters=may)).reply_to_message == photo
    await photo.delete()
    assert (await bot.send_photo(ann.id, picture(), reply_parameters=may)).reply_to_message is None
    must = bot.send_message(ann.id, "x", reply_parameters=ReplyParameters(photo.id))
    assert "to be replied not found" in await refusal(must)


async def test_an_effect_is_for_private_chats_and_can_be_withdrawn(
    telegram, bot, ann, group, refusal
):
    def send(chat):
        return bot.send_photo(chat.id, picture(), message_effect_id=CONFETTI)

    assert (await send(ann.chat)).effect_id == ann.chat.messages[-1].effect_id == CONFETTI
    assert "effects in the chat" in await refusal(send(group))
    del telegram.effects[CONFETTI]
    assert "EFFECT_ID_INVALID" in await refusal(send(ann.chat))


async def test_a_mini_app_button_needs_https_and_a_private_chat(bot, ann, group, refusal):
    def send(chat, url, **more):
        keys = Keys([[Key("Open", web_app=WebAppInfo(url), **more)]])
        return bot.send_message(chat.id, "Sprint", reply_markup=keys)

    for url in ("https://bot.example.org/app", "http://127.0.0.1:8080/app"):
        assert (await send(ann.chat, url)).reply_markup.inline_keyboard[0][0].web_app.url == url
    for url in ("http://bot.example.org/app", "tg://resolve", "https://", "https://[", ""):
        assert "Only HTTPS" in await refusal(send(ann.chat, url))
    assert "BUTTON_TYPE_INVALID" in await refusal(send(group, "https://bot.example.org"))
    assert "second action" in await refusal(send(ann.chat, "https://a.example", callback_data="a"))
