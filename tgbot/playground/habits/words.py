"""The little that a stand-in has to say: some clue words, and some stories."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from random import Random

STORIES = {
    "en": ("It seemed a good idea at the time.", "My family still brings it up every year."),
    "fr": ("Sur le moment, l’idée semblait bonne.", "Ma famille en parle encore chaque année."),
    "de": ("Damals schien es eine gute Idee.", "Meine Familie erzählt es heute noch."),
    "es": ("En su momento parecía buena idea.", "Mi familia aún lo cuenta cada año."),
    "ru": ("Тогда это казалось хорошей идеей.", "В семье до сих пор об этом вспоминают."),
}


@dataclass(frozen=True, slots=True)
class Theme:
    words: dict[str, str]
    """By language."""
    emoji: str

    def count_in(self, labels: Sequence[str]) -> int:
        """How many of these objects, each a label such as `2 🎻`, the theme brings to mind."""
        return sum(any(sign in self.emoji for sign in label) for label in labels)


@cache
def themes() -> tuple[Theme, ...]:
    table = (files("tgbot.playground.habits") / "words.tsv").read_text(encoding="utf-8")
    (*languages, _), *rows = (line.split("\t") for line in table.splitlines())
    return tuple(Theme(dict(zip(languages, row[:-1], strict=True)), row[-1]) for row in rows)


def best_theme(pair: Sequence[str], dice: Random, heard: Sequence[Theme | None] = ()) -> Theme:
    """Of those that fit equally well, one that has not just been `heard`."""
    return max(themes(), key=lambda t: (t.count_in(pair), t not in heard, dice.random()))


def theme_of(word: str) -> Theme | None:
    word = word.casefold()
    return next((t for t in themes() if word in map(str.casefold, t.words.values())), None)
