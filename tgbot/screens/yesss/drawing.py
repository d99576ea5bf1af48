"""What the pictures of Yesss! are made of: colours, the font, cards, objects and lettering."""

from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from math import ceil
from threading import get_ident

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

MAX_BYTES = 100_000
PICTURE_PX = 240

TABLE = "#1d2947"
CARD = "#fdf1d8"
RED = "#d62f3f"
# Pillow does not smooth the edges of shapes, so they are drawn larger and scaled down.
OVERSAMPLING = 4

_SHADOW = "#6b4a22"
_SHADOW_ALPHA = 100
_JPEG_QUALITIES = range(75, 0, -10)
_FONTS_KEPT = 64


def board_font(size_px: int) -> ImageFont.FreeTypeFont:
    """Each thread has its own, because threads may not share a FreeType face."""
    return _font_of(get_ident(), size_px)


# FreeType hints a face anew at its first letter, which takes longer than setting a whole name.
@lru_cache(maxsize=_FONTS_KEPT)
def _font_of(thread: int, size_px: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the one that every Pillow has, so a name that fits here fits everywhere.
    return ImageFont.truetype(BytesIO(_font_file()), size_px, layout_engine=ImageFont.Layout.BASIC)


def lettering(text: str, width_px: int, sizes_px: tuple[int, int]) -> Image.Image:
    """A mask of one line, whose middle is the line's middle, and which is no wider than asked.

    It is set as large as fits, from the smaller size to the larger. A line that is still too wide
    is narrowed, which reads better than letters that are smaller yet.
    """
    smallest, largest = sizes_px
    fitting = int(largest * width_px / max(1, board_font(largest).getlength(text)))
    font = board_font(min(largest, max(smallest, fitting)))
    left, _, right, _ = font.getbbox(text)
    mask = Image.new("L", (max(1, ceil(right - left)), ceil(font.size * 1.5)))
    ImageDraw.Draw(mask).text((-left, mask.height / 2), text, "white", font, anchor="lm")
    return mask.resize((min(width_px, mask.width), mask.height), Image.Resampling.LANCZOS)


@cache
def card_shape(width_px: int, height_px: int) -> Image.Image:
    """The mask of a card with round corners."""
    width, height = width_px * OVERSAMPLING, height_px * OVERSAMPLING
    shape = Image.new("L", (width, height))
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, width - 1, height - 1), width // 10, "white")
    return shape.reduce(OVERSAMPLING)


@cache
def badge(number: int, side_px: int) -> Image.Image:
    side = side_px * OVERSAMPLING
    image = Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(image)
    pen.ellipse((0, 0, side - 1, side - 1), RED, outline=TABLE, width=side // 18)
    pen.text((side / 2, side * 0.51), str(number), "white", board_font(side * 3 // 4), anchor="mm")
    return image.reduce(OVERSAMPLING)


def draw_object(
    canvas: Image.Image, object_id: str, x: int, y: int, side_px: int = PICTURE_PX
) -> None:
    """Put an object's picture with its middle at a point."""
    webp = Image.open(BytesIO(_asset(f"objects/{object_id}.webp")), formats=["WEBP"])
    picture = webp.convert("RGBA")
    picture.thumbnail((side_px, side_px))
    left, top = x - picture.width // 2, y - picture.height // 2
    # A soft shadow sets white things (the tooth, the cloud, the dove) off from the card.
    margin, drop, coarseness = (round(px * side_px / PICTURE_PX) for px in (16, 4, 4))
    outline = picture.getchannel("A").crop(
        (-margin, -margin, picture.width + margin, picture.height + margin)
    )
    shadow = outline.reduce(coarseness).filter(ImageFilter.GaussianBlur(1.2))
    shadow = ImageChops.multiply(shadow, Image.new("L", shadow.size, _SHADOW_ALPHA))
    shadow = shadow.resize(outline.size, Image.Resampling.BILINEAR)
    canvas.paste(_SHADOW, (left - margin, top - margin + drop), shadow)
    canvas.paste(picture, (left, top), picture)


def as_jpeg(canvas: Image.Image, max_bytes: int = MAX_BYTES, shows: tuple[str, ...] = ()) -> bytes:
    """`shows` names a board's objects in the file's comment, for readers that have no eyes."""
    for quality in _JPEG_QUALITIES:
        jpeg = BytesIO()
        canvas.save(jpeg, "JPEG", quality=quality, optimize=True, comment=" ".join(shows))
        if jpeg.tell() < max_bytes:
            return jpeg.getvalue()
    raise ValueError(f"The picture does not fit in {max_bytes} bytes")


@cache
def _font_file() -> bytes:
    return _asset("font/Nunito.ttf")


def _asset(path: str) -> bytes:
    return files("tgbot.screens").joinpath(f"assets/{path}").read_bytes()
