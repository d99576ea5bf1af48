"""The board: a picture of seven numbered objects, in a honeycomb that reads well on a phone.

All cards look alike, since a colour or shape of their own would be one more thing to hint at.
"""

from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageDraw

from engine.yesss.objects import name_of
from tgbot.screens.yesss.drawing import (
    CARD,
    MAX_BYTES,
    TABLE,
    as_jpeg,
    badge,
    board_font,
    card_shape,
    draw_object,
)

NAME_WIDTH_PX = 316

_BOARD_PX = (1080, 1152)
_CARD_PX = (340, 360)
_GAP_PX = 16
_ROWS = (2, 3, 2)
_BADGE_PX = 96
_BADGE_OVERHANG_PX = 12
# From the top of a card.
_PICTURE_MIDDLE_PX = 143
_NAME_MIDDLE_PX = 308

_ONE_LINE_SIZES_PX = (50, 46, 42, 38, 36)
_TWO_LINE_SIZES_PX = (38, 36)


@dataclass(frozen=True)
class Caption:
    """An object's name as it is set on its card."""

    lines: tuple[str, ...]
    size_px: int

    @property
    def width_px(self) -> float:
        font = board_font(self.size_px)
        return max(font.getlength(line) for line in self.lines)


def draw_board(objects: tuple[str, ...], language: str) -> bytes:
    """A JPEG, under MAX_BYTES, of seven objects numbered in order. Safe to call from any thread."""
    corners = _card_corners()
    if len(objects) != len(corners):
        raise ValueError(f"A board has {len(corners)} objects, not {len(objects)}")
    board = _empty_board().copy()
    for number, (object_id, (left, top)) in enumerate(zip(objects, corners, strict=True), 1):
        middle = left + _CARD_PX[0] // 2
        draw_object(board, object_id, middle, top + _PICTURE_MIDDLE_PX)
        caption = fit_caption(name_of(object_id, language))
        _draw_caption(board, caption, middle, top + _NAME_MIDDLE_PX)
        mark = badge(number, _BADGE_PX)
        board.paste(mark, (left - _BADGE_OVERHANG_PX, top - _BADGE_OVERHANG_PX), mark)
    return as_jpeg(board, MAX_BYTES, shows=objects)


@cache
def fit_caption(name: str) -> Caption:
    """The largest setting of a name that fits a card. Raises ValueError if none is readable."""
    choices = [Caption((name,), size_px) for size_px in _ONE_LINE_SIZES_PX]
    words = name.split()
    if breaks := [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words))]:
        evenest = min(breaks, key=lambda lines: max(map(len, lines)))
        choices += [Caption(evenest, size_px) for size_px in _TWO_LINE_SIZES_PX]
    for caption in choices:
        if caption.width_px <= NAME_WIDTH_PX:
            return caption
    raise ValueError(f"{name!r} is too long for a card")


def _draw_caption(board: Image.Image, caption: Caption, x: int, y: int) -> None:
    pen, font = ImageDraw.Draw(board), board_font(caption.size_px)
    first_y = y - (len(caption.lines) - 1) * caption.size_px // 2
    for row, line in enumerate(caption.lines):
        pen.text((x, first_y + row * caption.size_px), line, TABLE, font, anchor="mm")


def _card_corners() -> list[tuple[int, int]]:
    """The top left corner of each card, in reading order."""
    step_x, step_y = (side + _GAP_PX for side in _CARD_PX)
    top = (_BOARD_PX[1] - len(_ROWS) * step_y + _GAP_PX) // 2
    return [
        ((_BOARD_PX[0] - cards * step_x + _GAP_PX) // 2 + column * step_x, top + row * step_y)
        for row, cards in enumerate(_ROWS)
        for column in range(cards)
    ]


@cache
def _empty_board() -> Image.Image:
    board = Image.new("RGB", _BOARD_PX, TABLE)
    for corner in _card_corners():
        board.paste(CARD, corner, card_shape(*_CARD_PX))
    return board
