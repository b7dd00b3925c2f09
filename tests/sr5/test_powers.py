"""Each critter power: a later roll that it changes, and its end."""

import pytest

from tests.sr5.test_spirits import hits

SETUP = """
    /combat start
    /combat add name:Gus stats:"body=4 strength=5 agility=4 pistols=4 unarmed=4 perception=6 armor=12"
    /weapon add as:Gus name:"Ares Predator V"
    /combat add name:Pal stats:"body=20 agility=4 pistols=4" weapons:"Ares Predator V"
"""


@pytest.fixture
def against(table):
    def start(template, stats=""):
        force = "spirit-force:4" if "spirit" in template else ""
        table(f'{SETUP}\n/combat add name:It template:"{template}" {force} stats:"score=40 {stats}"')
        table("/combat set name:Gus,Pal stats:score=5\n/combat next")
        return table

    return start


def size(line, kind, by=None):
    return len(line.roll(kind, by)["faces"])


def shot_dice(table):
    return size(table("/combat set name:Gus stats:recoil=0\n/attack as:Gus target:Pal"), "attack")


def win(power, net, pool=8, target="Gus"):
    return f"dice {hits(net, pool)} | {hits(0, 6)}\n/act as:It action:{power} target:{target}"


def test_worked_example_5_engulf(against):
    table = against("water spirit")
    line = table(
        f"dice {hits(2, 9)} | {hits(0, 6)} | 6 6 5 5 4 4 3 3 2 2 2 1\n/attack as:It target:Gus weapon:engulf"
    )
    assert (size(line, "soak"), line.of("Gus")["stun"]) == (12, 6)
    assert "Engulfed" in table.refused("/act as:Gus action:run")
    tie = table("dice 6 5 5 4 3 2 1 | 6 5 5 4 3 3 2 1\n/act as:Gus action:escape")
    assert [len(each["faces"]) for each in tie.rolls] == [7, 8] and "engulfed" in tie.of("Gus")["effects"]
    table("/combat next\n/combat next")
    assert table(f"dice {hits(6, 12)}\n/combat next").of("Gus")["stun"] == 6 + (8 - 6)
    free = table(f"dice {hits(1, 7)} | {hits(0, 8)}\n/act as:Gus action:escape")
    assert "engulfed" not in free.of("Gus")["effects"] and not free.of("It")["effects"]


@pytest.mark.parametrize(
    ("spirit", "pool", "soak", "effect"), [("air", 11, 4 + 3, "engulfed"), ("fire", 10, 12, "burning")]
)
def test_air_chokes_and_fire_burns(against, spirit, pool, soak, effect):
    line = against(f"{spirit} spirit")(
        f"dice {hits(1, pool)} | {hits(0, 6)} | {hits(5, soak)}\n/attack as:It target:Gus weapon:engulf"
    )
    assert size(line, "soak") == soak and effect in line.of("Gus")["effects"]


def test_confusion_costs_dice_until_the_spirit_falls(against):
    table = against("air spirit")
    table(win("confusion", 3))
    assert shot_dice(table) == 8 - 3
    table("/damage target:It amount:20P")
    assert shot_dice(table) == 8


def test_fear_bars_attacks_until_they_dare_to_come_back(against):
    table = against("beast spirit")
    table(win("fear", 1))
    assert "Terrified" in table.refused("/attack as:Gus target:It")
    table("/combat set name:It stats:score=1\n/combat next\n/combat next")
    assert "terrified" in table(f"dice {hits(0, 6)}\n/combat next").of("Gus")["effects"]
    table("/combat set name:Gus stats:willpower=40")
    assert "terrified" not in table.end_round().of("Gus")["effects"]


def test_influence_lasts_until_its_source_is_gone(against):
    table = against("man spirit")
    assert "go home" in table(win("influence", 1) + ' value:"go home"').text
    assert "influenced" not in table("/combat remove name:It").of("Gus")["effects"]


def test_concealment_lowers_perception_until_seen(against):
    table = against("air spirit", "services=2")
    assert table("/act as:It action:concealment target:Pal").of("It")["services"] == 1
    assert size(table(f"dice {hits(0, 5)}\n/act as:Gus action:observe target:Pal"), "test") == 9 - 4
    table(f"dice {hits(1, 5)}\n/act as:Gus action:observe target:Pal")
    assert size(table("/act as:Gus action:observe target:Pal"), "test") == 9
    table("/act as:It action:concealment target:Pal")
    assert "concealed" not in table("/attack as:Pal target:Gus").of("Pal")["effects"]


@pytest.mark.parametrize(("net", "glitch"), [(3, "glitch"), (4, "critical")])
def test_accident_makes_one_action_glitch(against, net, glitch):
    table = against("air spirit")
    table(win("accident", net))
    look = f"dice {hits(2, 9)}\n/act as:Gus action:observe"
    assert table(look).roll("test")["glitch"] == glitch
    assert not table(look).roll("test")["glitch"]


def test_guard_cancels_a_glitch_for_each_service(against):
    table = against("earth spirit", "services=2")
    table("/act as:It action:guard target:Gus")
    look = "dice 1 1 1 1 1 1 1 1 5\n/act as:Gus action:observe"
    assert not table(look).roll("test")["glitch"]
    assert table(look).roll("test")["glitch"]


def test_movement_changes_the_rate_while_it_is_sustained(against):
    table = against("air spirit")
    table('/act as:It action:movement target:Gus value:"slower 2"')
    assert table.combatant("Gus").walk_rate == 8 // 2
    table("/act as:It action:movement target:Gus value:faster")
    assert table.combatant("Gus").walk_rate == 8 * 4
    table("/act as:It action:materialize")
    assert table.combatant("Gus").walk_rate == 8


def test_binding_holds_until_strength_and_body_win(against):
    table = against("earth spirit")
    table("/act as:It action:binding target:Gus")
    assert "Stuck Fast" in table.refused("/act as:Gus action:run")
    table(f'dice {hits(2, 9)} | {hits(1, 8)}\n/act as:Gus action:"break free"\n/act as:Gus action:run')


def test_an_aura_adds_to_its_blows_and_burns_whoever_strikes_it(against):
    table = against("fire spirit")
    punch = table(f"dice {hits(1, 10)} | {hits(0, 6)} | {hits(0, 20)}\n/attack as:It target:Pal")
    assert punch.of("Pal")["stun"] == 2 + 4 + 1
    back = table(
        f"dice {hits(1, 8)} | {hits(0, 12)} | {hits(3, 12)}\n/attack as:Gus target:It weapon:unarmed"
    )
    assert size(back, "soak", "Gus") == 4 + 12 - 4 and back.of("Gus")["physical"] == 8 - 3


def test_an_allergy_passes_immunity_and_costs_4_dice_for_the_round(against):
    table = against("water spirit")
    assert table("/damage target:It amount:5P soak:true").of("It")["physical"] == 0
    assert table(f"dice {hits(3, 4)}\n/damage target:It amount:5P(fire) soak:true").of("It")["physical"] == 2
    assert size(table("/attack as:It target:Pal"), "attack") == 4 + 5 - 4
    assert "allergic-reaction" not in table.end_round().of("It")["effects"]


@pytest.mark.parametrize(("critter", "pool", "boxes"), [("hell hound", 7, 7 + 1), ("dog", 8, 0)])
def test_only_a_magical_bite_passes_immunity(against, critter, pool, boxes):
    table = against(critter)
    table('/combat add name:Air template:"air spirit" spirit-force:4')
    line = table(f"dice {hits(1, pool)} | {hits(0, 12)} | 2 2\n/attack as:It target:Air weapon:bite")
    assert line.of("Air")["physical"] == boxes


def test_a_hell_hound_is_immune_to_fire_and_a_devil_rat_to_toxins(against):
    table = against("hell hound")
    assert not table("/damage target:It amount:9P(fire) soak:true").rolls_of("soak")
    table('/combat add name:Rat template:"devil rat"')
    assert "immune" in table("/effect add target:Rat name:narcoject").text


def test_noxious_breath_doses_two_with_one_roll(against):
    table = against("air spirit", "optional-powers=noxious-breath")
    assert "beyond" in table.refused('/attack as:It target:Gus weapon:"noxious breath" range:3')
    table(f"dice {hits(2, 11)} | {hits(0, 6)} | {hits(0, 6)}")
    line = table("/attack as:It target:Gus,Pal weapon:noxious range:2")
    assert size(line, "attack") == 4 + 7 and not line.rolls_of("soak")
    assert [each.power for name in ("Gus", "Pal") for each in table.combatant(name).effects] == [4, 4]
    assert "noxious-breath" not in table.end_round().of("Gus")["effects"]


def test_venom_follows_a_wound_a_round_later(against):
    table = against("wolf", "magic=9 powers=venom")
    table(f"dice {hits(1, 10)} | {hits(0, 6)} | {hits(7, 15)}\n/attack as:It target:Gus")
    assert "venom" in table.end_round().of("Gus")["effects"]
    line = table.end_round()
    assert line.of("Gus")["physical"] == 9 - line.roll("resist", "Gus")["hits"]


def test_regeneration_heals_even_the_dead_but_not_what_magic_did(against):
    table = against("vampire")
    assert table("/damage target:It amount:15P").of("It")["status"] == "dead"
    line = table.end_round()
    assert line.of("It")["physical"] == 15 - 4 - line.roll("resist", "It")["hits"]
    table('/heal target:It amount:all\n/combat add name:Hound template:"hell hound"')
    burnt = table(f"dice {hits(1, 7)} | {hits(0, 9)} | {hits(4, 4)}\n/attack as:Hound target:It weapon:bite")
    assert burnt.of("It")["physical"] == table.end_round().of("It")["physical"] == 4


def test_a_howl_slows_or_paralyzes_and_wears_off_a_point_a_minute(against):
    table = against("barghest")
    line = table(f"dice {hits(3, 10)} | {hits(1, 6)} | {hits(0, 6)}\n/act as:It action:howl")
    assert "paralyzed" in line.of("Pal")["effects"] and shot_dice(table) == 8 - 2
    table("/combat remove name:It,Pal\n/combat set name:Gus stats:initiative-bonus=-1")
    for agility in (2, 3, 4):
        for _ in range(7 if agility == 2 else 20):
            table.end_round()
        assert table.combatant("Gus").rating("agility") == agility


def test_a_power_is_refused_to_whoever_lacks_it_and_the_gms_are_listed(against):
    table = against("basilisk")
    assert "lacks the power" in table.refused("/act as:It action:fear target:Gus")
    assert "the GM's: Petrification" in table("/combat status name:It").text


def test_autocomplete_offers_only_the_powers_that_they_have(against):
    table = against("hell hound")
    acts = table.complete("act", "action", "fe", **{"as": "It"})
    assert "Fear" in acts and "Fear" not in table.complete("act", "action", "fe", **{"as": "Gus"})
    assert "Elemental Attack" in table.complete("attack", "weapon", **{"as": "It"})


def test_a_background_count_costs_a_spirit_its_dice_once_on_every_action(against):
    table = against("beast spirit")
    table("/combat scene background:2")
    assert size(table("/attack as:It target:Pal"), "attack") == 4 + 5 - 2
    assert size(table("/act as:It action:fear target:Gus"), "test") == 4 + 4 - 2


def test_advice_weighs_the_powers_that_attack(against):
    assert "Elemental Attack" in against("hell hound")("/advise as:It target:Gus range:3").text


@pytest.mark.parametrize(
    ("template", "stats", "weapon"),
    [
        ("fire spirit", "", "Elemental Attack"),
        ("water spirit", "", "Engulf"),
        ("hell hound", "", "Elemental Attack"),
        ("wolf", "", "Bite"),
        ("spirit of man", "", "Unarmed"),
    ],
)
def test_the_quick_attack_is_the_best_that_it_has(against, template, stats, weapon):
    table = against(template, f"side=red {stats}")
    table('/combat set name:Gus stats:"magic=3 plane=perceiving"')
    table("choose Gus")
    assert table.state.encounter.exchanges[-1].defended[0].weapon == weapon


def test_the_quick_attack_does_not_engulf_twice_and_follows_a_foe_onto_the_astral(against):
    table = against("water spirit", "side=red")
    table(f"dice {hits(1, 9)} | 2\n/attack as:It target:Pal weapon:engulf")
    table("/combat set name:Gus,Pal stats:score=0\n/combat next\nchoose Pal")
    assert table.state.encounter.exchanges[-1].defended[0].weapon == "Unarmed"
    table('/combat set name:Gus stats:"magic=3 plane=astral"\n/combat next\nchoose Gus')
    assert table.state.encounter.exchanges[-1].defended[0].weapon == "Astral Combat"


@pytest.mark.parametrize(
    ("line", "pool"),
    [
        ('/roll as:Gus dice:"perception # Pal"', 9 - 4),
        ('/roll as:Gus dice:"perception+intuition # where is pal?"', 9 - 4),
        ('/roll as:Gus dice:"perception # the door"', 9),
        ("/check test:perception who:Gus vs:Pal", 9 - 4),
        ("/check test:sneaking who:Pal vs:Gus", 9 - 4),
        ("/check test:sneaking who:Pal vs:Gus secret:true", 9 - 4),
        ("/check test:perception who:Gus vs:It", 9),
    ],
)
def test_concealment_counts_in_a_roll_or_a_check_against_its_subject(against, line, pool):
    table = against("air spirit")
    table("/act as:It action:concealment target:Pal")
    assert size(table(line), "test", "Gus") == pool


@pytest.mark.parametrize(("background", "is_hurt"), [(0, True), (2, False)])
def test_a_riposte_passes_immunity_only_while_its_focus_has_force(against, background, is_hurt):
    table = against("water spirit")
    table('/combat set name:Gus stats:"score=30 S1 magic=3 blades=6 techniques=riposte foci=weapon/Knife/2"')
    table(
        f"/weapon add as:Gus name:Knife\n/combat scene background:{background}\n/defend as:Gus order:riposte"
    )
    line = table("dice 2 | 5 | 2\n/attack as:It target:Gus")
    assert "Riposte" in line.text and bool(line.of("It")["physical"]) == is_hurt


def test_an_aura_burns_whoever_strikes_back(against):
    table = against("fire spirit")
    table(
        '/combat set name:Gus stats:"score=30 techniques=counterstrike"\n/defend as:Gus order:counterstrike'
    )
    assert "aura hits Gus" in table("dice 2 | 5\n/attack as:It target:Gus").text
