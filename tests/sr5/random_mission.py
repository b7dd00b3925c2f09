"""Random commands for a fight with a mage, a decker, a technomancer and a rigger, a host and a chase."""

from bot.rules.sr5.rows.actions import ACTS, SPELLS
from bot.rules.sr5.rows.drugs import DRUGS
from bot.rules.sr5.rows.effects import EFFECTS
from bot.rules.sr5.rows.ic import IC
from bot.rules.sr5.rows.matrix_actions import MATRIX_ACTIONS
from bot.rules.sr5.rows.resonance import FORMS, SPRITE_ACTIONS
from bot.rules.sr5.rows.shots import SHOTS

ABLE = "B8 A6 R5 W7 L6 I5 edge=6 firearms=6 close-combat=6 gunnery=6 pilot-ground-craft=6 armor=9"
HACKER = f"{ABLE} cracking=9 electronics=9"
JOINING = {
    "Dex": f'player:@alice stats:"{HACKER} deck=7654 agent=3 control-rig=1 programs=lockdown,biofeedback"',
    "Echo": f'player:@bob stats:"{HACKER} resonance=7 tasking=9 sprites=fault/4/4"',
    "Rig": f'player:@erin stats:"{ABLE} control-rig=2 console=3 targeting=3" weapons:Predator',
    "Wren": f'stats:"{ABLE} magic=7 sorcery=9 conjuring=9" weapons:frag',
    "Spy": f'stats:"{HACKER} deck=6543 spider initiative-dice=2" weapons:"AK-97,gas grenade"',
    "Vault": 'stats:"kind=host device-rating=4 ic=black,tar-baby,scramble,acid"',
    "Door": 'stats:"kind=device master=Vault"',
    "Van": "template:bulldog stats:driver=Rig weapons:AK-97",
    "Lynx": 'template:"steel lynx" stats:owner=Rig weapons:AK-97',
    "Car": "template:americar stats:driver=Spy",
}
ADDING = "\n".join(f"/combat add name:{name} {options}" for name, options in JOINING.items())
SETUP = f"""
    /combat start
    {ADDING}
    /combat set name:Dex stats:"aboard=Van interface=hot marks=Vault/1,Car/3,Lynx/3 host=Vault"
    /combat set name:Spy stats:marks=Van/3,Lynx/3,Rig/3,Dex/2
    /combat set name:Vault stats:alerted
    /matrix as:Echo action:call-sprite
    /summon as:Wren spirit:air spirit-force:3 name:Gale
    /chase start rules:sr5 range:short
    /chase add name:Van side:quarry
    /chase add name:Car,Lynx side:pursuer
    /combat next
"""
ON_A_MAP = """
    /chase end
    /map new size:16x10
    /map place name:Van at:B2
    /map place name:Car at:H2
    /map place name:Lynx,Echo,Wren,Gale,Door at:E7
"""
HACKERS, MACHINES = ("Dex", "Dex", "Echo", "Spy"), ("Van", "Lynx", "Car")
CONTROLS = ("jump-in", "jump-in", "jump-out", "take-the-wheel", "remote-control", "hand-to-pilot", "get-in")
MANEUVERS = ("catch up", "break away", "cut off", "ram", "stunt")
DEVICES = ("", "", "", "", "'s gun", "'s eyes", "'s control rig", "'s wired reflexes")
POWERS = ("materialize", "accident", "confusion", "concealment", "movement")
VALUES = {
    "control-device": ("take over", "stop", "eject magazine", "fire at Wren", "move 10"),
    "spoof-command": ("stop", "fire at Rig"),
    "switch-interface-mode": ("AR", "cold", "hot"),
    "reconfigure": ("agent", "attack,firewall", "fork"),
    "diffusion": ("data-processing", "firewall"),
    "infusion": ("data-processing", "sleaze"),
    "puppeteer": ("reboot-device", "invite-mark", "jack-out"),
    "compile-sprite": ("machine", "fault"),
}
CHANGES = (
    "interface=hot",
    "interface=ar",
    "matrix=0",
    "matrix=8",
    "overwatch=39",
    "host=Vault",
    "aboard=Car",
    "aboard=none",
    "wireless=off",
    "wireless=on",
    "edge=6 edge-left=6",
    "score=25",
)
LASTING = ("levitate", "armor", "invisibility", "confusion", "heal", "physical-barrier")
TIES = ("aboard=Car", "owner=Spy", "driver=Spy", "master=Vault", "host=Vault", "marks=Vault/2")


def line_about_the_unseen(random, table):
    pick, encounter = random.choice, table.state.encounter
    everyone = encounter.with_unseen().combatants.values()
    npcs = [each.name for each in everyone if not each.player]
    who, npc = pick([each.name for each in everyone]), pick(npcs or ["Wren"])
    lurker = pick([each.name for each in encounter.unseen.values()] or [npc])
    weighted = [
        (8, f'/combat set name:"{npc}" stats:unseen'),
        (5, f'/cast as:Wren spell:{pick(LASTING)} spell-force:3 target:"{pick([who, lurker])}" force:true'),
        (2, f'/combat set name:"{who}" stats:{pick(TIES)}'),
        (2, f'/act as:"{lurker}" action:{pick(list(ACTS)).id}'),
        (2, f'/move as:"{lurker}" to:{pick("BDFH")}{random.randint(1, 9)}'),
        (1, f'/damage target:"{lurker}" amount:30P'),
        (1, f'/combat remove name:"{lurker}"' if len(everyone) > 6 else "/combat status"),
        (1, "/act as:Wren action:drop-spell value:all"),
        (1, "/summon as:Wren spirit:fire spirit-force:2"),
        (1, "/combat delay"),
        (4, "/combat next"),
    ]
    return random.choices([text for _, text in weighted], [weight for weight, _ in weighted])[0]


def random_line(random, table):
    pick = random.choice
    everyone = [each.name for each in table.state.encounter.with_unseen().combatants.values()]
    who, other, third = pick(everyone), pick(everyone), pick(everyone)
    hacker, machine, person = pick(HACKERS), pick(MACHINES), pick(("Dex", "Rig", "Rig", "Spy", "Wren"))
    gone = [name for name in JOINING if name not in everyone] or ["Door"]
    rejoining, order = pick(gone), pick(VALUES["control-device"])

    def hack(actor, row):
        target = f'target:"{other}{pick(DEVICES)}"' if row.target != "none" else ""
        value = f'value:"{pick(VALUES[row.id])}"' if row.id in VALUES else ""
        return f'/matrix as:"{actor}" action:{row.id} {target} {value}'

    labels = table.session.buttons.labels(table.gm)[:14]
    buttons = [each for each in labels if each not in ("Undo", "End the fight")] or ["Defend"]
    menu = next(iter(table.session.buttons.menus(table.gm, None)), None)
    aimed = f'as:"{who}" target:"{other}"'
    weighted = [
        (10, hack(hacker, pick(list(MATRIX_ACTIONS)))),
        (6, hack(pick([hacker, who]), MATRIX_ACTIONS[pick(("data-spike", "brute-force", "reboot-device"))])),
        (5, hack("Echo", pick([*FORMS, *SPRITE_ACTIONS]))),
        (
            4,
            f'/matrix as:{hacker} action:control-device target:{machine} value:"{order}"',
        ),
        (2, f'/matrix as:"{who}" action:attack'),
        (3, f'/combat set name:{hacker} stats:"marks={machine}/3,{other}/3"'),
        (0.5, f"/combat set name:Vault stats:ic={pick(list(IC)).id}"),
        (8, f"/act as:{person} action:{pick(CONTROLS)} target:{machine}"),
        (5, f'/chase maneuver as:{pick([machine, person])} maneuver:"{pick(MANEUVERS)}"'),
        (1, f"/chase set name:{machine} range:short"),
        (5, f"/attack {aimed}"),
        (1, f"/attack {aimed} action:{pick(('subduing', 'clinch', 'knockdown'))} weapon:unarmed"),
        (
            1,
            f'/attack as:{pick(("Wren weapon:frag", "Spy weapon:gas"))} target:"{other}@0,{third}@2" range:9',
        ),
        (2, f"/calledshot as:Spy target:{pick([machine, person])} shot:{pick(list(SHOTS)).id}"),
        (1, f'/suppress as:{pick(("Spy", machine))} targets:"{other},{third}"'),
        (5, f'/cast as:Wren spell:{pick(list(SPELLS)).id} spell-force:4 target:"{other}"'),
        (2, f'/act as:Gale action:{pick(POWERS)} target:"{other}"'),
        (1, "/act as:Gale action:materialize"),
        (5, f"/act {aimed} action:{pick(list(ACTS)).id}"),
        (2, f'/act as:"{who}" action:{pick(list(ACTS)).id}'),
        (2, f'/effect add target:"{who}" name:{pick([*DRUGS, *DRUGS, *EFFECTS]).id}'),
        (2, f'/damage target:"{who}" amount:{pick(("3P", "6S(e)", "14P"))}'),
        (4, f'/heal target:"{who}" amount:all'),
        (4, f'/combat set name:"{pick([who, hacker])}" stats:"{pick(CHANGES)}"'),
        (3, f"/edge as:{pick([hacker, person])} use:{pick(('second-chance', 'push-the-limit'))}"),
        (1, f"/odds {aimed} {pick(('', 'action:data-spike'))}"),
        (1, f'/combat status name:"{who}"'),
        (0.7, f'/combat remove name:"{who}"' if len(everyone) > 6 else "/combat status"),
        (1, f"/combat add name:{rejoining} {JOINING[rejoining]}"),
        (0.5, f'/combat set name:"{who}" stats:{pick(("unseen", "unseen=no", "unseen=no"))}'),
        (0.2, "/combat surprise"),
        (2, f'/move as:"{who}" to:{pick("BDFH")}{random.randint(1, 9)}'),
        (2, "press Fix"),
        (3, f"form modifier:{random.randint(-6, 3)}"),
        (10, "/combat next"),
        (14, f"press {pick(buttons)}"),
        (3, f"choose {pick(menu.options).label}" if menu else "/chase status"),
    ]
    return random.choices([text for _, text in weighted], [weight for weight, _ in weighted])[0]
