import asyncio

import pytest

from engine.yeahnope.cards import card_ids, card_text
from engine.yesss.objects import name_of, object_ids
from tests.support.friends import Friends
from tests.support.languages.playing import start
from tests.support.languages.reading import foreign, shown, typed
from tests.support.stack import PATIENCE_S
from tgbot.playground.habits.move import offered
from tgbot.screens.language import translator

MENUS = {
    "en": ("en", "How to play"),
    "fr-CA": ("fr", "Comment jouer"),
    "de": ("de", "So wird gespielt"),
    "es": ("es", "Cómo se juega"),
    "ru": ("ru", "Как играть"),
    "ja": ("en", "How to play"),
}


@pytest.fixture
async def mixed(stack):
    """A German group, with a Russian player last."""
    telegram = stack.telegram
    return await Friends.gather(
        stack, ["Ada", "Ben", telegram.user("Вера", language_code="ru")], language="de"
    )


async def menu_saying(telegram, person, chat, command, description):
    """The bot registers its menus one by one in the background, while it already plays."""
    async with asyncio.timeout(PATIENCE_S):
        while True:
            menu = {each.command: each.description for each in telegram.menu(person, chat)}
            if menu.get(command) == description:
                return "\n".join(menu.values())
            await asyncio.sleep(0.01)


async def test_each_person_gets_the_menus_of_commands_in_their_own_language(make_stack):
    stack = await make_stack(menus=True)
    telegram = stack.telegram
    people = {tag: telegram.user(tag, language_code=tag) for tag in MENUS}
    group = (await Friends.gather(stack, ["Ada", *people.values()], met=False)).group
    for tag, (language, how_to_play) in MENUS.items():
        person, for_admins = people[tag], translator(language)("The group's own cards (admins)")
        menus = [
            await menu_saying(telegram, person, chat, "rules", how_to_play)
            for chat in (person.chat, group)
        ]
        group.promote(person)
        menus.append(await menu_saying(telegram, person, group, "deck", for_admins))
        assert language == "en" or not foreign("\n".join(menus), language)


@pytest.mark.parametrize(
    ("tag", "hello", "question"),
    [("fr-CA", "👋 Salut", "À quoi on joue"), ("ja", "👋 Hello", "What shall we play")],
)
async def test_a_group_takes_the_language_of_whoever_added_the_bot(stack, tag, hello, question):
    telegram = stack.telegram
    owner, adder = telegram.user("Ada", language_code="de"), telegram.user("Ben", language_code=tag)
    friends = Friends(stack, telegram.group("Friends", owner, adder), [owner, adder])
    await friends.group.add_bot(adder)
    await stack.settle()
    greeting = friends.group.messages[-1]
    [menu] = await friends.command(owner, "/play")
    assert greeting.text.startswith(hello)
    assert menu.text.startswith(question)


async def test_cards_and_tiles_are_in_the_language_of_each_chat(stack, mixed):
    telegram, (ada, _, vera) = stack.telegram, mixed
    await start(mixed, "yeahnope")
    hand = vera.chat.with_button(translator("ru")("🔄 Draw again"))
    russian = {card_text(card, "ru"): card for card in card_ids(bold=False)}
    cards = [russian[line.partition(". ")[2]] for line in hand.text.splitlines()[3:13]]
    for person in (vera, ada):
        await mixed.press(person, "1", person.chat.with_button("10"))

    assert card_text(cards[0], "de") in ada.chat.messages[-1].text
    assert len(offered(vera.chat.messages[-1], "tile")) == 12
    assert not foreign(shown(telegram, [vera.chat]), "ru", typed(telegram))
    assert not foreign(shown(telegram, [ada.chat]), "de", typed(telegram))
    assert not foreign("\n".join(m.text for m in mixed.group.messages[2:]), "de", typed(telegram))


async def test_objects_are_named_in_the_language_of_the_private_chat(stack, mixed):
    vera = mixed.people[-1]
    await start(mixed, "yesss")
    for person in mixed:
        pick = next(message for message in person.chat.messages if offered(message, "p"))
        await mixed.press(person, pick.buttons[0], pick)
    prompt = vera.chat.with_button(translator("ru")("↩️ Return to sender"))
    [line] = [line for line in prompt.text.splitlines() if " + " in line]
    names = line.partition("(")[2].removesuffix(")").split(", ")
    assert len(set(names) & {name_of(each, "ru") for each in object_ids()}) == 2
    assert not foreign(prompt.text, "ru", typed(stack.telegram))
