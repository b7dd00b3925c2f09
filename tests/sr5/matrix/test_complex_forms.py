"""The living persona and each complex form, with the numbers of the rules."""

import pytest

from tests.support.matrix import faces, give
from tests.support.resonance import NO_FADING, SCENE, begin_rounds, thread


@pytest.fixture
def scene(table):
    table(SCENE)
    return table


def test_the_worked_example(scene):
    line = scene("""
        dice 6 6 6 5 5 4 3 2 2 1 | 6 5 4 3 2 1 | 6 5 5 4 3 3 2 1
        @alice /matrix action:"resonance spike" target:Door level:7
    """)
    echo = line.of("Echo")
    assert (line.of("Door")["matrix"], echo["physical"], echo["stun"], echo["overwatch"]) == (3, 1, 0, 0)
    assert "Fading" in line.text and "Level 7" in line.text


def test_the_living_persona(scene):
    line = thread(scene, 'action:"matrix perception" target:Door', (2, 4 + 5 + 2))
    keys = ("device-rating", "attack", "sleaze", "data-processing", "firewall")
    assert [line.of("Echo")[key] for key in keys] == [4, 3, 5, 6, 4]
    # Attack 3 + 4 net hits, soaked by Resonance + Willpower.
    give(scene, "Rook", "attack=4")
    line = scene(f'{faces((4, 8), (1, 9), (2, 8))}\n/matrix as:Rook action:"data spike" target:Echo')
    assert (line.of("Echo")["stun"], line.of("Echo")["matrix"]) == (4 + 3 - 2, 0)


@pytest.mark.parametrize(
    ("options", "defense", "figure"),
    [
        ('action:"resonance spike" target:Rook', 2 + 6, -3),
        ("action:puppeteer target:Rook", 2 + 6, 1),
        ("action:diffusion target:Rook value:attack", 2 + 6, -2),
        ("action:infusion value:attack", 0, -2),
        ('action:"pulse storm" target:Rook', 4 + 5, -3),
        ('action:"static bomb" target:Rook', 3 + 5, -1),
        ('action:"resonance veil" target:Rook', 3 + 5, -3),
        ("action:editor target:Rook", 3 + 5, -1),
        ("action:cleaner", 0, -2),
        ("action:tattletale target:Rook", 0, -3),
        ("action:stitches target:Pal", 0, -3),
        ('action:"static veil"', 0, -3),
        ('action:"resonance channel"', 0, -3),
        ('action:"transcendent grid"', 0, -3),
    ],
)
def test_each_forms_defense_and_fading(scene, options, defense, figure):
    scene('/combat add name:Pal template:"data sprite" stats:matrix=2')
    give(scene, "Echo", "interface=hot silent")
    rolls = [(4, 10), *([(1, defense)] if defense else []), (0, 8)]
    echo = thread(scene, f"{options} level:7", *rolls).of("Echo")
    assert (echo["stun"], echo["physical"], echo["overwatch"]) == (7 + figure, 0, 0)


def test_a_failed_form_fades_for_at_least_2_and_sustains_nothing(scene):
    echo = thread(scene, "action:diffusion target:Door value:firewall level:1", (3, 10), (1, 6), (0, 8)).of(
        "Echo"
    )
    assert (echo["stun"], echo["effects"], echo["matrix"]) == (2, [], 0)


def test_the_level_is_resonance_at_first_and_then_the_last_one(scene):
    spike = 'action:"resonance spike" target:Rook'
    assert thread(scene, spike, (6, 10), (0, 8), NO_FADING).of("Rook")["matrix"] == 4
    thread(scene, f"{spike} level:2", (0, 10), (0, 8), NO_FADING)
    assert thread(scene, spike, (6, 10), (0, 8), NO_FADING).of("Rook")["matrix"] == 4 + 2


@pytest.mark.parametrize(
    ("value", "net", "said"),
    [
        ("free", 1, "forced to take a Free Action"),
        ("simple", 1, "takes 2 net hits"),
        ('"simple unlock it"', 2, "Simple Action: unlock it"),
        ('"data spike"', 2, "takes 3 net hits"),
        ('"reboot device"', 3, "Complex Action: Reboot Device"),
        ('"invite mark"', 2, "Echo has 3 marks on Door"),
    ],
)
def test_puppeteer(scene, value, net, said):
    assert (
        said
        in thread(scene, f"action:puppeteer target:Door value:{value}", (net + 1, 10), (1, 6), NO_FADING).text
    )


def test_diffusion_is_sustained_at_2_dice_and_dropped(scene):
    line = thread(scene, 'action:"diffusion of firewall" target:Rook', (4, 10), (1, 8), NO_FADING)
    assert line.of("Rook")["firewall"] == 6 - 3
    line = thread(scene, "action:diffusion target:Rook value:attack", (4, 10 - 2), (0, 2 + 3), NO_FADING)
    assert line.of("Rook")["attack"] == 1
    assert scene("@alice press Drop Diffusion of Attack on Rook").of("Rook")["attack"] == 3
    line = scene('@alice /act action:"drop spell"')
    assert (line.of("Rook")["firewall"], line.of("Echo")["effects"]) == (6, [])


def test_diffusion_on_a_named_device_spares_its_owner(scene):
    give(scene, "Rook", "devices=Lock/4")
    line = thread(scene, "action:diffusion target:Rook/Lock value:firewall", (2, 10), (0, 2 + 4), NO_FADING)
    assert line.of("Rook")["firewall"] == 6
    thread(scene, 'action:"resonance spike" target:Rook/Lock', (0, 8), (0, 2 + 2), NO_FADING)


@pytest.mark.parametrize(("key", "hits", "raised"), [("attack", 2, 5), ("attack", 4, 6), ("sleaze", 6, 9)])
def test_infusion_gives_hits_up_to_double_and_4(scene, key, hits, raised):
    assert (
        thread(scene, f"action:infusion value:{key} level:6", (hits, 10), NO_FADING).of("Echo")[key] == raised
    )
    assert "already" in scene.refused(f"@alice /matrix action:infusion value:{key} level:12")


def test_a_form_ends_when_its_technomancer_falls(scene):
    thread(scene, "action:diffusion target:Door value:firewall", (2, 10), (0, 6), NO_FADING)
    assert scene("/combat set name:Echo stats:stun=10").of("Door")["firewall"] == 3


def test_pulse_storm(scene):
    assert (
        thread(scene, 'action:"pulse storm" target:Rook', (4, 10), (1, 9), NO_FADING).of("Rook")["noise"] == 3
    )
    scene(f'{faces((0, 8 - 3), (0, 6))}\n/matrix as:Rook action:"data spike" target:Door')


def test_static_bomb_hides_from_all_who_are_beaten(scene):
    line = thread(scene, 'action:"static bomb"', (3, 10), (3, 6), (2, 8), NO_FADING)
    assert "Rook loses sight of Echo" in line.text and "Door loses" not in line.text
    assert "not spotted" in scene.refused('/matrix as:Rook action:"data spike" target:Echo')


def test_resonance_veil_and_editor(scene):
    line = thread(scene, "action:editor target:Door value:Log", (4, 10), (1, 6), NO_FADING)
    assert "3 edits to Log" in line.text and line.of("Echo")["effects"] == []
    line = thread(scene, 'action:"resonance veil" target:Door value:"a guard"', (2, 10), (1, 6), NO_FADING)
    assert "illusion: a guard" in line.text and line.of("Door")["effects"] == ["resonance-veil"]


def test_cleaner_is_permanent_after_level_rounds(scene):
    give(scene, "Echo", "overwatch=20")
    begin_rounds(scene)
    assert thread(scene, "action:cleaner level:2", (3, 10), NO_FADING).of("Echo")["overwatch"] == 18
    assert "cleaner" in scene.end_round().of("Echo")["effects"]
    echo = scene.end_round().of("Echo")
    assert (echo["overwatch"], echo["effects"]) == (18, [])


@pytest.mark.parametrize(
    ("form", "key", "before", "during"),
    [("cleaner", "overwatch", 2, 0), ("tattletale", "overwatch", 20, 23), ("stitches", "matrix", 5, 2)],
)
def test_a_permanent_form_that_is_dropped_too_soon_is_taken_back(scene, form, key, before, during):
    scene(f'/combat add name:Pal template:"data sprite" stats:"{key}={before}"')
    begin_rounds(scene, Pal=1)
    assert thread(scene, f"action:{form} target:Pal", (3, 10), NO_FADING).of("Pal")[key] == during
    assert scene('@alice /act action:"drop spell"').of("Pal")[key] == before


def test_tattletale_brings_convergence(scene):
    give(scene, "Rook", "overwatch=38")
    line = thread(scene, "action:tattletale target:Rook", (2, 10), (5, 3 + 6), NO_FADING)
    assert (line.of("Rook")["matrix"], line.of("Rook")["overwatch"]) == (12 - 5, 0)


def test_static_veil(scene):
    give(scene, "Echo", "overwatch=5")
    thread(scene, 'action:"static veil"', (1, 10), NO_FADING)
    assert scene('/matrix action:"pass time" value:1h').of("Echo")["overwatch"] == 5


def test_resonance_channel_takes_off_only_distance(scene):
    give(scene, "Echo", "noise=1")
    spike = 'action:"resonance spike" target:Door range:"5 km"'
    thread(scene, spike, (0, 10 - 1 - 3), (0, 6), NO_FADING)
    thread(scene, 'action:"resonance channel"', (4, 10 - 1), NO_FADING)
    assert thread(scene, spike, (1, 10 - 1 - 2), (0, 6), NO_FADING).of("Door")["matrix"] == 1


def test_transcendent_grid(scene):
    give(scene, "Echo", "grid=public")
    assert "3 minutes" in thread(scene, 'action:"transcendent grid"', (3, 10 - 2), NO_FADING).text
    thread(scene, 'action:"resonance spike" target:Door', (0, 10), (0, 6), NO_FADING)
    assert scene('/matrix action:"pass time" value:5m').of("Echo")["effects"] == []


def test_a_form_of_the_sheets_own(scene):
    give(scene, "Echo", "complex-forms=Redundancy (L+1), Diffusion of Sleaze")
    echo = thread(scene, "action:redundancy level:3", (2, 10), (1, 8)).of("Echo")
    assert (echo["stun"], echo["effects"]) == (3, ["redundancy"])
    assert "does not know" in scene.refused("@alice /matrix action:diffusion target:Door value:firewall")


def test_first_aid_does_not_heal_fading(scene):
    thread(scene, "action:puppeteer target:Door", (0, 10), (0, 6), (0, 8))
    give(scene, "Rook", "first-aid=6")
    line = scene(f'{faces((5, 5))}\n/act as:Rook action:"first aid" target:Echo')
    assert line.of("Echo")["stun"] == 4 + 1


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("@alice /matrix action:cleaner level:13", "three times"),
        ("/matrix as:Rook action:cleaner", "no Resonance"),
        ("@alice /matrix action:diffusion target:Door", "value:firewall"),
        ("@alice /matrix action:infusion value:sleaze level:4", "Raise level"),
        ("@alice /matrix action:stitches target:Door", "heals a sprite"),
        ("@alice /matrix action:puppeteer target:Door value:zzz", "begin with its cost"),
        ('@alice /matrix action:"switch interface mode" value:cold', "no cold-sim"),
        ("@alice /matrix action:reconfigure value:attack,sleaze", "Infusion"),
        ("/combat set name:Door stats:master=Echo", "neither master nor slave"),
        ("/combat set name:Echo stats:programs=armor", "no programs"),
        ('/matrix as:Rook action:"format device" target:Echo', "living persona"),
    ],
)
def test_refusals(scene, command, reason):
    assert reason in scene.refused(command)


def test_an_infusion_with_no_level_is_strong_enough(scene):
    assert "Level 6" in thread(scene, 'action:infusion value:"data processing"', (1, 10), NO_FADING).text
    assert "sustaining" not in scene("/combat end").text.rpartition("The fight is over")[2]


def test_autocomplete_has_forms_first_and_only_for_a_technomancer(scene):
    assert {"Resonance Spike", "Compile Sprite"} <= set(scene.complete("matrix", "action", user="alice"))
    assert scene.complete("matrix", "action", "resonance", **{"as": "Rook"}) == []


def test_editor_gets_past_protection_but_not_a_data_bomb(scene):
    """A rating 2 bomb deals 2d6, soaked with Resonance 4 + Willpower 4."""
    give(scene, "Door", "files=Log/4,Paydata/0/2")
    assert "which of its files" in scene.refused("@alice /matrix action:editor target:Door value:Lgo")
    line = thread(scene, "action:editor target:Door value:log", (3, 10), (1, 6), NO_FADING)
    assert "2 edits to Log" in line.text
    line = thread(scene, "action:editor target:Door value:Pay", (3, 10), (1, 6), (1, 2), (3, 8), NO_FADING)
    assert line.of("Echo")["stun"] == 5 + 2 - 3 and "edits" not in line.text


def test_a_permanent_form_sets_as_time_passes(scene):
    give(scene, "Echo", "overwatch=20")
    begin_rounds(scene)
    thread(scene, "action:cleaner", (3, 10), NO_FADING)
    echo = scene('/matrix action:"pass time" value:1m').of("Echo")
    assert (echo["overwatch"], echo["effects"]) == (17, [])
