"""Decks, commlinks, programs, complex forms and sprites, from each kind of sheet."""

import json

import pytest

from bot.sheets.read import read_file
from tests.characters.test_chummer_gear import BOTH, holding, listed_in, stats_in, tagged
from tests.support.resonance import NO_FADING, TECHNOMANCER, thread
from tests.support.sheets import SAVE, edited

KEYS = ("device-rating", "attack", "sleaze", "data-processing", "firewall")
BLOCK = "WIRE RAT\nB A R S W L I C ESS {more}\n3 3 3 2 4 5 4 3 6 {values}\nSkills: Software 5\n"


def gear(name, category, **fields):
    return tagged("gear", name=name, category=category, **fields)


def numbers(stats):
    return [stats.get(key) for key in KEYS]


@BOTH
@pytest.mark.parametrize(
    ("fields", "dealt"),
    [
        ({"attack": 2, "sleaze": 5, "dataprocessing": 4, "firewall": 3}, [2, 2, 5, 4, 3]),
        ({"attributearray": "5,4,3,2"}, [2, 5, 4, 3, 2]),
    ],
)
def test_a_deck_runs_what_fits_and_the_rest_is_stored_or_listed(path, fields, dealt):
    programs = [gear(name, "Hacking Programs") for name in ("Armor", "Hammer", "Fork", "Wrapper")]
    programs.insert(0, gear("Edit", "Common Programs", equipped=False))
    deck = gear("Kit Deck", "Cyberdecks", devicerating=2, children="".join(programs), **fields)
    text = holding(path, "gears", gear("Old Link", "Commlinks", devicerating=6, active=True), deck)
    stats = stats_in(text)
    assert numbers(stats) == dealt
    assert (stats["programs"], stats["stored-programs"]) == ("armor,hammer", "edit,fork")
    assert "Wrapper" in listed_in(text) and "Old Link" in listed_in(text) and "Hammer" not in listed_in(text)


@BOTH
def test_the_active_commlink_counts_and_runs_no_programs(path):
    links = (
        gear("Shield", "Commlinks", devicerating=3, dataprocessing=1, firewall=5, active=True),
        gear("Better", "Commlinks", devicerating=6),
        gear("Toolbox", "Common Programs"),
    )
    text = holding(path, "gears", *links)
    assert numbers(stats_in(text)) == [3, None, None, 1, 5]
    assert "no deck to run them: Toolbox" in listed_in(text)


def test_a_chummer_technomancer():
    forms = (
        tagged("complexform", name="Editor", fv="L-1", duration="P"),
        tagged("complexform", name="Diffusion of [Matrix Attribute]", extra="Firewall", fv="L-2"),
        tagged("complexform", name="Hiccup", fv="L+2", duration="I"),
    )
    sprites = (
        tagged(
            "spirit", name="Fault Sprite", crittername="Zap", force=5, services=3, bound=True, type="Sprite"
        ),
        tagged("spirit", name="Odd Sprite", force=2, services=1, type="Sprite"),
    )
    more = (
        "<resenabled>True</resenabled>"
        f"<attributes>{tagged('attribute', name='RES', totalvalue=5)}</attributes>"
        f"<complexforms>{''.join(forms)}</complexforms><spirits>{''.join(sprites)}</spirits>"
        f"<gears>{gear('Living Persona', 'Commlinks', devicerating='{RES}', attack='{CHA}')}</gears>"
    )
    text = edited(SAVE, ("</character>", f"{more}</character>"))
    stats = stats_in(text)
    assert (stats["resonance"], stats["sprites"]) == (5, "fault/5/3/registered/Zap")
    assert stats["complex-forms"] == "editor,diffusion/firewall,Hiccup (L+2 instant)"
    assert "device-rating" not in stats
    assert "Odd Sprite" in listed_in(text) and "Living Persona" not in listed_in(text)


@pytest.mark.parametrize(
    ("printed", "dealt"),
    [
        ("Hermes Chariot cyberdeck", [2, 5, 4, 4, 2]),
        ("Cyberdeck (Device Rating 3, Atk 3, Slz 6, DP 5, FW 4, Prog 3)", [3, 3, 6, 5, 4]),
        ("cyberdeck [Rating 2, Array 5/4/3/2]", [2, 5, 4, 3, 2]),
    ],
)
def test_a_pasted_deck(printed, dealt):
    text = BLOCK.format(more="", values="") + f"Gear: {printed}\nPrograms: Armor, Signal Scrub, Browse"
    stats = stats_in(text)
    assert (numbers(stats), stats["programs"]) == (dealt, "armor,signal-scrub")
    assert "armor" not in stats and listed_in(text) == "Programs: Browse"


def test_a_pasted_deck_without_numbers_is_listed():
    assert "cyberdeck" in listed_in(BLOCK.format(more="", values="") + "Gear: Homebrew cyberdeck")


def test_a_pasted_technomancer():
    text = BLOCK.format(more="RES", values="6") + "Complex Forms: Cleaner, Infusion of Attack, Hiccup (L-1)"
    stats = stats_in(text)
    assert (stats["resonance"], stats["complex-forms"]) == (6, "cleaner,infusion/attack,Hiccup (L-1)")


def test_a_text_sheets_deck_and_forms():
    text = (
        "== Personal Data ==\nName: Wire Rat\n== Attributes ==\n"
        "BOD: 3 AGI: 3 REA: 3 STR: 3 WIL: 3 LOG: 3 INT: 3 CHA: 3 EDG: 3\n== Commlink ==\n"
        "Hermes Chariot (ATT: 2, SLZ: 4, DP: 5, FWL: 4)\n+ Hammer\n+ Browse\n== Complex Forms ==\nPuppeteer"
    )
    stats = stats_in(text)
    assert (numbers(stats), stats["programs"], stats["complex-forms"]) == (
        [2, 2, 4, 5, 4],
        "hammer",
        "puppeteer",
    )
    assert "Browse" in listed_in(text)


def test_a_foundry_decker():
    names = ("body", "agility", "reaction", "strength", "willpower", "logic", "intuition", "charisma", "edge")
    dealt = {"sleaze": 5, "firewall": 4, "attack": 3, "data_processing": 2}
    slots = {f"att{n}": {"att": key, "value": value} for n, (key, value) in enumerate(dealt.items(), 1)}
    deck = {"category": "cyberdeck", "atts": slots, "technology": {"rating": 2, "equipped": True}}
    actor = {
        "name": "Wire Rat",
        "type": "character",
        "system": {"attributes": {name: {"base": 3} for name in names}},
        "items": [
            {"name": "Kit Deck", "type": "device", "system": deck},
            {"name": "Hammer", "type": "program", "system": {"technology": {"equipped": True}}},
            {"name": "Fork", "type": "program", "system": {"technology": {"equipped": False}}},
            {"name": "Browse", "type": "program", "system": {}},
            {"name": "Editor", "type": "complex_form", "system": {"fade": -1}},
        ],
    }
    character = read_file(json.dumps(actor).encode()).character
    stats = character.sheet.stats
    assert numbers(stats) == [2, 3, 5, 2, 4]
    assert (stats["programs"], stats["stored-programs"], stats["complex-forms"]) == (
        "hammer",
        "fork",
        "editor",
    )
    assert character.source.unread == ("Program: Browse",)


def test_a_sprite_compiled_between_fights_comes_to_the_next(table):
    table(f'@alice /character create name:Echo stats:"{TECHNOMANCER} complex-forms=editor"')
    thread(table, "action:compile value:data level:3", (3, 9), (1, 3), NO_FADING)
    thread(table, "action:register", (2, 7), (1, 6), NO_FADING)
    table("/combat start\n@alice /combat join")
    line = thread(table, 'action:"call sprite"')
    assert (line.of("Data Sprite")["tasks"], line.of("Echo")["complex-forms"]) == (3, ["Editor"])


def test_an_agent_is_stored_with_its_rating():
    deck = gear("Kit Deck", "Cyberdecks", devicerating=2, attributearray="5,4,3,2")
    pasted = BLOCK.format(more="", values="") + "Gear: Hermes Chariot\nPrograms: Agent (Rating 3)"
    for text in (holding(SAVE, "gears", deck, gear("Agent", "Software", rating=3)), pasted):
        assert (stats_in(text)["agent"], stats_in(text)["stored-programs"]) == (3, "agent")


@pytest.mark.parametrize(
    "stats",
    [
        "deck=4523 programs=hammer stored-programs=fork",
        "resonance=5 complex-forms=infusion of sleaze,Hic (L-1 instant) sprites=data/2/1/unregistered",
    ],
)
def test_an_export_keeps_it_all(table, tmp_path, stats):
    before = table(f'@alice /character create name:Echo stats:"{stats}"\n@alice /character export').export
    assert {each.partition("=")[0] for each in stats.split() if "=" in each} - {"deck"} <= set(
        before["sheet"]["stats"]
    )
    (tmp_path / "echo.json").write_text(json.dumps(before))
    assert (
        table(f'@bob /character import file:"{tmp_path / "echo.json"}"\n@bob /character export').export
        == before
    )
