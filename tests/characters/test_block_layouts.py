"""One character, written in many layouts, is one sheet."""

import random

import pytest

from bot.errors import Refusal
from bot.sheets.read import read_text
from tests.support.sheets import BLOCK, TEXT_SHEET, sheet_in, trained, weapon

NAMES = ["Body", "Agility", "Reaction", "Strength", "Willpower", "Logic", "Intuition", "Charisma", "Edge"]
HEADINGS = [NAMES, [name[:3].upper() for name in NAMES], [*"BARSWLIC", "EDG"], [*"KGRSWLIC", "EDG"]]


def piped(*rows):
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def tagged(cell, *rows):
    return "".join(f"<tr>{''.join(f'<{cell}>{each}</{cell}>' for each in row)}</tr>" for row in rows)


ATTRIBUTE_LAYOUTS = [
    lambda names, values: f"{' '.join(names)}\n{' '.join(values)}",
    lambda names, values: "\t".join(names) + "\n" + "\t".join(values),
    lambda names, values: "\n".join([*names, *values]),
    lambda names, values: "\n".join(map(" ".join, (names[:4], values[:4], names[4:], values[4:]))),
    lambda names, values: ", ".join(map("{} {}".format, names, values)),
    lambda names, values: "\n".join(map("- **{}:** {}".format, names, values)),
    lambda names, values: piped(names, values),
    lambda names, values: piped(["Attribute", "Value"], *zip(names, values, strict=True)),
    lambda names, values: f"{{| class=x\n! {' !! '.join(names)}\n|-\n| {' || '.join(values)}\n|}}",
    lambda names, values: f"<table>{tagged('th', names)}{tagged('td', values)}</table>",
]
LINE_LAYOUTS = [
    "{} {}".format,
    "{}: {}".format,
    "* **{}:** {}".format,
    "'''{}''': {}".format,
    "[b]{}:[/b] {}".format,
    "| {} | {} |".format,
    "### {}\n{}".format,
]


def wrapped(text, rng):
    """As a narrow column breaks it."""
    return "".join("\n" if letter == " " and rng.random() < 0.15 else letter for letter in text)


def written(rng, values, skills, damage):
    """Agility is augmented from 2."""
    printed = list(map(str, values))
    printed[1] = rng.choice(["2 ({})", "2({})", "2[{}]"]).format(values[1])
    line = rng.choice(LINE_LAYOUTS)
    gun = ["Acc 5", f"DV {damage}P", f"AP {rng.choice('-–−')}2", "SA/BF", "RC 1", "20 (c)"]
    rng.shuffle(gun)
    lists = {
        "Skills": [f"{skill} {rating}" for skill, rating in skills.items()],
        "Qualities": ["Toughness", "Bad Luck"],
        "Gear": ["Armor jacket", "Commlink (Rating 2)"],
        "Weapons": [f"Gull [SMG, {', '.join(gun)}]", "Gaff [Club, Reach 1, Acc 4, DV 6P, AP —]"],
    }
    lines = [line("Initiative", "9 + 2D6"), line("Condition Monitor", "11/10"), line("Armor", "12")]
    for label, items in lists.items():
        text = rng.choice([", ", "; "]).join(items)
        if line is LINE_LAYOUTS[-1]:
            text = "\n".join(f"- {item}" for item in items)
        elif line in LINE_LAYOUTS[:2] and label in ("Skills", "Weapons"):
            text = wrapped(text, rng)
        lines.append(line(label, text))
    rng.shuffle(lines)
    attributes = rng.choice(ATTRIBUTE_LAYOUTS)(rng.choice(HEADINGS), printed)
    text = "\n".join([rng.choice(["{}", "## {}", "**{}**"]).format("Harbor Pilot"), attributes, *lines])
    text = rng.choice([str, str, str.upper, str.lower])(text)
    return text.replace("\n", rng.choice(["\n", "\r\n", "\n\n"]))


@pytest.mark.parametrize("seed", range(4))
def test_every_layout_gives_the_same_sheet(seed):
    rng = random.Random(seed)
    values = [rng.randint(3, 9) for _ in NAMES]
    skills = {name: rng.randint(1, 9) for name in ("Automatics", "Heavy Weapons", "Pilot Ground Craft")}
    damage = rng.randint(6, 12)
    for _ in range(60):
        text = written(rng, values, skills, damage)
        sheet = sheet_in(text)
        gull, gaff = sheet["weapons"][1:]
        assert {
            "names": [each["name"].title() for each in (sheet, gull, gaff)],
            "attributes": list(sheet["attributes"].values()),
            "totals": [sheet[key] for key in ("initiative", "physical_boxes", "stun_boxes", "armor")],
            "skills": trained(sheet),
            "gun": [gull[key] for key in ("damage", "ap", "accuracy", "modes", "rc", "capacity")],
            "club": [gaff[key] for key in ("damage", "ap", "accuracy", "reach")],
            "listed": [each.title() for each in sheet["not_understood"]],
        } == {
            "names": ["Harbor Pilot", "Gull", "Gaff"],
            "attributes": values,
            "totals": [{"base": 9, "dice": 2}, 11, 10, 12],
            "skills": skills,
            "gun": [f"{damage}P", -2, 5, ["SA", "BF"], 1, 20],
            "club": ["6P", 0, 4, 1],
            "listed": ["Bad Luck"],
        }, text


def test_a_table_of_weapons_and_a_weapons_own_table():
    across = piped(["Weapon", "Type", "Acc", "DV", "AP", "Cost"], ["Maul", "Club", "3", "8P", "-2", "90¥"])
    down = piped(["Stat", "Value"], ["Accuracy", "3"], ["DV", "8P"], ["AP", "-2"])
    for table in (across, f"#### Maul [Club]\n{down}"):
        sheet = sheet_in(f"{BLOCK.read_text('utf-8')}\n{table}")
        assert weapon(sheet, "Maul") == {"name": "Maul", "damage": "8P", "ap": -2, "accuracy": 3, "reach": 0}
        assert sheet["not_understood"] == []


PIECES = [
    *"()[]|,;:/+-*#•=\n\t<>",
    "F",
    "9" * 5000,
    "٣",
    "0",
    "99",
    "2D6",
    "w/",
    "DV",
    "Acc",
    "Armor",
    "Skills",
]


@pytest.mark.parametrize("path", [BLOCK, TEXT_SHEET], ids=lambda path: path.name)
def test_mangled_text_is_read_or_refused(path):
    rng, outcomes = random.Random(1), set()
    for _ in range(150):
        words = path.read_text("utf-8").split(" ")
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(words))
            words[at : at + rng.randint(0, 2)] = [rng.choice(PIECES)]
        try:
            outcomes.add(read_text(" ".join(words)).doubtful)
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def test_a_weapon_of_endless_accuracy_is_listed():
    text = f"Thug B A R S W L I C ESS 3 3 3 3 3 3 3 3 6 {'x' * 50}[{'Acc ' * 1470}]"
    sheet = sheet_in(text)
    assert (len(sheet["weapons"]), sheet["not_understood"][0][:54]) == (1, "x" * 50 + "[Acc")
