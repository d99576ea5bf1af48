"""The dictionary forms that a declined Russian name may have: "Москве" is a form of "Москва"."""

from collections.abc import Sequence
from itertools import product
from typing import Final

# Each ending with those that it may stand for. They are folded, so "й" is "и" and "ё" is "е".
_ENDINGS: Final = {
    "е": ("", "а", "я", "ь", "о", "и"),
    "и": ("ь", "я", "а"),
    "ы": ("а",),
    "а": ("", "о"),
    "я": ("ь", "и", "е"),
    "у": ("", "а"),
    "ью": ("ь",),
    "ом": ("", "ыи", "ии", "ое", "ои"),
    "ем": ("ии", "ь"),
    "ои": ("ая", "а"),
    "еи": ("яя", "я"),
    "ого": ("ыи", "ии", "ое"),
    "его": ("ии",),
    "ому": ("ое",),
    "ых": ("ые",),
    "их": ("ие",),
    "ах": ("ы", "и"),
    "ях": ("и",),
    # These lose a vowel when they are declined: "Орёл", "в Орле".
    **dict.fromkeys(("ле", "ла"), ("ел",)),
    **dict.fromkeys(("це", "ца"), ("ец",)),
}


def dictionary_forms(words: Sequence[str]) -> list[str]:
    """Every name that these folded words could be a form of, starting with the words themselves."""
    if len(words) > 2:
        # Only the first word of a long name is declined: "в Ростове-на-Дону".
        return [" ".join([form, *words[1:]]) for form in _forms(words[0])]
    return [" ".join(forms) for forms in product(*map(_forms, words))]


def _forms(word: str) -> list[str]:
    return [word] + [
        word.removesuffix(ending) + other
        for ending, others in _ENDINGS.items()
        if word.endswith(ending) and len(word) > len(ending) + 1
        for other in others
    ]
