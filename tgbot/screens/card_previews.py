"""The text of a preview: some of the cards, and every guess that was made in reading them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tgbot.screens.language import Translator
from tgbot.screens.message import escape, lines, paragraphs
from tgbot.typed.card_lists import CardList
from tgbot.typed.card_wording import says_never

# With these, the longest preview fits one message even in characters that count twice.
SAMPLE = 5
NOTES_OF_A_KIND = 3
LONGEST_CARD = 140
LONGEST_QUOTE = 80
MOST_CHARS_IN_WORDS = 400
REACH = 12  # how much of a word is shown on either side of a character


def text(read: CardList, known: int, t: Translator) -> str:
    sample = [f"• {_quote(card, LONGEST_CARD)}" for card in read.cards]
    if len(sample) > SAMPLE:
        # The last card shows that the list was read to its end.
        sample[SAMPLE - 1 : -1] = ["…"]
    return paragraphs(
        t.plural("I read {n} card:", "I read {n} cards:", len(read.cards)),
        lines(*sample),
        _wording(read, t),
        _encoding(read, t),
        lines(*_notes(read, known, t)),
    )


def _wording(read: CardList, t: Translator) -> str | None:
    if not (reversed_ := says_never(read)):
        return None
    count = t.plural(
        "⚠️ {n} line says “never”, which reverses this game: <i>{card}</i>",
        "⚠️ {n} lines say “never”, which reverses this game: <i>{card}</i>",
        len(reversed_),
        card=_quote(reversed_[0]),
    )
    advice = t(
        "Here a card tells what did happen to you. In place of <i>Never have I ever missed a "
        "ferry</i>, write <i>I missed a ferry</i>."
    )
    return lines(count, advice)


def _encoding(read: CardList, t: Translator) -> str | None:
    if not read.guessed_encoding:
        return None
    guess = t(
        "I read the file as {encoding}. If any letter looks wrong, save it as UTF-8.",
        encoding=read.guessed_encoding,
    )
    words = escape(", ".join(_telling_words(read.cards)))
    return lines(guess, t("Check these words: <i>{words}</i>", words=words) if words else None)


def _telling_words(cards: Sequence[str]) -> list[str]:
    """A word for each character beyond ASCII, since a wrong encoding spoils at least one of them.

    The rarest come first: two encodings that are easily mixed up agree on the common ones.
    """
    whole = " ".join(cards)
    words: list[str] = []
    for character, _ in reversed(Counter(whole).most_common()):
        if len(", ".join(words)) > MOST_CHARS_IN_WORDS:
            break
        if not character.isascii() and not any(character in word for word in words):
            at = whole.index(character)
            before = whole[max(0, at - REACH) : at].rpartition(" ")[2]
            after = whole[at : at + REACH].partition(" ")[0]
            words.append((before + after).rstrip(",."))
    return words


def _notes(read: CardList, known: int, t: Translator) -> Iterator[str]:
    if read.first_may_be_title:
        yield t("I kept the first line as a card, but it may be a title.")
    for row in read.skipped[:NOTES_OF_A_KIND]:
        yield t("Skipped line {line}: {text}", line=row.line, text=_quote(row.text))
    if more := len(read.skipped[NOTES_OF_A_KIND:]):
        yield t.plural("Skipped {n} more line.", "Skipped {n} more lines.", more)
    for line in read.rejoined[-NOTES_OF_A_KIND:]:
        yield t("Joined from two messages: {text}", text=_quote(line))
    if read.sheet:
        yield t("I read only the sheet {sheet}.", sheet=_quote(read.sheet))
    if read.column:
        column = f"{read.column} {_quote(read.column_name or '')}".strip()
        yield t("I took the cards from column {column}.", column=column)
    if repeats := read.duplicates + known:
        yield t.plural("{n} repeat is left out.", "{n} repeats are left out.", repeats)


def _quote(text: str, longest: int = LONGEST_QUOTE) -> str:
    return escape(text if len(text) <= longest else f"{text[: longest - 1]}…")
