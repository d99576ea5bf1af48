"""/deck: a group's own cards, edited in private."""

from collections.abc import Sequence

from tgbot.screens.callbacks import Kind, pack
from tgbot.screens.guide import cancel_button, private_link
from tgbot.screens.language import Translator
from tgbot.screens.message import Attachment, Button, Message, Style, escape, lines, paragraphs
from tgbot.typed.card_files import export_cards
from tgbot.typed.card_lists import MOST_CARD_CHARS, MOST_CARDS, CardFault, CardFaultKind, CardList

# So many cards of the longest, in characters that count twice, still fit one message.
PAGE = 9
SAMPLE = 5


def go_private(url: str, t: Translator) -> Message:
    return private_link(t("The group's own cards are edited in private."), url, t)


def overview(group_id: str, title: str, count: int, t: Translator) -> Message:
    text = paragraphs(
        _heading(title, count, t),
        t(
            "To add some, paste them here, one to a line, or send a .txt or .csv file. A good card "
            "is a short sentence that many people could say yes to: <i>I missed the last train</i>."
        ),
    )
    rows = [
        [_button(t("List"), group_id, "list", 0), _button(t("Export"), group_id, "export")],
        [_button(t("Remove all"), group_id, "clear")],
    ]
    return Message(text, [*(rows if count else ()), [_button(t("Finish"), group_id, "finish")]])


def listing(group_id: str, title: str, cards: Sequence[str], page: int, t: Translator) -> Message:
    start = page * PAGE
    shown = enumerate(cards[start : start + PAGE], start + 1)
    text = paragraphs(
        _heading(title, len(cards), t),
        lines(*(f"{number}. {escape(card)}" for number, card in shown)),
        t("To remove some, send their numbers: /deck remove 3 7-9"),
    )
    turns = [_button("◀️", group_id, "list", page - 1)] if page else []
    if start + PAGE < len(cards):
        turns.append(_button("▶️", group_id, "list", page + 1))
    return Message(text, [*([turns] if turns else ()), [_button(t("Back"), group_id, "show")]])


def preview(group_id: str, preview_id: str, read: CardList, known: int, t: Translator) -> Message:
    """`known` of the cards read are in the deck already."""
    notes = [
        t("Skipped line {line}: {text}", line=row.line, text=escape(row.text))
        for row in read.skipped[:3]
    ]
    if more := len(read.skipped[3:]):
        notes.append(t.plural("Skipped {n} more line.", "Skipped {n} more lines.", more))
    if read.guessed_encoding:
        notes.append(
            t(
                "I read the file as {encoding}. If any letter looks wrong, save it as UTF-8.",
                encoding=read.guessed_encoding,
            )
        )
    if read.column:
        column = f"{read.column} {escape((read.column_name or '')[:40])}".strip()
        notes.append(t("I took the cards from column {column}.", column=column))
    if repeats := read.duplicates + known:
        notes.append(t.plural("{n} repeat is left out.", "{n} repeats are left out.", repeats))
    count = len(read.cards)
    sample = [f"• {escape(card)}" for card in read.cards[:SAMPLE]] + ["…"] * (count > SAMPLE)
    text = paragraphs(
        t.plural("I read {n} card:", "I read {n} cards:", count), lines(*sample), lines(*notes)
    )
    add = _button(t("Add them"), group_id, "add", preview_id, style="success")
    return Message(text, [[add, _button(t("Cancel"), group_id, "drop", preview_id)]])


def changed(by: int, t: Translator) -> str:
    if by < 0:
        return t.plural("Removed {n} card.", "Removed {n} cards.", -by)
    return t.plural("Added {n} card.", "Added {n} cards.", by)


def confirm_clear(group_id: str, count: int, t: Translator) -> Message:
    text = t.plural("Remove {n} card for good?", "Remove all {n} cards for good?", count)
    clear = _button(t("Remove all"), group_id, "cleared", style="danger")
    return Message(text, [[clear, cancel_button(t)]])


def export(title: str, cards: Sequence[str], t: Translator) -> Message:
    attachment = Attachment("cards.csv", export_cards(cards))
    return Message(_heading(title, len(cards), t), attachment=attachment)


def refusal(fault: CardFault, t: Translator) -> Message:
    reason = {
        CardFaultKind.TOO_BIG: t("The file is over 1 MB. Send the cards as a smaller text file."),
        CardFaultKind.NOT_TEXT: t("That is not a text file. Save it as .txt or .csv."),
        CardFaultKind.DAMAGED_TEXT: t("Some characters are damaged. Save the file as UTF-8."),
        CardFaultKind.UNCLOSED_QUOTE: t("A quotation mark is opened and never closed."),
        CardFaultKind.SPLIT_CARD: t("A card runs over several columns. Put it in quotation marks."),
        CardFaultKind.NO_CARDS: t("I found no cards. Write one to a line."),
        CardFaultKind.TOO_MANY_CARDS: t("The limit is {limit} cards.", limit=MOST_CARDS),
        CardFaultKind.CARD_TOO_LONG: t(
            "A card can have {limit} characters at most.", limit=MOST_CARD_CHARS
        ),
    }[fault.kind]
    if fault.line:
        reason = t("Line {line}: {reason}", line=fault.line, reason=reason)
    return Message(lines(reason, t("The deck is as it was.")))


def _heading(title: str, count: int, t: Translator) -> str:
    return t.plural(
        "🃏 <b>{group}</b> has {n} card of its own.",
        "🃏 <b>{group}</b> has {n} cards of its own.",
        count,
        group=title,
    )


def _button(
    label: str, group_id: str, verb: str, *arguments: object, style: Style | None = None
) -> Button:
    return Button(label, pack(Kind.DECK, group_id, verb, *arguments), style=style)
