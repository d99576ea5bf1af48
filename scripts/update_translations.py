"""Bring every catalogue in line with the texts in the code, and list what is left to translate."""

import ast
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from tgbot.screens.language import LANGUAGES

SOURCE = Path(__file__).parent.parent / "tgbot"
LOCALES = SOURCE / "screens" / "locales"

# What the leading arguments of each call are.
CALLS = {
    "t": ("text",),
    "N_": ("text",),
    "t.plural": ("text", "plural"),
    "t.context": ("context", "text"),
}


def calls_in(code: str) -> Iterator[tuple[ast.Call, dict[str, str] | None]]:
    """Each call of a translator, with its texts, or None where they are not literal.

    Babel's own extractor misses a call inside an f-string, and passes over a computed text.
    """
    calls = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if roles := CALLS.get(re.sub(r"^.*\.(?=t\b)", "", ast.unparse(call.func))):
            texts = {
                role: argument.value
                for role, argument in zip(roles, call.args, strict=False)
                if isinstance(argument, ast.Constant) and isinstance(argument.value, str)
            }
            yield call, texts if len(texts) == len(roles) else None


def source_files() -> list[Path]:
    return sorted(set(SOURCE.rglob("*.py")) - set((SOURCE / "playground").rglob("*.py")))


def texts_in_code() -> Catalog:
    catalogue = Catalog()
    for path in source_files():
        for _, texts in calls_in(path.read_text(encoding="utf-8")):
            if texts:
                forms = (texts["text"], texts["plural"]) if "plural" in texts else texts["text"]
                place = path.relative_to(SOURCE).as_posix(), 0
                catalogue.add(forms, locations=[place], context=texts.get("context"))
    return catalogue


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
    texts = texts_in_code()
    for language in sorted(LANGUAGES.keys() - {"en"}):
        catalogue = read_catalogue(language)
        catalogue.update(texts, no_fuzzy_matching=True)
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
        missing = list(untranslated(catalogue))
        print(f"{language}: {len(missing)} of {len(catalogue)} to translate", *missing, sep="\n  ")


if __name__ == "__main__":
    main()
