from telegram import BotCommandScopeAllGroupChats, InputProfilePhotoStatic

from tests.tgbot.playground.conftest import picture


async def test_menus_and_descriptions_are_read_back_by_scope_and_language(bot):
    await bot.set_my_commands([("play", "Jouer")], BotCommandScopeAllGroupChats(), "fr")
    (command,) = await bot.get_my_commands(BotCommandScopeAllGroupChats(), "fr")
    assert command.description == "Jouer" and not await bot.get_my_commands(language_code="fr")

    await bot.set_my_description("é" * 512, "fr")
    await bot.set_my_short_description("x" * 120)
    assert (await bot.get_my_description("fr")).description == "é" * 512
    assert (await bot.get_my_description()).description == ""
    assert (await bot.get_my_short_description()).short_description == "x" * 120


async def test_a_description_too_long_or_in_no_language_is_refused(bot, refusal):
    assert "BOT_DESC_INVALID" in await refusal(bot.set_my_description("x" * 513))
    assert "SHARETEXT" in await refusal(bot.set_my_short_description("x" * 121))
    assert "language" in await refusal(bot.set_my_description("x", "french"))


async def test_a_profile_picture_is_an_uploaded_jpeg(bot, refusal):
    for bad, words in [(b"GIF89a", "IMAGE_PROCESS_FAILED"), (picture(40, 40), "DIMENSIONS")]:
        assert words in await refusal(bot.set_my_profile_photo(InputProfilePhotoStatic(bad)))
    assert (await bot.get_user_profile_photos(bot.id)).total_count == 0
    await bot.set_my_profile_photo(InputProfilePhotoStatic(picture(640, 640)))
    assert (await bot.get_user_profile_photos(bot.id)).total_count == 1
