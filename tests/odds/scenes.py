"""Fights for the odds tests, set up at the terminal table or straight through the resolver."""

from bot.dice.source import RandomDice
from bot.model.people import REFEREE
from bot.model.step import Context, Ids
from bot.resolver.resolve import resolve
from bot.resolver.state import ChannelState

GHOST = "agility=6 reaction=9 strength=5 edge=4 pistols=6 automatics=5 blades=6 unarmed=6 throwing=2"
GUARD = "reaction=3 intuition=3 body=5 armor=9"


def duel(table, *, ghost=GHOST, weapons="Ares Predator V", guard=GUARD, extra=""):
    """Alice's Ghost, whose phase it is, against the hidden NPCs G1 and G2."""
    table(f"""
        /combat start
        /combat add name:Ghost stats:"{ghost}" weapons:"{weapons}" player:@alice
        /combat add name:G count:2 stats:"{guard}" weapons:"combat knife"
        dice 6 | 1
        /combat next
        {extra}
    """)
    return table


class Resolver:
    """The rules without the table, for thousands of plays."""

    def __init__(self, state=None, seed=1):
        self.state = state or ChannelState()
        self.context = Context(REFEREE, RandomDice(seed), Ids(10_000))

    def trying(self, request):
        return resolve(self.state, request, self.context)

    def play(self, *requests):
        for request in requests:
            self.state = self.trying(request).state

    def ask(self, request, key="odds"):
        return self.trying(request).reports[0].data[key]
