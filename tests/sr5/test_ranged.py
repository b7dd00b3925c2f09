"""Firing actions, recoil, ranges, the environment and ammunition."""

import pytest

GUN = "class=assault-rifle damage=10P ap=-2 accuracy=9 modes=SS/SA/BF/FA ammo=100(c)"


@pytest.fixture
def range_day(table):
    """Twelve dice and recoil compensation 4, against 12 defense dice, Body 10 and no armor."""
    table(f"""
        /combat start
        /combat add name:Shooter stats:"A6 S9 W5 firearms=6 heavy-weapons=6 archery=6 throwing=6"
        /weapon add name:Gun stats:"{GUN}"
        /combat add name:Mark stats:"R6 I6 B10 physical-boxes=50 stun-boxes=50 physical-limit=20"
    """)
    return table


def shoot(table, options="", dice="6 | 2 | 2"):
    return table(f"dice {dice}\n/attack as:Shooter target:Mark {options}")


@pytest.mark.parametrize(
    ("action", "rounds", "defense", "dv"),
    [
        ("single shot", 1, 0, 0),
        ("semi-auto", 1, 0, 0),
        ("semi-auto burst", 3, -2, 0),
        ("double tap", 2, 0, 1),
        ("burst", 3, -2, 0),
        ("long burst", 6, -5, 0),
        ("aimed burst", 3, 0, 1),
        ("full auto", 6, -5, 0),
        ("complex full auto", 10, -9, 0),
        ("brain blaster", 6, 0, 2),
    ],
)
def test_firing_actions(range_day, action, rounds, defense, dv):
    line = shoot(range_day, f'action:"{action}"')
    assert line.of("Shooter")["rounds"] == 100 - rounds
    assert line.roll("attack")["pool"] == 12 - max(rounds - 4, 0)
    assert line.roll("defense")["pool"] == 12 + defense
    assert line.of("Mark")["physical"] == 10 + 1 + dv


def test_the_default_action_is_the_last_used_else_the_fewest_rounds(range_day):
    range_day('/weapon add name:"Ingram Smartgun X" as:Shooter')
    assert shoot(range_day).of("Shooter")["rounds"] == 32 - 3
    shoot(range_day, 'action:"full auto"')
    assert shoot(range_day, dice="2").of("Shooter")["rounds"] == 32 - 3 - 6 - 6


def test_an_action_that_the_gun_lacks_is_refused_unless_forced(range_day):
    range_day('/weapon add name:"Colt America L36" as:Shooter')
    assert "Semi-Auto" in range_day.refused("/attack as:Shooter target:Mark action:burst")
    assert "GM override" in shoot(range_day, "action:burst force:true").text


def test_recoil_builds_on_the_shooter_until_a_real_action(range_day):
    range_day(f'/weapon add name:Other as:Shooter stats:"{GUN} rc=1"')
    assert shoot(range_day, "weapon:Gun action:burst", "2").roll("attack")["pool"] == 12
    range_day("/combat next\n/combat next\n/combat next\n/act action:drop prone as:Shooter")
    line = shoot(range_day, 'weapon:Other action:"full auto"', "2")
    assert (line.of("Shooter")["recoil"], line.roll("attack")["pool"]) == (9, 12 - (9 - 5))
    assert range_day("press Steady").of("Shooter")["recoil"] == 0


def test_single_shot_builds_no_recoil(range_day):
    assert shoot(range_day, 'action:"single shot"').of("Shooter")["recoil"] == 0


def test_a_gun_in_the_off_hand_costs_two_dice(range_day):
    range_day(f'/weapon add name:Other as:Shooter with:off-hand stats:"{GUN}"')
    assert shoot(range_day, "weapon:Other").roll("attack")["pool"] == 10
    assert shoot(range_day, dice="2").roll("attack")["pool"] == 12


def test_a_mount_compensates_with_the_vehicles_body_and_fires_with_gunnery(range_day):
    range_day("""
        /combat set name:Shooter stats:"gunnery=4"
        /combat add name:Van stats:"kind=vehicle body=5 armor=10 driver=Shooter" weapons:"Ingram Valiant"
    """)
    attack = range_day('dice 2\n/attack as:Van target:Mark action:"complex full auto"').roll("attack")
    assert attack["modifiers"] == {"laser sight": 1, "recoil": -(10 - 5 - 3)}
    assert attack["pool"] == 4 + 6 + 1 - 2


def test_a_short_magazine_shrinks_the_defense_penalty_and_an_empty_one_is_refused(range_day):
    range_day('/weapon set name:Gun as:Shooter stats:"rounds=4"')
    line = shoot(range_day, 'action:"full auto"')
    assert (line.roll("defense")["pool"], line.of("Shooter")["rounds"]) == (12 - 3, 0)
    assert "/reload" in range_day.refused("/attack as:Shooter target:Mark")
    line = range_day("/reload as:Shooter")
    assert (line.of("Shooter")["rounds"], line.of("Shooter")["recoil"]) == (100, 0)


STRENGTH = 9
RANGES = {
    "class=taser": (5, 10, 15, 20),
    "class=holdout-pistol": (5, 15, 30, 50),
    "class=light-pistol": (5, 15, 30, 50),
    "class=heavy-pistol": (5, 20, 40, 60),
    "class=machine-pistol": (5, 15, 30, 50),
    "class=smg": (10, 40, 80, 150),
    "class=assault-rifle": (25, 150, 350, 550),
    "class=shotgun loaded=flechette": (15, 30, 45, 60),
    "class=shotgun": (10, 40, 80, 150),
    "class=sniper-rifle": (50, 350, 800, 1500),
    "class=lmg": (25, 200, 400, 800),
    "class=mmg": (40, 250, 750, 1200),
    "class=hmg": (40, 250, 750, 1200),
    "class=assault-cannon": (50, 300, 750, 1500),
    "class=grenade-launcher": (50, 100, 150, 500),
    "class=missile-launcher": (70, 150, 450, 1500),
    "class=bow": (STRENGTH, STRENGTH * 10, STRENGTH * 30, STRENGTH * 60),
    "class=light-crossbow": (6, 24, 60, 120),
    "class=medium-crossbow": (9, 36, 90, 150),
    "class=heavy-crossbow": (15, 45, 120, 180),
    "class=thrown-knife": (STRENGTH, STRENGTH * 2, STRENGTH * 3, STRENGTH * 5),
    "class=shuriken": (STRENGTH, STRENGTH * 2, STRENGTH * 5, STRENGTH * 7),
    "class=standard-grenade": (STRENGTH * 2, STRENGTH * 4, STRENGTH * 6, STRENGTH * 10),
    "class=aerodynamic-grenade": (STRENGTH * 2, STRENGTH * 4, STRENGTH * 8, STRENGTH * 15),
}


@pytest.mark.parametrize(("kind", "ends"), RANGES.items())
def test_range_rows(range_day, kind, ends):
    range_day(f'/weapon add name:Test as:Shooter stats:"{kind} damage=5P modes=SS"')
    metres = [each for end in ends for each in (end, end + 0.5)]
    pools = [shoot(range_day, f"range:{each}", "2").roll("attack")["pool"] for each in metres[:-1]]
    assert pools == [12, 11, 11, 9, 9, 6, 6]
    assert str(ends[-1]) in range_day.refused(f"/attack as:Shooter target:Mark range:{metres[-1]}")


@pytest.mark.parametrize(("kind", "minimum"), [("grenade-launcher", 5), ("missile-launcher", 20)])
def test_a_launchers_minimum(range_day, kind, minimum):
    range_day(f'/weapon add name:Test as:Shooter stats:"class={kind} damage=5P"')
    assert f"{minimum} m" in range_day.refused(f"/attack as:Shooter target:Mark range:{minimum - 1}")


def test_a_range_is_remembered_both_ways_and_for_the_targets_group(range_day):
    range_day('/combat add name:G count:2 stats:"agility=6 automatics=6" weapons:AK-97')
    range_day("dice 2\n/attack as:Shooter target:G1 range:200")
    assert range_day("dice 2\n/attack as:Shooter target:G2").roll("attack")["pool"] == 9
    assert range_day("dice 2\n/attack as:G2 target:Shooter").roll("attack")["pool"] == 9
    assert shoot(range_day).roll("attack")["pool"] == 12
    range_day("/combat scene range:medium")
    assert range_day("dice 2\n/attack as:G1 target:Shooter").roll("attack")["pool"] == 11


@pytest.mark.parametrize(
    ("scene", "stats", "options", "penalty"),
    [
        ("light:dim", "", "", -3),
        ("light:dim wind:light", "", "range:medium", -3),
        ("light:partial wind:light visibility:light", "", "range:medium", -3),
        ("light:dim visibility:moderate", "", "", -6),
        ("light:dark", "", "range:extreme", -10),
        ("light:dim glare:moderate", "", "", -3),
        ("light:dim", "vision=low-light", "", 0),
        ("light:dark", "vision=low-light", "", -6),
        ("light:dark visibility:moderate", "vision=thermographic", "", -3),
        ("light:dark", "vision=ultrasound", "range:20", 0),
        ("light:dark", "vision=ultrasound", "range:51", -6),
        ("glare:blinding", "vision=flare-compensation", "", -1),
        ("light:full", "", 'with:"blind fire"', -6),
        ("light:dark", "", 'with:"blind fire"', -6),
    ],
)
def test_the_environment_never_adds_columns(range_day, scene, stats, options, penalty):
    range_day(f'/combat scene {scene}\n/combat set name:Shooter stats:"edge=3 {stats}"')
    assert shoot(range_day, options).roll("attack")["pool"] == 12 + penalty


@pytest.mark.parametrize(("link", "dice"), [("no", -1), ("worn", 1), ("implanted", 2)])
def test_a_smartlink_adds_dice_and_calms_the_wind(range_day, link, dice):
    range_day(f'/combat scene wind:light\n/combat set name:Shooter stats:"smartlink={link}"')
    range_day('/weapon add name:"Ares Alpha" as:Shooter')
    attack = shoot(range_day).roll("attack")
    assert (attack["pool"], attack["limit"]) == (12 + dice, 7)


def test_take_aim_up_to_half_willpower_and_lost_to_any_other_action(range_day):
    range_day(
        "/act as:Shooter action:aim\n/act as:Shooter action:aim\n/act as:Shooter action:aim value:accuracy"
    )
    assert "Willpower" in range_day.refused("/act as:Shooter action:aim")
    attack = shoot(range_day).roll("attack")
    assert (attack["pool"], attack["limit"]) == (14, 10)
    range_day("/act as:Shooter action:aim\n/act as:Shooter action:speak")
    assert shoot(range_day).roll("attack")["pool"] == 12


def test_magnification_uses_up_one_aim_to_improve_the_range(range_day):
    range_day('/combat set name:Shooter stats:"vision=magnification"\n/act as:Shooter action:aim')
    assert shoot(range_day, "range:long").roll("attack")["pool"] == 11


@pytest.mark.parametrize(
    ("setup", "options", "pool"),
    [
        ("/act as:Mark action:take cover", "", 14),
        ("/act as:Mark action:take good cover", "", 16),
        ("/act as:Mark action:drop prone", "range:5", 10),
        ("/act as:Mark action:drop prone", "range:12", 12),
        ("/act as:Mark action:drop prone", "range:20", 16),
        ("/act as:Mark action:run", "", 14),
        ("/act as:Mark action:sprint", "", 16),
        ('/combat set name:Mark stats:"unaware cover=good"', "", 4),
        ('/combat set name:Mark stats:"in-vehicle"', "", 15),
        ('/combat set name:Mark stats:"physical=3 stun=6 defense-dice=1"', "", 10),
        ("dice 6 | 6 6\n/attack as:Shooter target:Mark", "", 11),
        ("/combat status", 'with:"target in melee" defense-modifier:1', 10),
    ],
)
def test_defense_modifiers(range_day, setup, options, pool):
    range_day(setup)
    assert shoot(range_day, options).roll("defense")["pool"] == pool


def test_an_unaware_target_in_the_open_makes_no_defense_roll(range_day):
    range_day('/combat set name:Mark stats:"unaware=yes"')
    assert [roll["kind"] for roll in shoot(range_day, dice="6 | 2").rolls] == ["attack", "soak"]


def test_a_tie_grazes_unless_it_goes_through_cover(range_day):
    assert shoot(range_day, dice="6 | 6").of("Mark")["physical"] == 0
    range_day("/act as:Mark action:take cover")
    assert shoot(range_day, dice="6 | 6 | 2").of("Mark")["physical"] == 10 - 1


@pytest.mark.parametrize(
    ("ammo", "dv", "ap", "track"),
    [
        ("regular", 0, -2, "physical"),
        ("assault cannon", 0, -2, "physical"),
        ("taser dart", 0, -2, "physical"),
        ("apds", 0, -6, "physical"),
        ("av", 0, -3, "physical"),
        ("av assault cannon", 0, -3, "physical"),
        ("capsule", -4, 2, "stun"),
        ("explosive", 1, -3, "physical"),
        ("ex-explosive", 2, -3, "physical"),
        ("flare", -2, 0, "physical"),
        ("flechette", 2, 3, "physical"),
        ("frangible", -1, 2, "physical"),
        ("gauss rifle", 0, -2, "physical"),
        ("gel", 0, -1, "stun"),
        ("hollow points", 1, 0, "physical"),
        ("stick’n’shock", -2, -5, "stun"),
        ("tracer", 0, -2, "physical"),
        ("tracker", -2, -4, "physical"),
        ("gyrojet", 0, -2, "physical"),
        ("gyrojet taser", -2, -5, "stun"),
        ("gyrojet plus", 1, -3, "physical"),
        ("gyrojet tracker", -2, -4, "physical"),
        ("hi-c", 0, -2, "physical"),
    ],
)
def test_ammunition(range_day, ammo, dv, ap, track):
    range_day('/combat set name:Mark stats:"armor=8"')
    range_day(f'/weapon set name:Gun as:Shooter stats:"loaded={ammo}"')
    line = shoot(range_day)
    assert (line.roll("soak")["pool"], line.of("Mark")[track]) == (10 + 8 + ap, 10 + dv + 1)


def test_tracers_help_a_burst(range_day):
    range_day("/reload as:Shooter ammo:tracer")
    attack = shoot(range_day, "action:burst range:long").roll("attack")
    assert (attack["pool"], attack["limit"]) == (11, 10)


def test_explosive_rounds_destroy_the_gun_on_a_critical_glitch(range_day):
    range_day("/reload as:Shooter ammo:explosive")
    line = shoot(range_day, dice="1 1 1 1 1 1 1 | 5 5")
    assert (line.of("Shooter")["physical"], line.of("Mark")["physical"]) == (11 - 2, 0)
    assert "destroyed" in range_day.refused("/attack as:Shooter target:Mark weapon:Gun")


@pytest.mark.parametrize(
    ("name", "limit", "dv", "ap", "capacity"),
    [
        ("Defiance EX Shocker", 4, 9, -5, 4),
        ("Streetline Special", 4, 6, 0, 6),
        ("Colt America L36", 7, 7, 0, 11),
        ("Ares Predator V", 7, 8, -1, 15),
        ("Ruger Super Warhawk", 5, 9, -2, 6),
        ("Steyr TMP", 5, 7, 0, 30),
        ("Ingram Smartgun X", 6, 8, 0, 32),
        ("AK-97", 5, 10, -2, 38),
        ("Ares Alpha", 7, 11, -2, 42),
        ("Enfield AS-7", 5, 13, -1, 10),
        ("PJSS Model 55", 6, 11, -1, 2),
        ("Ares Desert Strike", 7, 13, -4, 14),
        ("Ingram Valiant", 6, 9, -2, 50),
        ("Stoner-Ares M202", 5, 10, -3, 50),
        ("Panther XXL", 7, 17, -6, 15),
        ("Bow", 6, 9 + 2, -3, 1),
        ("Light crossbow", 7, 5, -1, 4),
        ("Medium crossbow", 6, 7, -2, 4),
        ("Heavy crossbow", 5, 10, -3, 4),
        ("Throwing knife", 8, 9 + 1, -1, None),
        ("Shuriken", 8, 9 + 1, -1, None),
        ("Unarmed", 8, 9, 0, None),
        ("Combat knife", 6, 9 + 2, -3, None),
        ("Sword", 6, 9 + 3, -2, None),
        ("Katana", 7, 9 + 3, -3, None),
        ("Combat axe", 4, 9 + 5, -4, None),
        ("Club", 4, 9 + 3, 0, None),
        ("Stun baton", 4, 9, -5, None),
        ("Monofilament whip", 5, 12, -8, None),
    ],
)
def test_the_catalogue(range_day, name, limit, dv, ap, capacity):
    range_day('/combat set name:Mark stats:"armor=10"')
    assert range_day(f'/weapon add as:Shooter name:"{name}"').of("Shooter")["rounds"] == capacity
    line = shoot(range_day)
    mark = line.of("Mark")
    assert (line.roll("attack")["limit"], line.roll("soak")["pool"]) == (limit, 20 + ap)
    assert mark["physical"] + mark["stun"] == dv + 1


@pytest.mark.parametrize("action", ["double tap", "aimed burst", "brain blaster"])
def test_rounds_shared_among_targets_add_no_dv(range_day, action):
    range_day('/combat add name:Other stats:"B10"')
    line = range_day(f"dice 6 | 6 | 2 | 2 | 2 | 2\n/attack as:Shooter target:Mark,Other action:{action}")
    assert [line.of(name)["physical"] for name in ("Mark", "Other")] == [10 + 1] * 2
    assert "adds no DV" in line.text


def test_the_card_says_what_readying_and_switching_mode_cost(range_day):
    shoot(range_day, "action:semi-auto")
    range_day("/weapon add as:Shooter name:katana")
    text = shoot(range_day, "weapon:Gun action:burst").text
    assert "readies the Gun (a Simple Action)" in text and "switches to BF (a Simple Action)" in text
    range_day(
        "/weapon set as:Shooter name:Gun stats:smartgun=yes\n/combat set name:Shooter stats:smartlink=1"
    )
    assert "switches to FA (a Free Action)" in shoot(range_day, "action:full auto").text


@pytest.fixture
def duel(table):
    table("""
        /combat start
        /combat add name:Ann stats:"pistols=5" weapons:Predator player:@ann
        /combat add name:Wall stats:"body=20 armor=40"
    """)
    return table


def test_a_remembered_double_tap_gives_way_to_the_last_bullet(duel):
    duel('@ann /attack target:Wall action:"double tap"\n/weapon set as:Ann name:Predator stats:rounds=1')
    assert "Semi-Auto" in duel("@ann /attack target:Wall").text
    assert duel.combatant("Ann").in_hand.rounds == 0


@pytest.mark.parametrize(("rounds", "action"), [(0, "semi-auto"), (1, "double tap")])
def test_an_attack_that_lacks_bullets_offers_reload(duel, rounds, action):
    duel(f"/weapon set as:Ann name:Predator stats:rounds={rounds}")
    assert not duel.attempt(f'@ann /attack target:Wall action:"{action}"').ok
    duel("@ann press Reload")
    assert duel.combatant("Ann").in_hand.rounds == 15
