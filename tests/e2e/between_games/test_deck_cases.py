"""Cards as groups really paste and save them."""

import asyncio
import json
import threading
import unicodedata

import pytest

from engine.pacing import MINUTE_MS
from engine.yeahnope.cards import card_ids, card_text
from tests.support.cards.pastes import in_messages
from tests.support.cards.workbooks import SHEET, altered, workbook
from tests.support.deck_editor import Editor
from tests.support.friends import Friends
from tgbot.screens.language import translator
from tgbot.typed import card_files

CARDS = ["I missed the last train", "I ate crêpes in a café", "I slept, and I snored"]
LONG_LIST = [f"I walked all the way home from party number {n} in the rain" for n in range(200)]


@pytest.fixture
async def editor(stack):
    return await Editor(await Friends.gather(stack, 3)).open()


def previews(editor):
    return [message for message in editor.admin.chat.messages if "I read" in message.text]


async def empty(editor):
    await editor.press("Remove all")
    await editor.press("Remove all")


@pytest.mark.parametrize(
    ("lines", "cut_after", "answered_between"),
    [
        (LONG_LIST, "\n", True),
        (LONG_LIST, "\n", False),
        (LONG_LIST, "", True),
        (LONG_LIST, " ", True),
        (["Party cards:", *(f"{n}. {card}" for n, card in enumerate(LONG_LIST, 1))], ".", True),
        (["By\tCard", *(f"Ann\t{card}" for card in LONG_LIST)], "\n", True),
    ],
    ids=["at lines", "at once", "in a word", "at a space", "after a number", "a table"],
)
async def test_case_56_a_paste_in_several_messages_has_one_preview(
    editor, lines, cut_after, answered_between
):
    parts = list(in_messages("\n".join(lines), cut_after))
    assert len(parts) >= 3
    for part in parts:
        await editor.admin.say(part, wait=answered_between)
        if answered_between:
            await editor.stack.settle()
    await editor.stack.settle()

    [preview] = previews(editor)
    assert preview is editor.last
    assert "I read 200 cards" in preview.text
    assert (await editor.press("Add them", preview)).toast == "Added 200 cards."
    assert await editor.stored() == LONG_LIST
    assert not editor.stack.telegram.refused


async def test_case_56_a_fault_in_one_part_refuses_the_whole_paste(editor):
    lines = [*LONG_LIST[:100], "I talked " + "on and " * 40, *LONG_LIST[100:]]
    for part in in_messages("\n".join(lines), "\n"):
        await editor.paste([part])
    assert "200 characters at most" in editor.last.text
    assert "I talked on and" in editor.last.text
    assert not editor.admin.chat.with_button("Add them")


async def test_case_56_lists_sent_apart_each_keep_a_preview_that_works(editor):
    offered = []
    for card in CARDS:
        offered.append(await editor.paste([card]))
        await editor.stack.advance(MINUTE_MS)
    offered += [await editor.upload("a.txt", card.encode()) for card in LONG_LIST[:3]]
    for preview in offered:
        assert (await editor.press("Add them", preview)).toast == "Added 1 card."
    assert await editor.stored() == CARDS + LONG_LIST[:3]


async def test_a_cancelled_paste_is_no_part_of_the_next(editor):
    await editor.press("Cancel", await editor.paste(CARDS[:1]))
    await editor.add(CARDS[1:])
    assert await editor.stored() == CARDS[1:]


@pytest.mark.parametrize(
    ("removed", "added"), [(0, 2), (1, 0), (1, 1)], ids=["more", "fewer", "as many"]
)
async def test_case_57_remove_all_asks_again_if_the_deck_has_changed(editor, removed, added):
    await editor.add(LONG_LIST[:19])
    question = editor.last
    await editor.press("Remove all", question)
    if added:
        await editor.add(CARDS[:added])
    if removed:
        await editor.friends.say(editor.admin, "/deck remove 1")

    count = 19 - removed + added
    assert "changed" in (await editor.press("Remove all", question)).toast
    assert len(await editor.stored()) == count
    assert question.text == f"Remove all {count} cards for good?"
    await editor.press("Remove all", question)
    assert await editor.stored() == []


async def test_case_57_a_button_that_names_no_deck_asks_again(editor):
    await editor.add(CARDS)
    [deck] = await editor.stack.documents("deck")
    await editor.admin.forge(editor.last, f"d:{deck['id']}:cleared")
    await editor.stack.settle()
    assert editor.last.text == "Remove all 3 cards for good?"
    assert await editor.stored() == CARDS


async def test_case_57_the_cards_that_go_are_named(editor):
    await editor.add([*LONG_LIST[:30], "I <b>shouted</b> & left"])
    removed, _ = await editor.friends.say(editor.admin, "/deck remove 31")
    assert "31. I <b>shouted</b> & left" in removed.text

    removed, listing = await editor.friends.say(editor.admin, "/deck remove 12")
    assert f"12. {LONG_LIST[11]}" in removed.text
    assert f"12. {LONG_LIST[12]}" in listing.text

    [removed] = await editor.friends.say(editor.admin, "/deck remove 1-29")
    assert LONG_LIST[0] in removed.text and LONG_LIST[29] in removed.text


ABROAD = {
    "cp1250": ["Spóźniłem się na pociąg", "Zgubiłam klucze w środę", "Jadłem żurek w Łodzi"],
    "cp1253": ["Έχασα το τελευταίο τρένο", "Κοιμήθηκα στην παραλία", "Ξέχασα τα κλειδιά μου"],
    "cp1254": ["Son treni kaçırdım", "Anahtarımı evde unuttum", "Yağmurda şarkı söyledim"],
    "cp1255": ["פספסתי את הרכבת האחרונה", "ישנתי על חוף הים", "שכחתי את המפתחות בבית"],
    "cp932": ["終電を逃したことがある", "海辺で寝たことがある", "鍵を家に忘れたことがある"],
    "koi8-r": ["Я опоздал на последний поезд", "Я ночевал в палатке", "Я забыл ключи дома"],
}


@pytest.mark.parametrize("encoding", ABROAD)
async def test_case_58_a_file_in_a_code_page_gives_the_right_text(editor, encoding):
    cards = ABROAD[encoding]
    table = "\r\n".join(f"{n};{card}" for n, card in enumerate(cards, 1))
    await editor.press("Add them", await editor.upload("a.csv", table.encode(encoding)))
    assert await editor.stored() == cards


async def test_case_58_the_preview_shows_every_letter_that_was_guessed(editor):
    french = [card_text(card, "fr") for card in card_ids(bold=True)]
    text = "\n".join(LONG_LIST[:50] + french + LONG_LIST[50:])
    preview = await editor.upload("a.txt", text.encode("cp1252"))
    letters = {letter for letter in text if letter.isalpha() and not letter.isascii()}
    assert len(letters) > 10
    assert letters <= set(preview.text)


@pytest.mark.parametrize("first", ["Skydiving", "Fallschirmspringen", "Паркур", "Won at cards"])
@pytest.mark.parametrize("gap", ["", "\n"])
async def test_case_59_a_short_first_card_is_kept_or_offered(editor, first, gap):
    preview = await editor.paste([first + gap, *CARDS])
    assert first in preview.text
    labels = [button.text for button in preview.buttons]
    await editor.press("Add with the title" if "Add with the title" in labels else "Add them")
    assert await editor.stored() == [first, *CARDS]


async def test_case_59_a_first_line_that_may_be_a_title_can_be_left_out(editor):
    preview = await editor.paste(["Friday", *CARDS])
    assert "I read 4 cards" in preview.text
    await editor.press("Add without the first", preview)
    assert await editor.stored() == CARDS


async def test_case_59_the_first_row_of_a_table_can_be_kept(editor):
    rows = [f"Ann;{card}" for card in ["Skydiving", *CARDS]]
    await editor.press("Add with the title", await editor.upload("a.csv", "\n".join(rows).encode()))
    assert await editor.stored() == ["Skydiving", *CARDS]


@pytest.mark.parametrize(
    ("language", "card", "example"),
    [
        ("en", "Never have I ever missed a ferry", "I missed a ferry"),
        ("fr", "Je n’ai jamais raté un avion", "J'ai raté un ferry"),
        ("de", "Ich hab noch nie einen Flug verpasst", "Ich habe eine Fähre verpasst"),
        ("es", "Yo nunca he perdido un avión", "Perdí un ferri"),
        ("ru", "Я никогда не опаздывал на самолёт", "Мне случалось опоздать на паром"),
    ],
)
async def test_case_60_the_preview_says_that_never_reverses_the_game(
    stack, language, card, example
):
    editor = await Editor(await Friends.gather(stack, 3, language=language)).open()
    preview = await editor.paste([*LONG_LIST[:20], card, *LONG_LIST[20:40]])
    assert card in preview.text and example in preview.text
    await editor.press(translator(language)("Cancel"), preview)
    assert example not in (await editor.paste(LONG_LIST[:40])).text


async def test_case_61_json_and_workbooks_are_read(editor):
    book = workbook(Cards=[["No", "Card"], *enumerate(CARDS, 1)])
    for name, content in [
        ("list.json", json.dumps(CARDS).encode()),
        ("keyed.json", json.dumps({"cards": CARDS}, indent=2).encode()),
        ("powershell.JSON", json.dumps(CARDS, ensure_ascii=False).encode("utf-16")),
        ("records.json", json.dumps([{"id": 7, "text": card} for card in CARDS]).encode()),
        ("book.xlsx", book),
        ("renamed.csv", book),
    ]:
        await editor.press("Add them", await editor.upload(name, content))
        assert await editor.stored() == CARDS, name
        await empty(editor)


async def test_case_61_the_preview_names_the_sheet_that_was_read(editor):
    book = workbook(active=1, Notes=[["Bring crisps"]], Party=[[card] for card in CARDS])
    preview = await editor.upload("book.xlsx", book)
    assert "only the sheet Party" in preview.text and "I read 3 cards" in preview.text


async def test_a_file_of_another_kind_is_refused_without_being_fetched(editor):
    assert ".xlsx" in (await editor.upload("cards.docx", b"PK\x03\x04")).text
    assert not [call for call in editor.stack.telegram.calls if call.method == "getFile"]


async def test_case_62_costly_files_are_refused_before_the_costly_step(editor, monkeypatch):
    await editor.add(CARDS)
    normalize, lengths = unicodedata.normalize, [0]

    def watched(form, text):
        lengths.append(len(text))
        return normalize(form, text[:1000])

    monkeypatch.setattr(unicodedata, "normalize", watched)
    marks = "a" + "\u0301\u0316" * 32_000
    book = workbook(Cards=[["I ran"]])
    for name, content, reason in [
        ("marks.txt", marks.encode(), "200 characters"),
        ("megabyte.txt", (marks * 8).encode(), "200 characters"),
        ("marks.json", json.dumps([marks]).encode(), "200 characters"),
        ("marks.xlsx", workbook(Cards=[[marks[:30_000]]]), "200 characters"),
        ("line.csv", b"a," * 500_000, "200 characters"),
        ("row.csv", b"card,by\n" + b"a," * 4000, "too large"),
        ("wide.csv", (b"a," * 999 + b"\n") * 500, "too large"),
        ("deep.json", b"[" * 1_000_000, "JSON"),
        ("packed.xlsx", altered(book, SHEET, b"I ran", b"a" * 20_000_000), "too large"),
    ]:
        answer = await editor.upload(name, content)
        assert max(lengths) <= 1000, name
        assert reason in answer.text and "The deck is as it was." in answer.text, name
    assert await editor.stored() == CARDS


async def test_case_62_other_chats_go_on_while_a_file_is_read(editor, monkeypatch):
    read, started, released = card_files.read_card_file, threading.Event(), threading.Event()

    def held(*arguments):
        started.set()
        assert released.wait(30)
        return read(*arguments)

    monkeypatch.setattr(card_files, "read_card_file", held)
    await editor.admin.send_document("cards.txt", b"I ran", wait=False)
    assert await asyncio.to_thread(started.wait, 30)
    ben = editor.friends.people[1]
    asked = await ben.say("/help")
    await editor.stack.telegram.until(lambda: ben.chat.messages[-1] is not asked)
    released.set()
    await editor.stack.settle()
    assert "I read 1 card" in editor.last.text


@pytest.mark.parametrize("local", [False, True])
@pytest.mark.parametrize("name", ["cards.txt", "cards.xlsx"])
async def test_case_73_a_server_that_serves_no_files_gets_cards_pasted(editor, local, name):
    editor.stack.telegram.self_host(local=local)
    answer = await editor.upload(name, "\n".join(CARDS).encode())
    assert "Paste the cards" in answer.text and "again" not in answer.text
    await editor.add(CARDS)
    assert await editor.stored() == CARDS


async def test_case_73_a_local_server_with_a_shared_folder_gives_files(editor, tmp_path):
    editor.stack.telegram.self_host(local=True, shared_folder=tmp_path)
    await editor.press("Add them", await editor.upload("cards.txt", "\n".join(CARDS).encode()))
    assert await editor.stored() == CARDS
