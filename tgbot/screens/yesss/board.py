"""The board: a picture of seven numbered objects, in a honeycomb that reads well on a phone.

All cards look alike, since a colour or shape of their own would be one more thing to hint at.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from engine.yesss.objects import name_of

MAX_BYTES = 100_000
PICTURE_PX = 240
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
_JPEG_QUALITIES = range(75, 0, -10)
# Pillow does not smooth the edges of shapes, so they are drawn larger and scaled down.
_OVERSAMPLING = 4

_TABLE = "#1d2947"
_CARD = "#fdf1d8"
_SHADOW = "#6b4a22"
_SHADOW_ALPHA = 100
_BADGE = "#d62f3f"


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
    for object_id, badge, (left, top) in zip(objects, _badges(), corners, strict=True):
        middle = left + _CARD_PX[0] // 2
        _draw_picture(board, object_id, middle, top + _PICTURE_MIDDLE_PX)
        caption = fit_caption(name_of(object_id, language))
        _draw_caption(board, caption, middle, top + _NAME_MIDDLE_PX)
        board.paste(badge, (left - _BADGE_OVERHANG_PX, top - _BADGE_OVERHANG_PX), badge)
    return _encode(board)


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


def board_font(size_px: int) -> ImageFont.FreeTypeFont:
    """A new font each time, because threads may not share a FreeType face."""
    # The basic layout is the one that every Pillow has, so a name that fits here fits everywhere.
    return ImageFont.truetype(BytesIO(_font_file()), size_px, layout_engine=ImageFont.Layout.BASIC)


def _draw_picture(board: Image.Image, object_id: str, x: int, y: int) -> None:
    webp = Image.open(BytesIO(_asset(f"objects/{object_id}.webp")), formats=["WEBP"])
    picture = webp.convert("RGBA")
    left, top = x - picture.width // 2, y - picture.height // 2
    # A soft shadow sets white things (the tooth, the cloud, the dove) off from the card.
    margin, drop, coarseness = 16, 4, 4
    outline = picture.getchannel("A").crop(
        (-margin, -margin, picture.width + margin, picture.height + margin)
    )
    shadow = outline.reduce(coarseness).filter(ImageFilter.GaussianBlur(1.2))
    shadow = ImageChops.multiply(shadow, Image.new("L", shadow.size, _SHADOW_ALPHA))
    shadow = shadow.resize(outline.size, Image.Resampling.BILINEAR)
    board.paste(_SHADOW, (left - margin, top - margin + drop), shadow)
    board.paste(picture, (left, top), picture)


def _draw_caption(board: Image.Image, caption: Caption, x: int, y: int) -> None:
    pen, font = ImageDraw.Draw(board), board_font(caption.size_px)
    first_y = y - (len(caption.lines) - 1) * caption.size_px // 2
    for row, line in enumerate(caption.lines):
        pen.text((x, first_y + row * caption.size_px), line, _TABLE, font, anchor="mm")


def _encode(board: Image.Image) -> bytes:
    for quality in _JPEG_QUALITIES:
        jpeg = BytesIO()
        board.save(jpeg, "JPEG", quality=quality, optimize=True)
        if jpeg.tell() < MAX_BYTES:
            return jpeg.getvalue()
    raise ValueError(f"The board does not fit in {MAX_BYTES} bytes")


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
    width, height = (side * _OVERSAMPLING for side in _CARD_PX)
    shape = Image.new("L", (width, height))
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, width - 1, height - 1), width // 10, "white")
    shape = shape.reduce(_OVERSAMPLING)
    board = Image.new("RGB", _BOARD_PX, _TABLE)
    for corner in _card_corners():
        board.paste(_CARD, corner, shape)
    return board


@cache
def _badges() -> tuple[Image.Image, ...]:
    side = _BADGE_PX * _OVERSAMPLING
    badges = []
    for number in range(1, sum(_ROWS) + 1):
        badge = Image.new("RGBA", (side, side))
        pen = ImageDraw.Draw(badge)
        pen.ellipse((0, 0, side - 1, side - 1), _BADGE, outline=_TABLE, width=side // 18)
        font = board_font(side * 3 // 4)
        pen.text((side / 2, side * 0.51), str(number), "white", font, anchor="mm")
        badges.append(badge.reduce(_OVERSAMPLING))
    return tuple(badges)


@cache
def _font_file() -> bytes:
    return _asset("font/Nunito.ttf")


def _asset(path: str) -> bytes:
    return files("tgbot.screens").joinpath(f"assets/{path}").read_bytes()
