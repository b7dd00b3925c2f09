"""Names, stat lines, permissions and undo."""

import pytest


@pytest.fixture
def fight(stored_table):
    stored_table("""
        @morgan /combat start
        @alice /combat add name:Ghost stats:"agility=6 pistols=4" weapons:"Colt America L36"
        @morgan /combat add name:G count:10 stats:"body=7 armor=13 reaction=4"
    """)
    return stored_table


@pytest.mark.parametrize(
    "line",
    [
        "body=4 agility=5 heavy-weapons=2",
        "body 4, agility 5, heavy weapons 2",
        "Body: 4; AGILITY : 5; Heavy_Weapons: 2",
        "B4 A5 heavy-weapons2",
        "BOD 4 AGI 3 (5) heavyweapons = 2",
        "body\u00a04\tagility=5 heavy-weapons=+2",
    ],
)
def test_spellings_of_a_stat_line(table, line):
    sheet = table(f'/combat start\n/combat add name:A stats:"{line}"').of("A")
    assert [sheet[key] for key in ("body", "agility", "heavy-weapons", "logic", "pistols", "armor")] == [
        4,
        5,
        2,
        3,
        0,
        0,
    ]


def test_lists_run_to_the_next_key(table):
    table("/combat start")
    sheet = table(
        '/combat add name:A stats:"techniques=full offense, clinch smartlink body 5 side=Red Team"'
    ).of("A")
    assert (sheet["techniques"], sheet["smartlink"], sheet["side"]) == (
        ["full-offense", "clinch"],
        1,
        "red team",
    )


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("agilty=5", "agility"),
        ("body=-1", "1 to 50"),
        ("body=4.5", "whole"),
        ("body", "body=4"),
        ("body=4 B5", "twice"),
        ("armor=-2", "0 to 99"),
        ("cover=total", "partial"),
    ],
)
def test_a_bad_stat_line_names_the_cause(fight, line, advice):
    assert advice in fight.refused(f'/combat add name:A stats:"{line}"')


def test_an_exact_name_wins_and_a_doubtful_one_asks(fight):
    fight('/combat add name:Daniel\n/combat add name:Dan\n/combat add name:"O\'Neil"\n/combat add name:Zoë')
    for typed, name in [
        ("dan", "Dan"),
        ("dani", "Daniel"),
        ("O’NEIL", "O'Neil"),
        ("zoe", "Zoë"),
        ("g1", "G1"),
    ]:
        hurt = [
            key
            for key, each in fight(f'/damage target:"{typed}" amount:1P').combatants.items()
            if each["physical"]
        ]
        assert hurt == [name]
        fight("/combat undo")
    assert "Daniel or Dan" in fight.refused("/damage target:da amount:1P")
    assert "Ghost" in fight.refused("/damage target:Gohst amount:1P")


def test_names_are_unique_and_bounded(fight):
    assert "already" in fight.refused("/combat add name:ghost")
    assert "32" in fight.refused(f"/combat add name:{'x' * 33}")
    assert "comma" in fight.refused("/combat add name:A,B")
    assert "100" in fight.refused("/combat add name:H count:90")
    assert "G12" in fight("/combat add name:G count:2").combatants


@pytest.mark.parametrize(
    "command",
    [
        "/attack as:G1 target:Ghost",
        "/attack target:G1 force:true",
        '/combat set name:G1 stats:"armor=0"',
        "/combat remove name:G1",
        "/combat add name:Pet player:@bob",
        "/combat add name:Pets count:3",
        "/combat scene light:dark",
        "/combat surprise",
        "/combat next",
        "/combat settings name:npcs value:open",
        "/combat gm player:@alice",
        "/combat undo",
        "/combat end",
        "/damage target:G1 amount:5P",
        "/heal target:G1 amount:all",
        "/weapon add name:katana as:G1",
        "/effect add target:G1 name:prone",
        "/roll dice:body as:G1",
    ],
)
def test_a_player_acts_only_for_their_own(fight, command):
    assert "GM" in fight.refused(f"@alice {command}")


def test_a_co_gm_and_a_borrowed_combatant(fight):
    fight("@morgan /combat gm player:@bob\n@bob /combat scene light:dim\n@morgan /combat undo")
    assert "bob" in fight("/combat gm").text
    fight("@morgan /combat gm player:@bob remove:true\n@alice /combat set name:Ghost player:@bob")
    fight.refused("@bob /combat end")
    assert fight("dice 2\n@bob /attack target:G1").roll("attack")["by"] == "Ghost"


def test_players_see_hits_and_a_word_for_health_until_the_gm_opens_the_numbers(fight):
    text = fight("dice 6 6 | 2 | 5 5\n@alice /attack target:G1").text
    assert "soak: 2 hits" in text and "G1 is badly wounded" in text
    assert not any(secret in text for secret in ("Body", "armor", "Reaction", "/10"))
    assert "Armor 13" not in fight("@alice /combat status name:G1").text
    fight("/combat settings name:npcs value:open")
    assert "Armor 13" in fight("@alice /combat status name:G1").text


def test_undo_goes_fifty_deep_across_a_restart(fight):
    start = fight.state
    for number in range(1, 51):
        fight(f'/combat set name:G1 stats:"armor={20 + number}"')
    fight.restart()
    for _ in range(50):
        announced = fight("@morgan /combat undo")
    assert fight.state == start and "morgan undoes" in announced.text


def test_the_end_lists_what_lasts_and_no_stances(fight):
    fight("/effect add target:G1 name:bleedout\n@alice /act action:run\n@alice /act action:take cover")
    during, after = fight("/combat status").text, fight("/combat end").text
    assert all(each in during for each in ("bleedout", "running", "partial cover"))
    assert "bleedout" in after and "running" not in after and "cover" not in after


def test_the_end_sums_the_fight_up_and_is_final_once_another_begins(fight):
    fight(
        "dice 6 6 | 2 | 5 5\n@alice /attack target:G1\ndice 6 | 2 | 2\n@alice /attack target:G2\n/combat undo"
    )
    assert "Ghost: 7 damage in 1 attack" in fight("/combat end").text
    assert "ended" in fight.refused("@alice press Second Chance")
    fight("/combat start")
    fight.refused("/combat undo")


def test_the_log_marks_undos_and_overrides(fight):
    fight(
        "dice 2\n/attack as:Ghost target:G1 action:burst force:true\n/heal target:G1 "
        "amount:1P\n/damage target:G2 amount:2P\n/combat undo"
    )
    text = fight("@alice /combat log").text
    assert "Burst · short range) [GM override]" in text and "2P damage, unresisted) [undone]" in text


@pytest.mark.parametrize("kind", ["markdown", "json"])
def test_the_log_file_holds_npc_numbers_only_for_the_gm(fight, kind):
    fight('dice 6 6 | 2 | 5 5\n@alice /attack target:G1\n@alice /roll dice:"6 secret" private:true')

    def file_for(user):
        (file,) = fight.run(fight.session.play(f"@{user} /combat log file:{kind}")).reports[0].files
        return file.content.decode()

    assert "armor 13" in file_for("morgan")
    assert "Ghost hits G1" in file_for("alice") and "rmor 13" not in file_for("alice")
    assert "6 secret" not in file_for("morgan")


def test_help_fits_one_screen_and_its_gm_commands_work(table):
    text = table("/help topic:gm").text
    assert len(text.splitlines()) <= 16
    for command in (line for line in text.splitlines() if line.startswith(("/combat start", "/combat add"))):
        table(command)
    assert len(table("/combat next").combatants) == 4
    assert "/roll dice:12" in table("/help").text
