"""/deck: a group's own cards, edited in private."""

import hashlib
from collections.abc import Mapping, Sequence

from tgbot.screens import card_previews
from tgbot.screens.callbacks import Kind, pack
from tgbot.screens.guide import cancel_button, private_link
from tgbot.screens.language import Translator
from tgbot.screens.message import Attachment, Button, Message, Style, escape, lines, paragraphs
from tgbot.typed.card_files import export_cards
from tgbot.typed.card_lists import MOST_CARD_CHARS, MOST_CARDS, CardFault, CardFaultKind, CardList

# So many cards of the longest, in characters that count twice, still fit one message.
PAGE = 9


def go_private(url: str, t: Translator) -> Message:
    return private_link(t("The group's own cards are edited in private."), url, t)


def overview(group_id: str, title: str, count: int, t: Translator) -> Message:
    text = paragraphs(
        _heading(title, count, t),
        t(
            "To add some, paste them here, one to a line, or send a .txt, .csv, .json or .xlsx "
            "file. A good card is a short sentence that many people could say yes to: "
            "<i>I missed the last train</i>."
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
    """`known` of the cards read are in the deck already.

    The titles and the cards are kept as one list, and each Add button says where in it to start.
    """

    def add(label: str, start: int, style: Style | None = None) -> Button:
        return _button(label, group_id, "add", preview_id, start, style=style)

    rows = [[add(t("Add them"), len(read.titles), "success"), _drop(group_id, preview_id, t)]]
    if read.titles:
        rows.append([add(t("Add with the title"), 0)])
    elif read.first_may_be_title:
        rows.append([add(t("Add without the first"), 1)])
    return Message(card_previews.text(read, known, t), rows)


def goes_on(group_id: str, preview_id: str, t: Translator) -> Message:
    """What the answer to one part of a paste becomes when the next part arrives."""
    return Message(t("The list goes on below."), [[_drop(group_id, preview_id, t)]])


def changed(by: int, t: Translator) -> str:
    if by < 0:
        return t.plural("Removed {n} card.", "Removed {n} cards.", -by)
    return t.plural("Added {n} card.", "Added {n} cards.", by)


def removed(cards: Mapping[int, str], t: Translator) -> Message:
    """The cards that went, under the numbers that they had."""
    named = [f"{number}. {escape(card)}" for number, card in cards.items()]
    if len(named) > PAGE:
        named[PAGE - 1 : -1] = ["…"]
    return Message(paragraphs(changed(-len(cards), t), lines(*named)))


def fingerprint(cards: Sequence[str]) -> str:
    """Tells whether a deck is still the one that a button was made for."""
    return hashlib.blake2s("\n".join(cards).encode(), digest_size=6).hexdigest()


def confirm_clear(group_id: str, cards: Sequence[str], t: Translator) -> Message:
    text = t.plural("Remove {n} card for good?", "Remove all {n} cards for good?", len(cards))
    clear = _button(t("Remove all"), group_id, "cleared", fingerprint(cards), style="danger")
    return Message(text, [[clear, cancel_button(t)]])


def export(title: str, cards: Sequence[str], t: Translator) -> Message:
    attachment = Attachment("cards.csv", export_cards(cards))
    return Message(_heading(title, len(cards), t), attachment=attachment)


def refusal(fault: CardFault, t: Translator) -> Message:
    reason = {
        CardFaultKind.TOO_BIG: t("The file is over 1 MB. Send the cards as a smaller text file."),
        CardFaultKind.NOT_TEXT: t(
            "That is not a text file or an .xlsx workbook that I can read. Save it as .txt, .csv "
            "or .xlsx, or paste the cards here."
        ),
        CardFaultKind.DAMAGED_TEXT: t("Some characters are damaged. Save the file as UTF-8."),
        CardFaultKind.UNCLOSED_QUOTE: t("A quotation mark is opened and never closed."),
        CardFaultKind.SPLIT_CARD: t("A card runs over several columns. Put it in quotation marks."),
        CardFaultKind.NO_CARDS: t("I found no cards. Write one to a line."),
        CardFaultKind.TOO_MANY_CARDS: t("The limit is {limit} cards.", limit=MOST_CARDS),
        CardFaultKind.CARD_TOO_LONG: t(
            "A card can have {limit} characters at most.", limit=MOST_CARD_CHARS
        ),
        CardFaultKind.TABLE_TOO_BIG: t(
            "The table is too large. Copy just the cards into a new file."
        ),
        CardFaultKind.BROKEN_JSON: t("The JSON is broken. Check its commas, quotes and brackets."),
        CardFaultKind.NO_JSON_LIST: t(
            "The JSON must hold one list of cards, alone or under one key."
        ),
    }[fault.kind]
    if fault.line:
        reason = t("Line {line}: {reason}", line=fault.line, reason=reason)
    start = f"<i>{escape(fault.start)}…</i>" if fault.start else None
    return Message(lines(reason, start, t("The deck is as it was.")))


def _heading(title: str, count: int, t: Translator) -> str:
    return t.plural(
        "🃏 <b>{group}</b> has {n} card of its own.",
        "🃏 <b>{group}</b> has {n} cards of its own.",
        count,
        group=title,
    )


def _drop(group_id: str, preview_id: str, t: Translator) -> Button:
    return _button(t("Cancel"), group_id, "drop", preview_id)


def _button(
    label: str, group_id: str, verb: str, *arguments: object, style: Style | None = None
) -> Button:
    return Button(label, pack(Kind.DECK, group_id, verb, *arguments), style=style)
