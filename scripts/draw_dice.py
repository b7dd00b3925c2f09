"""Draws the dice emoji into bot/client/dice: `python -m scripts.draw_dice`.

A hit is solid, a miss hollow and a one a diamond, so colour is not needed.
"""

from PIL import Image, ImageDraw

from bot.cards.card import Die
from bot.client.dice_emoji import DICE, picture_file

SIZE = 128
# Pillow does not smooth edges, so a die is drawn large and shrunk.
CANVAS = 512
MARGIN, CORNER, OUTLINE, PIP, PIP_STEP = 20, 104, 34, 50, 122
# Each shows on Discord's dark theme and on its light one.
GREEN, GREY, RED, WHITE, INK = "#3ddc84", "#8b909a", "#ed4245", "#ffffff", "#0d2417"
CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
PIPS = {
    1: ((0, 0),),
    2: CORNERS[2:],
    3: (*CORNERS[2:], (0, 0)),
    4: CORNERS,
    5: (*CORNERS, (0, 0)),
    6: (*CORNERS, (-1, 0), (1, 0)),
}


def picture(die: Die) -> Image.Image:
    image = Image.new("RGBA", (CANVAS, CANVAS))
    pen, middle = ImageDraw.Draw(image), CANVAS // 2
    square = (MARGIN, MARGIN, CANVAS - MARGIN, CANVAS - MARGIN)
    match die.look:
        case "hit":
            pen.rounded_rectangle(square, CORNER, fill=GREEN)
            ink = INK
        case "plain":
            pen.rounded_rectangle(square, CORNER, outline=GREY, width=OUTLINE)
            ink = GREY
        case "one":
            pen.regular_polygon((middle, middle, middle), 4, rotation=45, fill=RED)
            ink = WHITE
    for across, down in PIPS[die.face]:
        x, y = middle + across * PIP_STEP, middle + down * PIP_STEP
        pen.ellipse((x - PIP, y - PIP, x + PIP, y + PIP), fill=ink)
    return image.resize((SIZE, SIZE), Image.Resampling.LANCZOS)


if __name__ == "__main__":
    for die in DICE:
        picture(die).save(picture_file(die), optimize=True)
