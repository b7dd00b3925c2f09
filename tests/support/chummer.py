"""Small characters in the shape that Chummer writes."""

from bot.sheets.read import read_file

ATTRIBUTES = {
    "BOD": 3,
    "AGI": 4,
    "REA": 3,
    "STR": 3,
    "CHA": 5,
    "INT": 4,
    "LOG": 4,
    "WIL": 5,
    "EDG": 3,
    "MAG": 6,
    "RES": 5,
}


def xml(tag, *inner, **fields):
    return f"<{tag}>{''.join(f'<{k}>{v}</{k}>' for k, v in fields.items())}{''.join(inner)}</{tag}>"


def _character(total, raised, **sections):
    attributes = (xml("attribute", name=k, **{total: v}) for k, v in (ATTRIBUTES | (raised or {})).items())
    return xml("character", xml("attributes", *attributes), **({"alias": "Wren"} | sections))


def save(raised=None, skills=None, **sections):
    rated = (xml("skill", suid="own", name=k, base=v) for k, v in (skills or {}).items())
    return _character("totalvalue", raised, newskills=xml("skills", *rated), **sections)


def export(raised=None, **sections):
    return xml("characters", _character("total", raised, **({"armor": 0, "initvalue": 7} | sections)))


def gear(name, category, *children, **fields):
    return xml("gear", xml("children", *children), name=name, category=category, **fields)


def focus(name, force, **fields):
    return gear(name, "Foci", rating=force, **({"bonded": True} | fields))


def spell(name, dv, category="Combat", duration="I", **fields):
    return xml("spell", name=name, dv=dv, category=category, duration=duration, **fields)


def bonus(kind, source, target="", **fields):
    return xml("improvement", improvementttype=kind, sourcename=source, improvedname=target, **fields)


def vehicle(name, category, **fields):
    return xml("vehicle", name=name, category=category, body=4, pilot=3, **fields)


def read(content):
    """The stats, what is not understood, and what is assumed."""
    character = read_file(content.encode()).character
    return character.sheet.stats, " | ".join(character.source.unread), " | ".join(character.source.assumed)


def joined(table, tmp_path, content):
    (tmp_path / "own.chum5").write_text(content, "utf-8")
    table(f"@erin /character import file:{tmp_path / 'own.chum5'}\n/combat start\n/combat add name:Foe")
    return table("@erin /combat join").of("Wren")
