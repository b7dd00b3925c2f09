"""The working copy of a fight."""

from bot.rules.sr2.fight.state import Combatant, Encounter
from bot.rules.sr2.spending import spend_actions
from bot.rules.sr2.working_copy import PhasedWorkingCopy


class Fight(PhasedWorkingCopy[Encounter, Combatant]):
    scope = "fight"
    next_command = "/combat next"

    def begin_action(self, who_id: int, cost: int, *, keeps_aim: bool = False) -> Combatant:
        if not self[who_id].can_act:
            self.forbid(f"{self[who_id].name} is {self[who_id].status}, and cannot act until healed.")
        spend_actions(self, who_id, cost)
        return self[who_id] if keeps_aim or not cost else self.change(who_id, aims=0)
