"""Cards worded for "Never have I ever", which say the opposite of what YeahNOPE's cards say."""

import re
from typing import Final

from tgbot.typed.card_lists import CardList
from tgbot.typed.card_rows import HEADER_WITHIN_ROWS

# Only how a card begins counts: "I bought a book that I never read" did happen.
_NEVER: Final = re.compile(
    r"(?i)\W*(?:"
    r"never\b|i(?:'?ve| have|'d| had)? never\b|i have(?:n't| not) ever\b"
    r"|(?:moi,? )?(?:je |j')(?:ne |n')?(?:me |m'|y |en )*(?:ai|suis) (?:encore )?jamais\b|jamais\b"
    r"|ich (?:habe?|hab'|bin|war|hatte|wurde)(?: mich| mir| es)? (?:noch )?nie(?:mals)?\b"
    r"|ich (?:\w+ ){0,3}noch nie|(?:noch )?nie(?:mals)?\b"
    r"|(?:yo |a mí )?(?:nunca|jam[aá]s)\b"
    r"|(?:(?:я|мне|(?:у )?меня|со мной) )?(?:ещ[её] )?(?:никогда|ни разу)\b"
    r")"
)


def says_never(read: CardList) -> list[str]:
    """The cards that begin so, or else a skipped title that does, and so speaks for them all."""
    titles = [row.text for row in read.skipped[:HEADER_WITHIN_ROWS]]
    return list(filter(_begins_with_never, read.cards)) or list(filter(_begins_with_never, titles))


def _begins_with_never(text: str) -> bool:
    return _NEVER.match(text.replace("’", "'")) is not None
