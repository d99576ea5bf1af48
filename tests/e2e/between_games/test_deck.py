import pytest

from engine.pacing import MINUTE_MS
from tests.support.deck_editor import Editor
from tests.support.friends import Friends
from tests.support.yeahnope import YeahNope
from tgbot.playground.telegram import errors

CARDS = ["I missed the last train", "I ate crêpes in a café", "I slept, and I snored"]
RUSSIAN = ["Я опоздал на последний поезд", "Я ночевал в палатке под дождём"]


@pytest.fixture
async def editor(stack):
    return await Editor(await Friends.gather(stack, 3)).open()


async def test_pasted_cards_are_previewed_and_added_only_when_confirmed(editor):
    preview = await editor.paste(f"{n}. {card}" for n, card in enumerate(CARDS, 1))
    assert preview.text.splitlines() == ["I read 3 cards:", "", *(f"• {card}" for card in CARDS)]
    assert await editor.stored() == []

    add = preview.button("Add them")
    assert (await editor.press(add, preview)).toast == "Added 3 cards."
    assert "no longer in use" in (await editor.press(add, preview)).toast
    assert await editor.stored() == CARDS
    assert "Friends has 3 cards of its own" in preview.text


async def test_a_cancelled_preview_is_forgotten(editor):
    await editor.press("Cancel", await editor.paste(CARDS))
    assert CARDS[0] not in await editor.stack.dump()


async def test_cards_that_the_deck_has_already_are_left_out(editor):
    await editor.add(CARDS[:2])
    preview = await editor.paste([CARDS[0].upper(), CARDS[2]])
    assert "1 repeat is left out." in preview.text
    await editor.press("Add them", preview)
    assert await editor.stored() == CARDS
    assert not (await editor.paste(CARDS)).buttons


async def test_a_file_gives_the_same_cards_however_it_was_saved(editor):
    text, quoted = "\n".join(CARDS), [f'"{card}"' for card in CARDS]
    table = "\r\n".join(["No;Card", *(f"{n};{card}" for n, card in enumerate(quoted, 1))])
    for name, content, cards, note in [
        ("clean.txt", text.encode(), CARDS, ""),
        ("notepad.txt", text.replace("\n", "\r\n").encode("utf-16"), CARDS, ""),
        ("mac.txt", "".join(f"• {c}\r\r" for c in CARDS).encode("utf-8-sig"), CARDS, ""),
        ("sheet.csv", "\n".join(["Cards", *quoted]).encode(), CARDS, "Skipped line 1: Cards"),
        ("excel.csv", table.encode("cp1252"), CARDS, "1252"),
        ("карточки.txt", "\r\n".join(RUSSIAN).encode("cp1251"), RUSSIAN, "1251"),
    ]:
        preview = await editor.upload(name, content)
        assert note in preview.text, name
        await editor.press("Add them", preview)
        assert await editor.stored() == cards, name
        await editor.press("Remove all")
        await editor.press("Remove all")


async def test_a_refused_file_is_told_why_and_leaves_the_deck_as_it_was(editor):
    await editor.add(CARDS)
    many = [f"I counted {n} sheep\n".encode() for n in range(2001)]
    for name, content, reason in [
        ("long.txt", b"I ran\n\n" + b"I walked " * 30, "Line 3: A card can have 200 characters"),
        ("many.txt", b"".join(many), "Line 2001: The limit is 2000 cards."),
        ("full.txt", b"".join(many[:1998]), "2001 cards, and the limit is 2000"),
        ("big.txt", b"\n" * (2**20 + 1), "over 1 MB"),
        ("book.csv", b"PK\x03\x04\x14\x00\x00\x00", "not a text file"),
        ("blank.txt", b" \n\n", "no cards"),
    ]:
        answer = await editor.upload(name, content)
        assert reason in answer.text, name
        assert not answer.buttons
    editor.stack.telegram.faults.fail_next("getFile", errors.BAD_GATEWAY)
    assert "send it again" in (await editor.upload("fine.txt", b"I ran")).text
    assert await editor.stored() == CARDS


async def test_two_previews_together_cannot_pass_the_limit(editor):
    previews = [
        await editor.upload("half.txt", "\n".join(f"I saw {n} {x}" for n in range(1001)).encode())
        for x in ("cats", "dogs")
    ]
    await editor.press("Add them", previews[0])
    assert "the limit is 2000" in (await editor.press("Add them", previews[1])).toast
    assert len(await editor.stored()) == 1001


async def test_the_list_turns_its_pages_and_cards_are_removed_by_number(editor):
    cards = [f"I counted {n} sheep" for n in range(1, 13)]
    await editor.add(cards)
    listing = editor.last
    await editor.press("List", listing)
    assert "9. I counted 9 sheep" in listing.text and "10." not in listing.text
    await editor.press("▶️", listing)
    assert "12. I counted 12 sheep" in listing.text

    for wrong in ("remove 13", "remove 0", "remove 5-2", "remove", "remove 1 x", "keep 1"):
        [answer] = await editor.friends.say(editor.admin, f"/deck {wrong}")
        assert "Give the numbers" in answer.text
    removed, _ = await editor.friends.say(editor.admin, "/deck remove 1, 3-11")
    assert removed.text.startswith("Removed 10 cards.")
    assert await editor.stored() == [cards[1], cards[11]]


async def test_removing_all_asks_first(editor):
    await editor.add(CARDS)
    await editor.press("Remove all")
    assert editor.last.text == "Remove all 3 cards for good?"
    await editor.press("Cancel")
    assert await editor.stored() == CARDS


async def test_numbers_name_the_cards_of_the_list_last_shown(editor):
    await editor.add(CARDS)
    overview = editor.last
    other = await Editor(await Friends.gather(editor.stack, [editor.admin], title="Work")).open()
    await other.add(RUSSIAN)

    await editor.press("List", overview)
    await editor.friends.say(editor.admin, "/deck remove 1")
    assert sorted(await editor.stored()) == sorted(CARDS[1:] + RUSSIAN)


async def test_a_card_stays_text_in_messages_and_the_export_reads_back(editor):
    cards = ["I <b>shouted</b> &amp; left <3", '=HYPERLINK("x";"I clicked")', 'I said "no", twice']
    preview = await editor.paste(cards)
    assert all(card in preview.text for card in cards)
    await editor.press("Add them", preview)
    await editor.press("Export", preview)
    exported = editor.last.file
    await editor.press("List", preview)
    assert all(card in preview.text for card in cards)
    assert not editor.stack.telegram.refused

    rows = exported.content.decode("utf-8-sig").splitlines()
    assert not any(row.lstrip('"').startswith("=") for row in rows)
    await editor.friends.say(editor.admin, "/deck remove 1-3")
    await editor.press("Add them", await editor.upload(exported.name, exported.content))
    assert await editor.stored() == cards


async def test_the_longest_cards_fit_a_preview_and_a_page(editor):
    cards = [f"{chr(0x1F600 + n) * 199}&" for n in range(10)]
    preview = await editor.upload("long.txt", "\n".join(cards).encode())
    await editor.press("Add them", preview)
    await editor.press("List", preview)
    assert cards[8] in preview.text
    assert not editor.stack.telegram.refused


async def test_only_admins_reach_the_deck_and_only_while_they_are_admins(editor):
    friends, ben = editor.friends, editor.friends.people[1]
    await editor.add(CARDS)
    clear = editor.last.button("Remove all").callback_data.replace("clear", "cleared")

    assert "admins" in (await friends.command(ben, "/deck"))[0].text
    assert "It is for admins" in (await friends.say(ben, "/start deck"))[0].text
    assert "It is for admins" in (await ben.forge(ben.chat.messages[-1], clear)).toast

    friends.group.members[editor.admin] = "member"
    await editor.stack.advance(MINUTE_MS)
    assert "It is for admins" in (await editor.press("Export")).toast
    assert "It is for admins" in (await friends.say(editor.admin, "/deck remove 1"))[0].text
    assert await editor.stored() == CARDS


async def test_after_finishing_a_text_is_no_longer_taken_for_a_card(editor):
    await editor.press("Finish")
    assert "I read" not in (await editor.paste(CARDS)).text
    assert "I read" not in (await editor.upload("cards.txt", b"I ran")).text


async def test_own_cards_come_up_in_a_game_as_text(editor):
    cards = [f"I <i>lost</i> {n} socks & a <3" for n in range(1500)]
    await editor.press("Add them", await editor.upload("socks.txt", "\n".join(cards).encode()))
    await editor.press("Finish")

    game = await YeahNope.start(editor.friends)
    hand = editor.admin.chat.with_button("Draw again").text.splitlines()
    number = next(int(line.partition(".")[0]) for line in hand if "socks & a" in line)
    story = await game.play_card(editor.admin, number)
    assert story.card in cards
    assert any(story.card in message.text for message in editor.friends.group.messages)
    assert not editor.stack.telegram.refused
