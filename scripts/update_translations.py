"""Bring every catalogue in line with the texts in the code, and list what is left to translate."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from tgbot.screens.language import LANGUAGES

SOURCE = Path(__file__).parent.parent / "tgbot"
LOCALES = SOURCE / "screens" / "locales"


def texts_in_code() -> Catalog:
    texts = Catalog()
    found = extract_from_dir(
        SOURCE,
        [("playground/**", "ignore"), ("**.py", "python")],
        keywords={"t": None, "N_": None, "plural": (1, 2), "context": ((1, "c"), 2)},
    )
    for file, _, text, _, context in found:
        # A call's other arguments come along as None.
        forms = tuple(filter(None, text)) if isinstance(text, tuple) else text
        texts.add(forms, locations=[(file, 0)], context=context)
    return texts


def read_catalogue(language: str) -> Catalog:
    path = LOCALES / f"{language}.po"
    if not path.exists():
        return Catalog(locale=language)
    return read_po(BytesIO(path.read_bytes()), locale=language)


def untranslated(catalogue: Catalog) -> Iterator[str]:
    for text in catalogue:
        forms = text.string if text.pluralizable else [text.string]
        if text.id and (text.fuzzy or not forms or not all(forms)):
            yield repr(text.id)


def main() -> None:
    for language in LANGUAGES.keys() - {"en"}:
        catalogue = read_catalogue(language)
        catalogue.update(texts_in_code(), no_fuzzy_matching=True)
        body = BytesIO()
        write_po(body, catalogue, 0, omit_header=True, ignore_obsolete=True, include_lineno=False)
        # Babel's own header has dates and placeholders for people, which would only go stale.
        header = (
            'msgid ""\nmsgstr ""\n'
            f'"Language: {language}\\n"\n'
            '"Content-Type: text/plain; charset=utf-8\\n"\n'
            f'"Plural-Forms: {catalogue.plural_forms}\\n"\n\n'
        )
        (LOCALES / f"{language}.po").write_bytes(header.encode() + body.getvalue().rstrip() + b"\n")
        print(f"{language}: {len(list(untranslated(catalogue)))} of {len(catalogue)} to translate")


if __name__ == "__main__":
    main()
