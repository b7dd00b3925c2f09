"""Map files made on the spot, and a small fight to lay them under."""

import base64
import io
import json

from PIL import Image

from bot.model.map_view import MapView
from bot.model.redaction import redact

FIGHT = """
/combat start rules:{rules}
/combat add name:Ghost player:@alice
/combat add name:G count:3
"""


def picture(width=300, height=200, kind="PNG", colour="teal", mode="RGB", **options):
    saved = io.BytesIO()
    Image.new(mode, (width, height), colour).save(saved, kind, **options)
    return saved.getvalue()


def universal_vtt(columns=10, rows=6, walls=(), doors=(), windows=(), origin=(0, 0), image=None):
    """Lines are given from the picture's own corner, and written from the origin as the format has them."""

    def points(line):
        return [{"x": x + origin[0], "y": y + origin[1]} for x, y in line]

    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": origin[0], "y": origin[1]},
            "map_size": {"x": columns, "y": rows},
            "pixels_per_grid": 10,
        },
        "line_of_sight": [points(each) for each in walls],
        "portals": [{"bounds": points(each), "closed": each in doors} for each in (*doors, *windows)],
        "image": base64.b64encode(picture(100, 60) if image is None else image).decode(),
    }
    return json.dumps(document).encode()


def two_rooms(**changes):
    """A wall between columns E and F, with a door in row 3 and a window in row 5."""
    walls = [((5, 0), (5, 2)), ((5, 3), (5, 4)), ((5, 5), (5, 6))]
    return universal_vtt(walls=walls, doors=[((5, 2), (5, 3))], windows=[((5, 4), (5, 5))], **changes)


def view_after(table, line, *, for_gm=True):
    """The map on the last card of a line that has one."""
    played = table.run(table.session.play(line))
    assert played.ok
    entries = [entry for report in played.reports for entry in redact(report, for_gm=for_gm).entries]
    return [entry for entry in entries if isinstance(entry, MapView)][-1]
