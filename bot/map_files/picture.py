"""A map's picture, checked and shrunk to what a card can show."""

import io
import warnings

from PIL import Image, ImageOps, UnidentifiedImageError

from bot.errors import Refusal

FORMATS = ("PNG", "JPEG", "WEBP")
SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff")
MAX_MEGAPIXELS = 100
# A card shows no square larger than this.
KEPT_PIXELS_A_SQUARE = 64
KEPT_SIDE = 3200
QUALITY = 80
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
        if image.mode.startswith("I"):
            # Pillow would clip 16 bits of grey to white.
            image = image.point(lambda level: level / 256).convert("L")
        # First, so that no step after it works on the whole picture.
        image.thumbnail((2 * max(size), 2 * max(size)))
        upright = ImageOps.exif_transpose(image).convert("RGBA").resize(size, Image.Resampling.LANCZOS)
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise _damaged() from error
    opaque = Image.new("RGB", size, BEHIND_TRANSPARENT)
    opaque.paste(upright, mask=upright)
    return opaque


def pixels_a_square(columns: float, rows: float) -> int:
    return min(KEPT_PIXELS_A_SQUARE, int(KEPT_SIDE / max(columns, rows)))


def as_jpeg(image: Image.Image) -> bytes:
    saved = io.BytesIO()
    image.save(saved, "JPEG", quality=QUALITY)
    return saved.getvalue()


def _damaged() -> Refusal:
    return Refusal("That picture is damaged or cut short. Save it again, and attach the whole file.")
