"""Skill tests from the sheet."""

import pytest

from bot.sheets.read import read_file

# Limits: Physical (2×2 + 3 + 4) / 3 = 4, Mental (2×7 + 5 + 1) / 3 = 7, Social (2×8 + 1 + 6) / 3 = 8.
GHOST = (
    "B3 A6 R4 S2 W1 L7 I5 C8 edge=2 magic=4 perception=3 sneaking=4 pistols=5 pilot-ground-craft=2 "
    "computer=2 assensing=1 spellcasting=2 first-aid=1 skill-dice=sneaking+1 "
    "specializations=Sneaking (Urban) "
    "knowledge=Seattle Gangs 4, Magic Theory 2 academic, 20th Century Trivia 1 languages=English N, Or'zet 3"
)


@pytest.fixture
def ghost(table):
    table(f'@alice /character create name:Ghost stats:"{GHOST}" weapons:"Ares Predator V"')
    return table


def rolled(table, dice, more=""):
    roll = table(f'@alice /roll dice:"{dice}" {more}').roll("test")
    return roll["pool"], roll["limit"]


@pytest.mark.parametrize(
    ("dice", "pool", "limit"),
    [
        ("perception", 3 + 5, 7),
        ("Perception+2", 3 + 5 + 2, 7),
        ("perception+charisma [social]", 3 + 8, 8),
        ("perception [none]", 8, None),
        ("perception [2]", 8, 2),
        ("sneaking", 4 + 6 + 1, 4),
        ("agility+sneaking", 4 + 6 + 1, 4),
        ("sneaking (urban)", 11 + 2, 4),
        ("sneaking urban - 1", 11 + 2 - 1, 4),
        ("sneaking (desert)", 11, 4),
        ("perception urban", 8, 7),
        ("swimming", 2 - 1, 4),
        ("con", 8 - 1, 8),
        ("longarms", 6 - 1, 4),
        ("pilot ground craft", 2 + 4, None),
        ("logic + first aid + 1", 7 + 1 + 1, 7),
        ("comp+logic", 2 + 7, 7),
        ("assensing", 1 + 5, 8),
        ("spellcasting", 2 + 4, None),
        ("composure", 8 + 1, None),
        ("judge intentions", 8 + 5, None),
        ("lifting", 3 + 2, None),
        ("memory", 7 + 1, None),
        ("seattle gangs", 4 + 5, 7),
        ("gangs", 4 + 5, 7),
        ("magic theory", 2 + 7, 7),
        ("century-trivia", 1 + 5, 7),
        ("orzet", 3 + 5, 7),
        ("Or'zet", 3 + 5, 7),
        ("agility*2", 12, None),
    ],
)
def test_pool_and_limit(ghost, dice, pool, limit):
    assert rolled(ghost, dice) == (pool, limit)


def test_wounds_and_the_limit_option(ghost):
    ghost('@alice /character set stats:"physical=3"')
    assert rolled(ghost, "perception", "limit:3") == (8 - 1, 3)


def test_the_weapon_in_hand_gives_its_accuracy(table):
    table('/combat start\n/combat add name:Sam player:alice stats:"A6 pistols=5"')
    table('@alice /weapon add name:Popgun stats:"class=light-pistol damage=7P accuracy=2"')
    assert rolled(table, "pistols") == (11, 2)


@pytest.mark.parametrize(
    ("dice", "reason"),
    [
        ("hardware", "cannot be defaulted"),
        ("logic+medicine", "medicine=1"),
        ("percepshun", "perception"),
        ("english", "native"),
    ],
)
def test_what_cannot_be_rolled(ghost, dice, reason):
    assert reason in ghost.refused(f"@alice /roll dice:{dice}")


def test_a_player_with_no_character(table):
    assert "/character import" in table.refused("@bob /roll dice:perception")


@pytest.mark.parametrize("stats", ["knowledge=Gangs", "knowledge=Gangs N", "languages=English 99"])
def test_knowledge_needs_a_rating(ghost, stats):
    assert "ratings from 1 to 30" in ghost.refused(f'@alice /character set stats:"{stats}"')


def test_the_sheet_shows_its_limits(ghost):
    text = ghost("@alice /character show").text
    assert "Physical limit 4 · Mental limit 7 · Social limit 8 · Astral limit 8" in text
    assert "Magic Theory 2 academic" in text


def test_dice_completes_from_the_sheet(ghost):
    def complete(typed):
        return ghost.complete("roll", "dice", typed, user="alice")

    assert complete("")[:4] == ["perception", "pistols", "sneaking", "sneaking (Urban)"]
    assert complete("gangs") == ["seattle-gangs"]
    assert complete("agility+sn")[0] == "agility+sneaking"
    assert complete("int")[0] == "int"
    assert complete("hardw") == complete("12") == complete("2d6") == []


def test_a_skill_by_tapping(ghost):
    ghost("/combat start\n@alice /combat join\n/combat add name:G")
    ghost("/combat set name:Ghost stats:I9\n/combat next")
    ghost("@alice press Actions\n@alice press Other actions\n@alice press Roll a skill")
    assert ghost("@alice choose Composure").roll("test")["pool"] == 8 + 1


def test_a_private_roll_can_be_shown_to_the_gm(ghost):
    ghost(
        "/combat start\n@alice /combat join\ndice 6 6 6 2 2 2 2 2\n@alice /roll dice:perception private:true"
    )
    assert "hit" not in ghost("@alice press Show the GM").text
    assert "Only the GM" in ghost.refused("@bob press See it")
    assert "3 hits" in ghost("press See it").text


def test_knowledge_from_a_stat_block():
    block = (
        "Fixer\nB A R S W L I C\n3 3 3 3 3 4 5 6\nSkills: Con 4\n"
        "Knowledge Skills: Gangs (Seattle) 4, Law (Academic) 2\nLanguages: English N, Japanese 3\n"
        "Contacts: Bob 3"
    )
    stats = read_file(block.encode()).character.sheet.stats
    assert (stats["knowledge"], stats["languages"]) == ("Gangs 4,Law 2 academic", "English N,Japanese 3")
    assert stats["specializations"] == "Gangs (Seattle)"


def test_knowledge_from_a_chummer_save(request):
    save = (request.config.rootpath / "tests/characters/files/moth.chum5").read_text(encoding="utf-8")
    known = "<skill><suid>0</suid><name>{}</name><type>{}</type><base>{}</base><karma>{}</karma></skill>"
    skills = known.format("Law", "Professional", 2, 1) + known.format("Welsh", "Language", 0, 0)
    save = save.replace("</newskills>", f"<knoskills>{skills}</knoskills></newskills>")
    stats = read_file(save.encode()).character.sheet.stats
    assert (stats["knowledge"], stats["languages"]) == ("Law 3 professional", "Welsh N")
