import pytest

from engine.yeahnope.cards import card_ids, card_text
from engine.yesss.objects import name_of
from tests.support.friends import Friends
from tests.support.languages.playing import play
from tests.support.languages.reading import foreign, shown, typed
from tgbot.screens.language import translator

IN_PRIVATE = (
    *("/help", "/rules", "/status", "/stats", "/settings", "/privacy", "/forgetme", "/leave"),
    *("/timezone", "/timezone UTC+2", "/quiet", "/quiet 22:30-07:00", "/quiet 1", "/play", "/x"),
    "/away",
)
IN_THE_GROUP = (
    *("/help", "/rules", "/stats", "/settings", "/deck", "/play", "/quiet", "/status", "/join"),
    *("/skip", "/pause", "/resume", "/kick", "/end", "/leave", "/notify", "/notify"),
)


@pytest.mark.parametrize(
    ("language", "game"),
    [("fr", "yeahnope"), ("de", "sprint"), ("es", "yesss"), ("ru", "yeahnope")],
)
async def test_a_game_and_the_commands_leave_no_english(stack, language, game):
    friends = await Friends.gather(stack, language=language)
    host, telegram = friends.people[0], stack.telegram
    await play(friends, game)
    for command in IN_PRIVATE:
        assert await friends.say(host, command), command
    for command in IN_THE_GROUP:
        assert await friends.command(host, command), command
    rules = await friends.command(host, "/rules")
    for button in rules[0].buttons:
        await friends.press(host, button, rules[0])

    text = shown(telegram, [friends.group, *(person.chat for person in friends)])
    assert translator(language)("🔁 Play again") in text
    assert foreign(text, language, typed(telegram)) == set()
    assert telegram.refused == []


@pytest.mark.parametrize("language", ["fr", "de", "es", "ru"])
def test_the_search_for_english_finds_each_kind_of_it(language):
    card = card_text(card_ids(bold=False)[0], "en")
    for english in ("Nobody scores.", "Cancel", card, name_of("monkey", "en"), "At home", "Wed"):
        assert foreign(f"{name_of('dog', language)} {english}", language), english
