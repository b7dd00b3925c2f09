"""/help: one screen for each topic."""

from bot.model.names import find
from bot.model.record import Offer, Report, Section
from bot.model.requests import Press
from bot.model.setup_requests import HELP, PRACTICE, START

PAGES: dict[str, tuple[str, dict[str, tuple[str, ...]]]] = {
    "player": (
        "Playing with Nethits",
        {
            "New here?": ("Press Practice fight. It takes a few minutes, and only you see it.",),
            "Fight": (
                "A GM opens one with /combat start. Press Join, and pick a ready-made runner or your own.",
                "On your turn, pick a target or press Actions…, then End turn. When attacked, press Defend.",
                "To spend Edge, press Edge… on a result. Details shows every die.",
                "On a map, Move… is under Actions…, and /map show looks around.",
            ),
            "Roll": (
                "/roll dice:12 counts hits and glitches. /roll dice:2d6+3 adds up.",
                "/roll dice:perception rolls from your sheet. When the GM calls for a test, press Roll.",
            ),
            "Bring your own runner": ("/character import reads a Chummer or Foundry file, or a stat block.",),
        },
    ),
    "gm": (
        "Running a fight",
        {
            "1. Set it up": (
                "/combat start",
                "Players press Join. You press Opposition…, Scene… and Roll initiative. Or type them in:",
                '/combat add name:G count:3 grunt:true stats:"pistols=4 armor=9" weapons:"Colt America L36"',
                '/combat add name:Ghost stats:"agility=6 pistols=5" weapons:"Ares Predator V" player:@alice',
                "Add unseen:true for an ambush. /encounter save keeps the set-up, and /npc your own NPCs.",
            ),
            "2. Play": (
                "Each turn card has the actions. /combat next moves on, and answers for anyone who has not.",
                "/attack as:G target:Ghost has the whole group fire.",
            ),
            "A map, if you like": (
                "Pick one under Map…, or bring a picture with /map new. It then gives range and cover.",
                "Everyone moves with Move… under Actions…, or with /move.",
            ),
            "3. Stay in charge": (
                "My view on the tracker shows the NPCs' numbers, adds more of them and ends the fight.",
                "/combat set changes any number, and /combat undo takes back any step, even /combat end.",
            ),
        },
    ),
    "dice": (
        "Rolling dice",
        {
            "Pools": ("12, 12+2 or agility+pistols, then any label. Add limit, threshold, edge or private.",),
            "Kinds of test": ("opposed:8 · extended:true threshold:12 · teamwork:6,8 · buy:true",),
            "Sums": ("2d6+3 · 4d6kh3 · 3#1d20 · 3d6! explodes",),
            "Shadowrun 2": ("/roll dice:6 tn:5",),
        },
    ),
    "attacks": (
        "Attacking",
        {
            "One command": (
                "/attack target:G1 action:burst range:12. The weapon, action and range are remembered.",
            ),
            "More": (
                "/calledshot, /suppress and /cast work the same way. /act does all that is not an attack.",
                "with takes the situation, such as with:off-hand,superior position.",
            ),
            "Choosing": (
                "Autocomplete lists what is legal now. /odds and /advise give the chances, "
                "and /rule explains any name.",
            ),
            "Afterwards": (
                "Edge… on the card spends Edge. Fix, under Other…, corrects a modifier and keeps the dice.",
                "/recap shows the last card again.",
            ),
        },
    ),
    "magic": (
        "Magic, spirits and drugs",
        {
            "Spells": (
                "Under Actions…, pick a target, a spell and its Force, or use /cast. Drain is rolled too.",
                "A sustained spell costs its dice by itself. Press Drop to end it.",
                "A magician counters spells for their side unasked.",
            ),
            "Spirits": (
                "Summon… is under Other actions…, or use /summon. You play the spirit on its own turn.",
                "It arrives on the astral plane: pick Materialize. Its powers are weapons and actions.",
                'A GM adds one with /combat add name:Gale template:"air spirit" spirit-force:6',
            ),
            "Adepts": ("Most powers always count. One that you switch on is under Other actions….",),
            "More": (
                "/act also dispels, banishes, perceives astrally and projects.",
                "Take a drug with /effect add target:Ghost name:jazz. /rule has every spell, power and drug.",
            ),
        },
    ),
    "matrix": (
        "The Matrix",
        {
            "Set up": (
                'Join as Cipher, or get a deck: /combat set name:Ghost stats:"deck=4523 programs=hammer"',
                "A GM adds a host and its camera or lock under Opposition…. Guns and drones need no set-up.",
            ),
            "Tap": (
                "On your turn, one pick in Hack… marks or attacks a target.",
                "Actions… has every Matrix action, with its odds. Its Deck… swaps programs and enters VR.",
                "My view, on the tracker, has your marks, attributes and programs.",
            ),
            "Type": (
                "One /matrix is a whole action, as in /matrix action:perception target:G1",
                "Hack on the Fly places marks, and marks open more actions in the list.",
                "Only the GM sees your Overwatch Score. At 40 the grid finds you, so reboot in time.",
            ),
            "Technomancers": (
                "The stat resonance gives a living persona. Each complex form is a /matrix action.",
                "So is Compile Sprite. You play the sprite on its own turn.",
            ),
        },
    ),
    "vehicles": (
        "Vehicles and drones",
        {
            "Set up": ("Join as Gimbal, or add one: /combat add name:Van template:bulldog",),
            "Drones": (
                "A drone on its Pilot has a turn of its own, which its owner plays.",
                "Rigging… on your turn card jumps in, takes one by remote or orders them all to attack.",
                "Once you are jumped in, your attack is the machine's, and its damage can hurt you.",
            ),
            "Driving": (
                "A moving vehicle needs a Complex Action from its driver each round.",
                "/act gets in and out, drives, rams and parks.",
            ),
            "A chase": (
                "In a fight, the GM uses /chase start rules:sr5, or Start a chase under Other actions….",
                "Drivers then press Maneuver… on their turn.",
            ),
        },
    ),
    "party": (
        "Between fights",
        {
            "Gather": ("The GM uses /party start, and players press Join with a saved character.",),
            "Play": (
                "/party show has everyone's health and Edge. Start fight brings them all in.",
                "Care… gives First Aid, Medicine or Heal. Downtime… rests, as does /party rest.",
                "The GM also has /party refresh, /heal and /damage target:Ghost amount:3P, or party for all.",
            ),
        },
    ),
    "stats": (
        "Stat lines",
        {
            "A combatant": (
                "body=4 agility=5 pistols=4 armor=jacket initiative-dice=2, or just B4 A5 R4",
                "An attribute left out is 3, a skill is untrained, and armor is 0.",
            ),
            "A weapon of your own": (
                '/weapon add name:Zip stats:"class=light-pistol damage=7P accuracy=4 modes=SA ammo=8(c)"',
                "/gear save keeps one for all your fights.",
            ),
        },
    ),
    "other-games": (
        "Chases, Shadowrun 2 and NewEra",
        {
            "Another ruleset": ("/combat start rules:sr2 or rules:newera, then the same commands.",),
            "A chase": (
                "/chase start, /chase add for each vehicle, /chase next, then /chase maneuver.",
                "In a Shadowrun 5 fight, its opening card offers that game's chase, which is rules:sr5.",
            ),
        },
    ),
}


BUTTON_LABELS = {
    "player": "Playing",
    "gm": "Running a fight",
    "dice": "Dice",
    "attacks": "Attacking",
    "matrix": "The Matrix",
    "magic": "Magic",
    "vehicles": "Vehicles",
    "party": "The party",
    "stats": "Stat lines",
    "other-games": "Other games",
}


def page(topic: str | None) -> Report:
    name = find(topic, [(each, each) for each in PAGES], "help topic") if topic else "player"
    title, sections = PAGES[name]
    offers = [Offer("Practice fight", Press("table", PRACTICE), style="primary")]
    if name == "gm":
        offers.append(Offer("Start a fight", Press("table", START)))
    offers += (
        Offer(BUTTON_LABELS[each], Press("table", HELP, option=each)) for each in PAGES if each != name
    )
    entries = tuple(Section(heading, lines, names_commands=True) for heading, lines in sections.items())
    return Report(title=title, entries=entries, offers=tuple(offers), private=True, replaces=True)
