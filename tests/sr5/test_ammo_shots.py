"""The shots of special ammunition. Run & Gun pp. 115-118."""

import re

import pytest

from tests.support.shots import act, boxes, call, effects_on, end_turns, marks_attack, script, set_up

BULLS_EYE, THROUGH = "Bulls-Eye Double-Tap/Burst", "Through and Through … and Into"
MUCK, POP, SPOT = "Here's Muck in Your Eye!", "Shake, Rattle, and Pop!", "That Hit the Spot!"
BY_AMMO = {
    "APDS": {BULLS_EYE, THROUGH},
    "Assault Cannon": {"Extreme Intimidation!", "Up the Ante"},
    "AV": {SPOT, "Up the Ante"},
    "AV Assault Cannon": {"Up the Ante"},
    "Capsule": {"Down the Gullet"},
    "Explosive": {"Finger Popper", MUCK, POP},
    "EX-Explosive": {"More Muck, Better Duck!", "Shake, Rattle, and BOOM!", "Troll Finger Popper"},
    "Flare": {"Flash Blind", "Light 'em Up"},
    "Flechette": {"Nasty Finger Prick", "On Pins and Needles", "Shredded Flesh"},
    "Frangible": {MUCK},
    "Gauss Rifle": {THROUGH},
    "Gel": {"Bellringer", "Finger Popper", "Spinner"},
    "Gyrojet": {"Light 'em Up", "Ricochet Shot", "Spinner"},
    "Gyrojet Plus": {"Finger Popper", MUCK, POP},
    "Gyrojet Taser": {SPOT},
    "Gyrojet Tracker": {"Tag!"},
    "Hi-C": {"Ricochet Shot"},
    "Hollow Points": {"Finger Popper", MUCK},
    "Injection Dart": {"Hit 'em Where It Counts", "Warning Shot"},
    "Stick’n’Shock": {SPOT},
    "Taser Dart": {SPOT},
    "Tracer": {"Flame On!"},
    "Tracker": {"Tag!"},
    "Regular": set(),
}
AMMO_SHOTS = set().union(*BY_AMMO.values())
TOXIC = "toxin=narcoject"


def test_each_ammo_type_offers_its_own_shots(table):
    set_up(table, gun=TOXIC)
    for ammo, shots in BY_AMMO.items():
        table(f'/reload as:Ghost ammo:"{ammo}"')
        assert set(table.complete("calledshot", "shot", as_="Ghost", target="Mark")) & AMMO_SHOTS == shots, (
            ammo
        )


def test_rule_names_the_shots_of_each_ammo_type(table):
    for ammo, shots in BY_AMMO.items():
        text = table(f'/rule name:"{ammo}"').text
        named = re.search("Its called shots: (.*)", text)
        assert set(named[1].split(" · ") if named else ()) == shots, ammo


def test_autocomplete_follows_the_weapon_and_the_target(table):
    set_up(table)
    table('/combat add name:Van stats:"kind=vehicle"')

    def offered(typed, **options):
        return table.complete("calledshot", "shot", typed, as_="Ghost", **options)

    assert (offered("axle", target="Van"), offered("axle", target="Mark")) == (["Axle"], [])
    assert "Knee" in set(offered("knee", target="Mark")) - set(offered("knee", target="Van"))
    assert "Knock Down" in set(offered("knock", weapon="unarmed")) - set(offered("knock"))
    assert table.complete("calledshot", "effects", shot="hip") == ["Knockdown", "Slowed"]


@pytest.mark.parametrize(
    ("shot", "ammo", "modifier", "taken", "effects"),
    [
        ("Bellringer", "gel", -8, 4, "stunned"),
        ("Down the Gullet", "capsule", -8, 2, "narcoject"),
        ("Extreme Intimidation!", "assault-cannon", -4, 0, ""),
        ("Finger Popper", "explosive", -4, 2, ""),
        ("Flame On!", "tracer", -6, 1, "burning"),
        ("Flash Blind", "flare", -6, 2, "blinded dazzled"),
        ("Here’s Muck in Your Eye!", "frangible", -4, 0, "dirty-trick"),
        ("Hit ’em Where It Counts", "injection-dart", -6, 1, "narcoject"),
        ("Light ’em Up", "flare", -10, 1, "burning"),
        ("More Muck, Better Duck!", "ex-explosive", -4, 0, "dirty-trick"),
        ("Nasty Finger Prick", "flechette", -4, 2, ""),
        ("On Pins and Needles", "flechette", -4, 0, "rough-terrain"),
        ("Ricochet Shot", "hi-c", -6, 11, "prone shaken"),
        ("Shake, Rattle, and BOOM!", "ex-explosive", -4, 0, ""),
        ("Shake, Rattle, and Pop!", "explosive", -4, 0, ""),
        ("Shredded Flesh", "flechette", -4, 10, "prone bleedout"),
        ("Spinner", "gel", -4, 2, "spun"),
        ("Tag!", "tracker", -4, 0, "tagged"),
        ("Troll Finger Popper", "ex-explosive", -4, 3, ""),
        ("Warning Shot", "injection-dart", -6, 1, "cowed"),
    ],
)
def test_an_ammo_shot_has_its_modifier_limit_and_effects(table, shot, ammo, modifier, taken, effects):
    set_up(table, ammo, gun=TOXIC)
    line = call(table, shot, 3)
    assert line.roll("attack")["pool"] == 20 + modifier
    assert (sum(boxes(line)), effects_on(line)) == (taken, effects.split())


@pytest.mark.parametrize(
    ("shot", "ammo", "lost"),
    [("bellringer", "gel", 10), ("shake rattle and boom", "ex-explosive", 8), (POP, "explosive", 6)],
)
def test_initiative_is_lost_without_a_test_or_any_damage(table, shot, ammo, lost):
    set_up(table, ammo)
    line = call(table, shot, 1, 0, 9)
    assert (line.of("Mark")["score"], line.rolls_of("resist"), boxes(line)) == (9 - lost, [], (0, 0))


@pytest.mark.parametrize(("action", "times"), [("double tap", 2), ("burst", 3), ("full auto", 3)])
def test_bulls_eye_multiplies_the_weapons_own_ap(table, action, times):
    set_up(table, "apds", gun="ap=-2", mark="armor=20 defense-dice=5")
    line = call(table, "bulls-eye", 1, options=f"action:{action}")
    assert line.roll("attack")["pool"] == 16
    assert line.roll("soak")["pool"] == 12 + 20 - 2 * times - 4


def test_bulls_eye_needs_several_rounds(table):
    set_up(table, "apds")
    assert "double tap" in table.refused("/calledshot as:Ghost target:Mark shot:bulls-eye")


def test_fear_factor_is_composure_against_the_net_hits(table):
    set_up(table, "assault-cannon")
    steady = call(table, "extreme intimidation", 4, 1, 3)
    assert (steady.roll("resist")["pool"], steady.of("Mark")["score"]) == (7, 9)
    assert call(table, "extreme intimidation", 4, 1, 2).of("Mark")["score"] == -1


@pytest.mark.parametrize(
    ("shot", "ammo", "metres"),
    [
        ("finger popper", "explosive", 3),
        ("nasty finger prick", "flechette", 2),
        ("troll finger popper", "ex-explosive", 4),
    ],
)
def test_a_finger_shot_is_the_base_damage_against_body_alone(table, shot, ammo, metres):
    set_up(table, ammo, mark="armor=15")
    line = call(table, shot, 3, 0, 7)
    assert (line.roll("soak")["pool"], boxes(line), line.of("Mark")["weapon"]) == (12, (1, 0), None)
    assert f" {metres} m away" in line.text


@pytest.mark.parametrize(
    ("shot", "ammo", "dice"), [(MUCK, "explosive", -5), ("more muck", "ex-explosive", -6)]
)
def test_muck_is_a_stronger_dirty_trick(table, shot, ammo, dice):
    set_up(table, ammo)
    call(table, shot, 1)
    call(table, "dirty trick", 1)
    assert (marks_attack(table), marks_attack(table)) == ({"dirty trick": dice}, {})


def test_spinner_lasts_the_whole_next_phase(table):
    set_up(table, "gel")
    call(table, "spinner", 1)
    table("/combat next")
    assert marks_attack(table) == marks_attack(table) == {"spun": -4}
    end_turns(table)
    assert marks_attack(table) == {}


def test_flash_blind_spoils_a_phase_and_sight_for_ten_turns(table):
    set_up(table, "flare")
    call(table, "flash blind", 1)
    table("/combat next")
    assert marks_attack(table) == {"blinded": -8}
    end_turns(table, 9)
    assert marks_attack(table) == {}
    assert "by sight" in table.refused("/act as:Mark action:observe")
    assert effects_on(end_turns(table)) == []


def test_needles_halve_movement_until_they_are_crossed(table):
    set_up(table, "flechette")
    assert "barefoot" in call(table, "on pins and needles", 1).text
    table.refused("/act as:Mark action:move value:7")
    assert effects_on(act(table, "move", options="value:3")) == []


def test_bare_feet_resist_3p_with_body_alone(table):
    set_up(table, mark="armor=12")
    line = table(f"{script(1)}\n/effect add target:Mark name:barefoot")
    assert (line.roll("resist")["pool"], boxes(line), effects_on(line)) == (12, (2, 0), [])


def test_a_ricochet_shakes_whoever_fails_composure_2(table):
    set_up(table, "hi-c")
    steady = call(table, "ricochet", 1, 0, 9, 2)
    assert (steady.roll("resist")["pool"], effects_on(steady)) == (7, [])
    call(table, "ricochet", 1, 0, 9, 1)
    assert marks_attack(table) == {"shaken": -1}
    table("/effect remove target:Mark name:shaken")
    assert marks_attack(table) == {}


def test_a_warning_shot_cows_whoever_fails_composure_4(table):
    set_up(table, "injection-dart", gun=TOXIC)
    assert effects_on(call(table, "warning shot", 1, 0, 0, 4)) == []
    call(table, "warning shot", 1, 0, 0, 3)
    assert "Cowed" in table.refused("/attack as:Mark target:Ghost")
    table("/effect remove target:Mark name:cowed")
    assert marks_attack(table) == {}


def test_shredded_flesh_must_draw_blood(table):
    set_up(table, "flechette")
    assert effects_on(call(table, "shredded flesh", 1, 0, 11)) == []


@pytest.mark.parametrize(("shot", "ammo"), [("down the gullet", "capsule"), ("hit em", "injection-dart")])
def test_a_toxin_shot_adds_two_power(table, shot, ammo):
    set_up(table, ammo, gun=TOXIC)
    call(table, shot, 1, 0, 9)
    assert boxes(end_turns(table, 1, 10)) == (0, 15 + 2 - 10)


def test_hit_em_where_it_counts_is_a_turn_faster(table):
    set_up(table, "injection-dart", gun="toxin=neuro-stun")
    call(table, "hit em", 1, 0, 9)
    assert boxes(end_turns(table, 1, 10)) == (0, 7)


class TestThatHitTheSpot:
    @pytest.fixture(autouse=True)
    def loaded(self, table):
        set_up(table, "av")

    @pytest.mark.parametrize(
        ("location", "modifier", "limit", "effects", "armed"),
        [
            ("eye", -10, 1, ["blinded"], True),
            ("ear", -10, 1, ["deafened"], True),
            ("arm", -6, 3, [], False),
            ("hand", -8, 1, [], False),
            ("leg", -6, 3, ["prone"], True),
            ("foot", -8, 1, ["prone"], True),
        ],
    )
    def test_it_uses_the_location_and_the_effect_is_free(
        self, table, location, modifier, limit, effects, armed
    ):
        line = call(table, SPOT, 1, options=f"location:{location}")
        assert (line.roll("attack")["pool"], boxes(line)) == (20 + modifier, (limit, 0))
        assert (effects_on(line), bool(line.of("Mark")["weapon"])) == (effects, armed)

    def test_net_hits_add_dv_and_agility_2_keeps_the_feet(self, table):
        line = call(table, SPOT, 3, 0, 9, 2, options="location:leg")
        assert (boxes(line), line.roll("resist")["pool"], effects_on(line)) == ((2, 0), 3, [])

    @pytest.mark.parametrize("options", ["", "location:gut"])
    def test_it_needs_a_fitting_location(self, table, options):
        assert "hand" in table.refused(f"/calledshot as:Ghost target:Mark shot:that hit {options}").lower()


def test_up_the_ante_doubles_a_locations_limit(table):
    set_up(table, "av", gun="damage=14P")
    table('/combat add name:Van stats:"kind=vehicle body=12"')
    line = call(table, "up the ante", 2, options="location:thigh")
    assert (line.roll("attack")["pool"], boxes(line), effects_on(line)) == (14, (6, 0), ["slowed"])
    line = call(table, "up the ante", 1, options="location:axle", target="Van")
    assert (boxes(line, "Van"), effects_on(line, "Van")) == ((12, 0), ["broken-axle"])


class TestThroughAndThrough:
    @pytest.fixture(autouse=True)
    def hostage(self, table):
        set_up(table, "apds")
        table('/combat add name:Hostage stats:"body=3 armor=4"')

    def test_the_front_takes_one_box_and_the_rear_one_dv_less(self, table):
        line = call(table, "through", 3, 0, 0, 1, 0, target="Hostage,Mark")
        assert line.roll("attack")["pool"] == 20 - (4 + 2)
        assert (boxes(line, "Hostage"), boxes(line)) == ((1, 0), (8 + 2 - 1, 0))
        assert line.of("Ghost")["rounds"] == 49

    def test_missing_the_front_loses_no_dv(self, table):
        line = call(table, "through", 3, 4, 1, 0, target="Hostage,Mark")
        assert (boxes(line, "Hostage"), boxes(line)) == ((0, 0), (10, 0))

    def test_the_rear_waits_for_a_player_in_front(self, table):
        table("/combat set name:Hostage player:@bob")
        assert boxes(call(table, "through", 3, 1, target="Hostage,Mark")) == (0, 0)
        assert boxes(table(f"{script(0)}\n@bob press Defend")) == (9, 0)

    @pytest.mark.parametrize("targets", ["Mark", "Mark,Mark"])
    def test_it_needs_two_targets(self, table, targets):
        assert "Front,Rear" in table.refused(f"/calledshot as:Ghost target:{targets} shot:through")


@pytest.mark.parametrize(("weapon", "shot"), [("Defiance EX Shocker", SPOT), ("Panther XXL", "Up the Ante")])
def test_a_taser_or_cannon_comes_loaded_for_its_shots(table, weapon, shot):
    set_up(table)
    table(f'/weapon add as:Ghost name:"{weapon}"')
    assert shot in table.complete("calledshot", "shot", as_="Ghost", target="Mark")
