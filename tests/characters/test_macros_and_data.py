"""/macro and /data."""

import json

import pytest


def test_a_macro_plays_its_command_at_any_target(table):
    table("""/combat start
        @alice /combat add name:Ghost stats:"agility=5 automatics=5 strength=6" weapons:AK-97
        /combat add name:G count:2 stats:armor=40
        @alice /macro save name:Spray command:"/attack action:burst modifier:1" """)
    assert "needs a target" in table.refused("@alice /macro run name:spray")
    result = table("@alice /macro run name:spr target:G2 modifier:2")
    assert (result.roll("attack")["pool"], result.of("Ghost")["rounds"]) == (13, 35)
    assert result.roll("defense")["by"] == "G2"


def test_macros_are_their_users_own_and_outlast_a_restart(stored_table):
    stored_table('@alice /macro save name:soak command:"12+2"')
    stored_table.restart()
    assert stored_table("@alice /macro run name:soak").roll("test")["pool"] == 14
    assert stored_table.complete("macro run", "name", user="alice") == ["soak"]
    assert "no macro" in stored_table.refused("@bob /macro run name:soak")
    assert "none yet" in stored_table("@alice /macro delete name:soak\n@alice /macro list").text


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("/combat end", "A macro holds"),
        ("/macro run name:x", "A macro holds"),
        ("/character import file:sheet.chum5", "A macro holds"),
        ("/attack force:true", "cannot hold force"),
        ("/roll dice:12 limt:3", "no option limt"),
        ("/roll dice:12++", "12"),
    ],
)
def test_a_macro_is_checked_when_it_is_saved(table, command, cause):
    assert cause in table.refused(f'/macro save name:x command:"{command}"')


@pytest.fixture
def played(table):
    table("""@alice /character create name:Ghost stats:"agility=5 pistols=5" weapons:"Colt America L36"
        @alice /macro save name:dodge command:9
        @bob /character create name:Brick
        @alice /roll dice:"7 whisper" private:true
        /combat start
        /combat join player:@alice
        /combat add name:G stats:"body=7 armor=31"
        @alice /attack target:G""")
    return table


def test_the_export_has_the_users_own_data_and_no_npc_numbers(played):
    (file,) = played.run(played.session.play("@alice /data export")).reports[0].files
    data = json.loads(file.content)
    assert [each["sheet"]["name"] for each in data["characters"]] == ["Ghost"]
    assert data["macros"] == [{"name": "dodge", "command": "/roll 9"}]
    assert [step["command"] for step in data["steps"]] == [
        "/attack",
        "/roll",
        "/macro save",
        "/character create",
    ]
    assert b"whisper" in file.content and b"Brick" not in file.content and b'"armor",31' not in file.content


def test_deleting_asks_first_and_then_leaves_no_name_or_private_roll(played):
    def stored():
        tables = ("steps", "memos", "characters", "macros")
        return str(
            [played.run(played.session.table.database.query(f"SELECT * FROM {each}")) for each in tables]
        )

    played("@alice /data delete")
    assert "alice" in stored() and "whisper" in stored()
    played("@alice press Delete my data")
    assert "alice" not in stored() and "whisper" not in stored() and "dodge" not in stored()
    assert "none yet" in played("@alice /character list").text
    assert "Brick" in played("@bob /character list").text
    assert "Someone: Ghost" in played("/combat end\n/combat log").text


def test_a_macro_holds_a_matrix_action(table):
    table("""/combat start
        @alice press Join
        @alice choose Static
        /combat add name:Lock stats:kind=device
        @alice /macro save name:spike command:"/matrix action:resonance spike level:4" """)
    # Software 6 + Resonance 6, limited by the Level.
    roll = table("@alice /macro run name:spike target:Lock").rolls[0]
    assert (roll["pool"], roll["limit"]) == (12, 4)
