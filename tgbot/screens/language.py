"""The reader's language, through gettext.

Every text is Telegram HTML. What a person typed goes through `escape` before it is filled in.
"""

import gettext
from functools import cache
from importlib.resources import files
from io import BytesIO

from babel import Locale
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

# Each language under its own name.
LANGUAGES = {"en": "English", "fr": "Français", "de": "Deutsch", "es": "Español", "ru": "Русский"}


def language_of(code: str | None) -> str:
    """The language to speak to somebody whose Telegram is set to this IETF tag."""
    language = (code or "").replace("_", "-").partition("-")[0].lower()
    return language if language in LANGUAGES else "en"


def locale_of(language: str) -> str:
    """For Babel's lists and dates. The English texts are British."""
    return "en_GB" if language == "en" else language


class Translator:
    """Always bound to the name `t`, by which the texts are extracted."""

    def __init__(self, language: str, catalogue: gettext.NullTranslations) -> None:
        self.language = language
        self._catalogue = catalogue
        self._locale = Locale.parse(locale_of(language))

    def __call__(self, text: str, /, **values: object) -> str:
        return self._catalogue.gettext(text).format(**values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """The count is filled in as `{n}`."""
        return self._catalogue.ngettext(one, many, abs(n)).format(n=n, **values)

    def context(self, context: str, text: str, /, **values: object) -> str:
        """For a short text that translates differently in different places."""
        return self._catalogue.pgettext(context, text).format(**values)

    def listing(self, items: list[str]) -> str:
        """`A, B and C`."""
        return items[0] if len(items) == 1 else format_list(items, locale=self._locale)


@cache
def translator(language: str) -> Translator:
    source = files("tgbot.screens") / "locales" / f"{language}.po"
    if not source.is_file():
        return Translator(language, gettext.NullTranslations())
    # Compiling here takes a moment, once, and spares a build step and binary files in git.
    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO(source.read_bytes())))
    compiled.seek(0)
    return Translator(language, gettext.GNUTranslations(compiled))
