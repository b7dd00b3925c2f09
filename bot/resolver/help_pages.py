"""/help: one screen for each topic."""

from bot.model.names import find
from bot.model.record import Note, Report, Section

PAGES: dict[str, tuple[str, dict[str, tuple[str, ...]]]] = {
    "player": (
        "Playing with Nethits",
        {
            "Roll": ("/roll dice:12 counts hits and glitches. /roll dice:2d6+3 adds up.",),
            "Join the GM's fight": (
                '/combat add name:Ghost stats:"agility=6 pistols=5 armor=12" weapons:"Ares Predator V"',
                "Or /character import your Chummer file once, then /combat join.",
            ),
            "Fight": (
                "When you are pinged, pick a target from the menu or type /attack target:G1.",
                "When you are attacked, press Defend. When you are done, press End turn.",
            ),
        },
    ),
    "gm": (
        "Running a fight",
        {
            "1. Set it up": (
                "/combat start",
                '/combat add name:G count:3 grunt:true stats:"pistols=4 armor=9" weapons:"Colt America L36"',
                '/combat add name:Ghost stats:"agility=6 pistols=5" weapons:"Ares Predator V" player:@alice',
            ),
            "2. Play": (
                "/combat next rolls initiative, and after that ends each turn.",
                "/attack as:G target:Ghost has the whole group fire.",
            ),
            "3. Stay in charge": (
                "/combat status shows the NPCs' numbers, /combat set changes any, "
                "and /combat undo takes a step back. /combat end finishes.",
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
                "The card's buttons spend Edge, and Fix corrects a modifier without rolling again.",
                "/recap shows the last card again.",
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
            ),
        },
    ),
    "other-games": (
        "Chases, Shadowrun 2 and NewEra",
        {
            "Another ruleset": ("/combat start rules:sr2 or rules:newera, then the same commands.",),
            "A chase": ("/chase start, /chase add for each vehicle, /chase next, then /chase maneuver.",),
        },
    ),
}


def page(topic: str | None) -> Report:
    name = find(topic, [(each, each) for each in PAGES], "help topic") if topic else "player"
    title, sections = PAGES[name]
    others = Note(f"More: /help topic:{', '.join(each for each in PAGES if each != name)}", detail=True)
    return Report(
        title=title, entries=(*(Section(*section) for section in sections.items()), others), private=True
    )
