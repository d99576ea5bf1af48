"""Telling which language the bot wrote in."""

import re
from datetime import timedelta
from functools import cache

from babel import Locale
from babel.dates import format_timedelta

from engine.yeahnope.cards import card_ids, card_text, tile_text
from engine.yeahnope.state import TILES
from engine.yesss.objects import name_of, object_ids
from scripts.update_translations import read_catalogue, texts_in_code
from tgbot.playground.telegram import Edited, Posted, Pressed
from tgbot.screens.language import LANGUAGES, translator

# The same in every language.
UNTRANSLATED = re.compile(
    r"/deck remove|/[a-z]+|\.(?:txt|csv|json|xlsx)|"
    r"\b(?:Yesss|YeahNOPE|YEAH|NOPE|OUT|UTC|UTF|Telegram)\b|" + "|".join(LANGUAGES.values())
)


def shown(telegram, chats):
    """Every text, label and toast that the bot has put into these chats."""
    texts = []
    for entry in telegram.log:
        if isinstance(entry, Pressed) and entry.press.message.chat in chats:
            texts.append(entry.press.toast)
        elif isinstance(entry, Posted | Edited):
            message = entry.message
            if message.chat in chats and message.sender.is_bot:
                texts += [message.text, *(button.text for button in message.buttons)]
    return "\n".join(texts)


def typed(telegram):
    """What people chose themselves, and the bot may repeat: names, titles, clues and stories."""
    posts = [entry.message for entry in telegram.log if isinstance(entry, Posted)]
    return " ".join(
        f"{post.chat.title} {post.sender.name} {'' if post.service else post.text}"
        for post in posts
        if not post.sender.is_bot
    )


def words(text):
    return re.findall(r"[^\W\d_]+", UNTRANSLATED.sub(" ", text).casefold())


def content(language):
    """Object names, cards and tiles."""
    return [
        *(name_of(each, language) for each in object_ids()),
        *(card_text(card, language) for card in card_ids(bold=True)),
        *(tile_text(tile, side, language) for tile in range(TILES) for side in (0, 1)),
    ]


def stretches(forms):
    """The parts of a text, or of its plural forms, between placeholders and tags."""
    text = forms if isinstance(forms, str) else "<>".join(forms)
    return re.split(r"{\w+}|<[^>]*>", text)


@cache
def vocabulary(language):
    """Every word that the bot has in a language."""
    locale = Locale(language)
    spans = (timedelta(minutes=minutes) for minutes in (5, 300, *range(1440, 200_000, 1440)))
    texts = [
        *(part for text in read_catalogue(language) if text.id for part in stretches(text.string)),
        *content(language),
        *locale.days["format"]["abbreviated"].values(),
        *locale.months["format"]["abbreviated"].values(),
        *(format_timedelta(span, threshold=2, locale=locale) for span in spans),
        translator(language).listing(["1", "2", "3"]),
    ]
    return frozenset(words(" ".join(texts)))


@cache
def english_phrases():
    parts = [part for text in texts_in_code() if text.id for part in stretches(text.id)]
    return frozenset(" ".join(run) for run in map(words, parts + content("en")) if len(run) > 1)


def foreign(text, language, chosen=""):
    """What does not belong to the language, apart from what people have `chosen` to write.

    Words catch an object's name or a text that bypassed the translator; phrases catch English
    that was copied into a catalogue.
    """
    found = set(words(text)) - set(words(chosen))
    strays = found - vocabulary(language)
    if language == "ru":
        strays |= {word for word in found if re.search(r"[a-z]", word)}
    running = f" {' '.join(words(text))} "
    return strays | {phrase for phrase in english_phrases() if f" {phrase} " in running}
