"""A map's picture, checked and shrunk to what a card can show."""

import io
import math
import warnings

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from bot.errors import Refusal

FORMATS = ("PNG", "JPEG", "WEBP")
SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff")
MAX_MEGAPIXELS = 100
# A card shows no square larger than this.
KEPT_PIXELS_A_SQUARE = 64
KEPT_SIDE = 3200
QUALITY = 80
ORIENTATION = ExifTags.Base.Orientation
STRIP_ROWS = 16
BEHIND_TRANSPARENT = "#313338"


def opened(content: bytes) -> Image.Image:
    """Only its header is read."""
    too_large = Refusal(f"A map's picture may have {MAX_MEGAPIXELS} megapixels at most. Save it smaller.")
    try:
        # Pillow warns a little below our own limit.
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(content), formats=FORMATS)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        if content.startswith(SIGNATURES) or content[8:12] == b"WEBP":
            raise _damaged() from error
        raise Refusal(
            "That is not a map that I can read. Send a PNG, JPEG or WebP picture, "
            "or a Universal VTT file (.dd2vtt, .df2vtt or .uvtt)."
        ) from error
    except (OSError, ValueError) as error:
        raise _damaged() from error
    if image.width * image.height > MAX_MEGAPIXELS * 10**6:
        raise too_large
    return image


def shrunk(image: Image.Image, columns: float, rows: float) -> Image.Image:
    """Upright, opaque, and stretched over that many squares."""
    side = pixels_a_square(columns, rows)
    size = (max(round(columns * side), 1), max(round(rows * side), 1))
    try:
        upright = ImageOps.exif_transpose(_reduced(image, max(size))).resize(size, Image.Resampling.LANCZOS)
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise _damaged() from error
    return upright


def _reduced(image: Image.Image, longest: int) -> Image.Image:
    """Opaque, and under twice that long. It goes strip by strip, so the whole picture is never copied."""
    share = longest / max(image.size)
    # Only a JPEG can be decoded at less than its full size.
    image.draft(None, (math.ceil(image.width * share), math.ceil(image.height * share)))
    factor = max(max(image.size) // longest, 1)
    size = (math.ceil(image.width / factor), math.ceil(image.height / factor))
    reduced, rows = Image.new("RGB", size, BEHIND_TRANSPARENT), factor * STRIP_ROWS
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        if strip.mode.startswith("I"):
            # Pillow would clip 16 bits of grey to white.
            strip = strip.point(lambda level: level / 256).convert("L")
        strip = strip.convert("RGBA").reduce(factor)
        reduced.paste(strip, (0, top // factor), mask=strip)
    reduced.getexif()[ORIENTATION] = image.getexif().get(ORIENTATION, 1)
    return reduced


def pixels_a_square(columns: float, rows: float) -> int:
    return min(KEPT_PIXELS_A_SQUARE, int(KEPT_SIDE / max(columns, rows)))


def as_jpeg(image: Image.Image) -> bytes:
    saved = io.BytesIO()
    image.save(saved, "JPEG", quality=QUALITY)
    return saved.getvalue()


def _damaged() -> Refusal:
    return Refusal("That picture is damaged or cut short. Save it again, and attach the whole file.")
