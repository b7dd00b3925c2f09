"""Random commands for a Shadowrun 5 fight, drawn from every table of the rules."""

from bot.rules.sr5.characters.ability_stats import TECHNIQUES
from bot.rules.sr5.rows.actions import ACTS, ATTACKS, DEFENSES, EDGE_USES, SPELLS, SWITCHES
from bot.rules.sr5.rows.adept_powers import ADEPT_POWERS
from bot.rules.sr5.rows.drugs import DRUGS
from bot.rules.sr5.rows.effects import EFFECTS
from bot.rules.sr5.rows.gear import AMMO, RELOADS, WARHEADS
from bot.rules.sr5.rows.shots import SHOTS

TRAINED = ",".join(dict.fromkeys(name for _, name in TECHNIQUES))
TOUGH = "B9 A7 R6 S6 W6 I5 edge=6 initiative-dice=3 firearms=9 close-combat=9 athletics=6 throwing=8 armor=12"
SETUP = f"""
    /combat start
    /combat add name:Ana stats:"{TOUGH} techniques={TRAINED}" weapons:"frag,AK-97,katana" player:@alice
    /combat add name:Bo stats:"{TOUGH} M6 sorcery=6 first-aid=6" weapons:"chain,bow,Enfield" player:@bob
    /combat add name:Cy stats:"{TOUGH} techniques={TRAINED}" weapons:"stun baton,Predator,flash-bang,unarmed"
    /weapon add as:Cy name:"ArmTech MGL-12" stats:warhead=cs-gas-grenade
    /act as:Cy action:ready value:"stun baton" force:true
    /combat add name:G count:2 grunt:true stats:"{TOUGH}" weapons:"Ares Alpha"
    /combat add name:Van stats:"kind=vehicle body=12 armor=6 driver=Cy" weapons:Valiant
    /combat next
"""
ADEPT = ",".join(
    row.id + {"": "", "skill": "/unarmed", "physical attribute": "/agility"}[row.of] for row in ADEPT_POWERS
)
TOUCHING = "spell-force:4 touch-attack:true"
FOCI = "power 2, sustaining health 4, weapon chain 2, qi improved-reflexes 4"
NAMES = ("Ana", "Bo", "Cy", "G1", "G2", "Van")
CHANGES = ("edge=6 edge-left=6", "score=25", "unaware=1", "cover=good")
WEAPONS = ("frag", "AK-97", "katana", "whip", "bow", "Enfield", "baton", "Predator", "flash-bang", "unarmed")


def random_line(random, table):
    def one_of(rows):
        return random.choice(list(rows)).id

    def maybe(option, chance=0.25):
        return option if random.random() < chance else ""

    who, other, third = random.sample(NAMES, 3)
    common = (
        f"as:{who} {maybe('edge:true', 0.1)} {maybe('force:true', 0.15)} "
        f"{maybe(f'with:{one_of(SWITCHES)}', 0.2)}"
    )
    targets = random.choice([other] * 6 + [f"{other},{third}", "G"])
    aimed = (
        f"target:{targets} {maybe(f'weapon:{random.choice(WEAPONS)}')} "
        f"{maybe(f'range:{random.randint(1, 40)}')} {common}"
    )
    location = maybe(f"location:{one_of(row for row in SHOTS if row.is_location)}", 0.1)
    labels = table.session.buttons.labels(table.gm)[:14]
    buttons = [each for each in labels if each not in ("Undo", "End the fight")] or ["Defend"]
    menu = next(iter(table.session.buttons.menus(table.gm, None)), None)
    weighted = [
        (6, f"/attack {aimed}"),
        (12, f"/attack action:{one_of(ATTACKS)} {aimed}"),
        (
            3,
            f"/attack action:{random.choice(['clinch', 'subduing', 'throw-person', 'touch'])} "
            f"as:{who} target:{other}",
        ),
        (2, f"/attack as:G target:{other},{third}"),
        (
            3,
            f"/attack as:Ana weapon:frag target:{other}@0,{third}@3 "
            f"with:{random.choice(['timer', 'motion', 'manual', 'wireless'])}",
        ),
        (12, f"/calledshot shot:{one_of(SHOTS)} {location} {aimed}"),
        (3, f"/suppress targets:{other},{third} kind:{random.choice(['standard', 'enhanced'])} {common}"),
        (16, f"/act action:{one_of(ACTS)} {maybe(f'target:{other}', 0.6)} {maybe('value:3', 0.15)} {common}"),
        (4, f"/cast as:Bo spell:{one_of(SPELLS)} spell-force:4 target:{other}"),
        (2, f"/cast as:Bo spell:{one_of(SPELLS)} spell-force:4 target:{targets}"),
        (1, f"/cast as:Bo spell:knockout,{one_of(SPELLS)} {TOUCHING} target:{other},{third}"),
        (1, f'/combat set name:Bo stats:"foci={FOCI}"'),
        (0.5, f"/combat scene background:{random.choice([0, 0, 2, 4])}"),
        (5, f"/reload as:{who} {maybe(f'ammo:{one_of(AMMO)}', 0.8)} {maybe(f'method:{one_of(RELOADS)}')}"),
        (5, f"/edge use:{one_of(EDGE_USES)} as:{who} {maybe(f'target:{other}')}"),
        (2, f"/defend as:{who} order:{random.choice(['ask', one_of(DEFENSES)])}"),
        (3, f"/effect add target:{who} name:{random.choice(list(EFFECTS)).name} {maybe('duration:2')}"),
        (
            1,
            f"/damage target:{who} amount:{random.choice(['3P', '4S(e)', '5P(acid)', '4P(fire)'])} soak:true",
        ),
        (5, f"/heal target:{who},{other} amount:all"),
        (
            1,
            f'/combat set name:{who} stats:"{random.choice(CHANGES)}"',
        ),
        (2, f"/effect add target:{who} name:{one_of(DRUGS)}"),
        (1, f"/combat set name:{who} stats:pending={one_of(DRUGS)}/1/2"),
        (1, f'/combat set name:{who} stats:"magic=6 powers={ADEPT}"'),
        (2, f"/reload as:Cy weapon:MGL ammo:{one_of(row for row in WARHEADS if row.makes_cloud)} force:true"),
        (2, f"/attack as:Cy weapon:MGL target:{other}@0,{third}@3 range:20 force:true"),
        (10, "/combat next"),
        (1, "/combat delay"),
        (0.3, "/combat surprise"),
        (0.5, f"/combat remove name:{who}"),
        (2, f'/combat add name:{who} stats:"{TOUGH}" weapons:AK-97'),
        (
            0.3,
            f"/combat settings name:{random.choice(['auto-end', 'ammo', 'actions'])} "
            f"value:{random.choice(['on', 'off'])}",
        ),
        (24, f"press {random.choice(buttons)}"),
        (2, f"form modifier:{random.randint(-3, 3)} {maybe('cover:good')} {maybe('range:30')}"),
        (2, f"choose {random.choice(menu.options).label}" if menu else "/combat status"),
    ]
    return random.choices([text for _, text in weighted], [weight for weight, _ in weighted])[0]
