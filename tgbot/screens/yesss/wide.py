"""The wide board: four objects above three, as on the ruler, low enough to head a prompt.

It is drawn at three times the 340 px of a phone's bubble.
"""

from PIL import Image

from engine.yesss.objects import name_of
from tgbot.screens.yesss.drawing import (
    CARD,
    TABLE,
    as_jpeg,
    badge,
    board_font,
    card_shape,
    draw_object,
    lettering,
)

NAME_WIDTH_PX = 232
NAME_SIZES_PX = (34, 42)

_BOARD_PX = (1020, 528)
_CARD_PX = 242
_STEP_PX = (252, 254)
_TOP_PX = 18
_ROWS = (4, 3)
_BADGE_PX = 72
_BADGE_OVERHANG_PX = 9
_CORNERS = [
    (
        (_BOARD_PX[0] - (cards - 1) * _STEP_PX[0] - _CARD_PX) // 2 + column * _STEP_PX[0],
        _TOP_PX + row * _STEP_PX[1],
    )
    for row, cards in enumerate(_ROWS)
    for column in range(cards)
]


def draw_wide_board(objects: tuple[str, ...], language: str) -> bytes:
    """A JPEG of seven objects numbered in order. Safe to call from any thread."""
    board = Image.new("RGB", _BOARD_PX, TABLE)
    for number, (object_id, (left, top)) in enumerate(zip(objects, _CORNERS, strict=True), 1):
        board.paste(_card(object_id, language), (left, top), card_shape(_CARD_PX, _CARD_PX))
        mark = badge(number, _BADGE_PX)
        board.paste(mark, (left - _BADGE_OVERHANG_PX, top - _BADGE_OVERHANG_PX), mark)
    return as_jpeg(board, shows=objects)


def name_lines(name: str) -> tuple[str, ...]:
    """One line if that fits or the name is one word, and otherwise the two most even."""
    font = board_font(NAME_SIZES_PX[0])
    words = name.split()
    if len(words) == 1 or font.getlength(name) <= NAME_WIDTH_PX:
        return (name,)
    breaks = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words))]
    return min(breaks, key=lambda lines: max(map(font.getlength, lines)))


def _card(object_id: str, language: str) -> Image.Image:
    card = Image.new("RGB", (_CARD_PX, _CARD_PX), CARD)
    lines = name_lines(name_of(object_id, language))
    smallest = NAME_SIZES_PX[0]
    sizes = NAME_SIZES_PX if len(lines) == 1 else (smallest, smallest)
    # A second line takes its room from the picture.
    side = 172 - (len(lines) - 1) * 28
    draw_object(card, object_id, _CARD_PX // 2, 12 + side // 2, side)
    for from_bottom, line in enumerate(reversed(lines)):
        mask = lettering(line, NAME_WIDTH_PX, sizes)
        middle = _CARD_PX - 30 - from_bottom * smallest
        card.paste(TABLE, ((_CARD_PX - mask.width) // 2, middle - mask.height // 2), mask)
    return card
