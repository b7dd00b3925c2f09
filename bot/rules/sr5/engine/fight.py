"""The working copy of a Shadowrun 5 step: rolling, asking, and spending Edge and initiative."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from bot.model.encounter import Option, Prompt
from bot.model.record import Roll, RollKind
from bot.model.step import Context
from bot.model.terms import Pool, Term
from bot.rules.common.roster import require_control
from bot.rules.common.tables import RuleRow
from bot.rules.common.working_copy import WorkingCopy
from bot.rules.sr5.engine import teamwork
from bot.rules.sr5.engine.hits import PUSH_THE_LIMIT, EdgeUse, roll_pool
from bot.rules.sr5.engine.services import as_fated, put_seen_or_not, sharing_edge
from bot.rules.sr5.rows.actions import EDGE_USES
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.exchange import Exchange, packed
from bot.rules.sr5.state.field import Hold
from bot.rules.sr5.state.strike import Strike
from bot.rules.sr5.state.turns import Opening
from bot.rules.sr5.state.weapon import Weapon

ANY_ROLL = "any"


class Waiting(Exception):
    """A stage cannot go on yet: for an answer to `prompt`, or without one, for another strike."""

    def __init__(self, prompt: Prompt | None = None) -> None:
        self.prompt = prompt


class Fight(WorkingCopy[Encounter, Combatant]):
    # Whether it only finds out what an action would do.
    is_trial = False
    # Whether a machine has been hurt with someone jumped in, who has yet to feel it.
    has_feedback = False

    def __init__(self, encounter: Encounter, context: Context) -> None:
        super().__init__(encounter, context)
        self._exchange: Exchange | None = None
        self.kept_rolls: dict[str, Roll] = {}
        self.news: dict[int, Exchange] = {}
        self.begun: int | None = None
        self.pressed: int | None = None
        self.replaying = False  # for an amendment, whoever made the exchange

    @property
    def exchange(self) -> Exchange:
        assert self._exchange, "only an exchange has strikes and answers"
        return self._exchange

    @property
    def in_exchange(self) -> bool:
        return self._exchange is not None

    def enter(self, exchange: Exchange | None) -> None:
        self._exchange = exchange
        self.force = bool(exchange and exchange.request.force)

    def revise(self, **fields: Any) -> None:
        self._exchange = replace(self.exchange, **fields)

    def scratch(self) -> "Fight":
        """A copy on which to try something."""
        copy = Fight(self.encounter, self.context)
        copy._exchange, copy.force, copy.replaying = self._exchange, self.force, self.replaying
        return copy

    def operator(self, combatant_id: int) -> Combatant:
        return self.encounter.operator(self[combatant_id])

    def score(self, combatant_id: int) -> int:
        return self.encounter.score(self[combatant_id]) or 0

    def shift_score(self, combatant_id: int, points: int) -> None:
        """Before initiative is rolled, the change waits for the roll."""
        who = self.operator(combatant_id)
        if who.initiative.rolled is None:
            self.change_initiative(who.id, carried=who.initiative.carried + points)
        else:
            self.change_initiative(who.id, rolled=who.initiative.rolled + points)

    def change_initiative(self, combatant_id: int, /, **fields: Any) -> Combatant:
        return self.change(combatant_id, initiative=replace(self[combatant_id].initiative, **fields))

    def change_this_turn(self, combatant_id: int, /, **fields: Any) -> Combatant:
        return self.change(combatant_id, this_turn=replace(self[combatant_id].this_turn, **fields))

    def change_field(self, **parts: Any) -> None:
        self.update(field=replace(self.encounter.field, **parts))

    def swap_hold(self, old: Hold | None, new: Hold | None) -> None:
        others = (hold for hold in self.encounter.field.holds if hold != old)
        self.change_field(holds=(*others, new) if new else tuple(others))

    def give_opening(self, combatant_id: int, opening: str, against: int) -> None:
        self.change(combatant_id, openings=(Opening(opening, against, self.encounter.turn.phase),))

    def change_weapon(self, combatant_id: int, name: str, /, **fields: Any) -> None:
        weapons = [replace(w, **fields) if w.name == name else w for w in self[combatant_id].weapons]
        self.change(combatant_id, weapons=tuple(weapons))
        if "dropped" in fields and (square := self.encounter.square_of(combatant_id)):
            floor = self.encounter.placement.picking_up(combatant_id, name)
            self.update(placement=floor.dropping(combatant_id, name, square) if fields["dropped"] else floor)

    def let_fall(self, combatant_id: int, weapon: Weapon, **fields: Any) -> None:
        """Take a weapon out of whichever hand holds it."""
        who = self[combatant_id]
        hands = {hand: "" for hand in ("main_hand", "off_hand") if getattr(who, hand) == weapon.name}
        self.change(who.id, **hands)
        self.change_weapon(who.id, weapon.name, **fields)

    def spend_edge(self, combatant_id: int, use: RuleRow, points: int = 1) -> None:
        who = self.operator(combatant_id)
        if self.caller.owns(self[combatant_id].player):
            # A vehicle's player is not always its driver's.
            require_control(self.caller, who)
        if who.edge_left < points:
            self.forbid(f"{use.name} takes {points} Edge, and {who.name} has too little left.")
        sharing = (
            [c for c in self.encounter.with_unseen().combatants.values() if c.grunt and c.group == who.group]
            if who.grunt and who.group
            else sharing_edge(self, who)
        )
        left = max(who.edge_left - points, 0)
        for each in sharing:
            # The GM may have given one of a group more Edge than the rest can hold.
            put_seen_or_not(self, replace(each, edge_left=min(left, each.stat("edge"))))
        self.note(
            f"{who.name} spends {points} Edge on {use.name}.",
            secret=f"{self[who.id].edge_left} left.",
            about=who,
            detail=True,
        )

    def push(self, combatant_id: int, wanted: bool = True) -> int | None:
        """Pay for Push the Limit before a roll, if it is wanted. Returns the Edge dice."""
        if not wanted:
            return None
        self.spend_edge(combatant_id, EDGE_USES["push-the-limit"])
        return self.operator(combatant_id).rating("edge")

    def take_declared_edge(self, combatant_id: int, *uses: str) -> bool:
        """Use up one of these, if it was declared ahead with /edge."""
        who = self.operator(combatant_id)
        for use in uses:
            if use in who.declared_edge:
                self.change(who.id, declared_edge=tuple(each for each in who.declared_edge if each != use))
                return True
        return False

    def test(
        self,
        key: str,
        combatant_id: int,
        kind: RollKind,
        pool: Pool,
        *,
        limit: int | None = None,
        threshold: int | None = None,
        push: int | None = None,
        label: str = "",
        veiled: bool = False,
    ) -> Roll:
        """Roll a pool. Within an exchange, a roll made before under this key keeps its dice."""
        who, operator = self[combatant_id], self.operator(combatant_id)
        late = self._exchange.late_edge.get(key) if self._exchange else None
        if push is None and not late and operator.declared_edge and operator.edge_left:
            push = self.push(who.id, self.take_declared_edge(who.id, kind, ANY_ROLL))
        edge = EdgeUse(late, operator.rating("edge"), late=True) if late else None
        if push is not None:
            edge = EdgeUse(PUSH_THE_LIMIT, push)
        if operator.effects and kind in ("test", "attack"):
            pool, limit = self.with_teamwork(operator.id, key, pool, limit)
        blank = Roll(
            kind=kind,
            by=who.name,
            who=who.id,
            key=key,
            label=label,
            pool=pool,
            limit=limit,
            threshold=threshold,
            veiled=veiled or self.encounter.hides(operator),
        )
        roll = roll_pool(blank, self.context.dice, edge, self.kept_rolls.get(key))
        if operator.effects or who.effects:
            roll = as_fated(self, operator, who, roll, self._exchange.answers if self._exchange else {})
        return self.record(roll)

    def with_teamwork(
        self, combatant_id: int, key: str, pool: Pool, limit: int | None
    ) -> tuple[Pool, int | None]:
        """The test with a leader's help. Direct is used up by it, and Inspire lasts."""
        who = self.operator(combatant_id)
        if not (found := teamwork.help_with(who, key, pool)):
            return pool, limit
        given, dice = found
        if given.id == teamwork.DIRECTED:
            self.change(who.id, effects=tuple(each for each in who.effects if each != given))
        return pool.plus(Term("teamwork", dice)), limit and limit + given.power

    def sum_dice(
        self, key: str, combatant_id: int, count: int, label: str, kind: RollKind = "location"
    ) -> int:
        """Roll dice that are added up, and that Edge cannot change."""
        kept = self.kept_rolls.get(key)
        faces = kept.faces if kept and kept.size == count else self.context.dice.draw(count)
        who = self[combatant_id]
        self.record(
            Roll(
                kind=kind,
                by=who.name,
                who=who.id if kind == "initiative" else None,
                key=key,
                label=label,
                size=count,
                faces=faces,
                total=sum(faces),
            )
        )
        return sum(faces)

    def queue(self, strike: Strike, **changes: Any) -> None:
        self.revise(strikes=(*self.exchange.strikes, replace(strike, **changes)))

    def answered(self, question: str) -> tuple[str, ...] | None:
        return self.exchange.answers.get(question)

    def answer(self, question: str, picked: Sequence[str]) -> tuple[str, ...]:
        self.revise(answers={**self.exchange.answers, question: tuple(picked)})
        return tuple(picked)

    def record_answer(self, exchange_id: int, question: str, picked: Sequence[str]) -> None:
        """Answer a question of a waiting exchange, which goes on when it is next advanced."""
        if exchange := self.encounter.exchange(exchange_id):
            answered = replace(exchange, answers={**exchange.answers, question: tuple(picked)})
            self.refile(answered)
            # Whoever answered gets its card, even if it cannot go on yet.
            self.news[exchange_id] = answered

    def refile(self, exchange: Exchange) -> None:
        kept = (packed(exchange) if each.id == exchange.id else each for each in self.encounter.kept)
        self.update(kept=tuple(kept))

    def excuse(self, combatant_id: int, kind: str) -> None:
        """Settle someone's prompts of one kind, since they have just dealt with the matter themselves."""
        for prompt in self.encounter.prompts:
            if (prompt.subject, prompt.kind) == (combatant_id, kind):
                self.record_answer(prompt.action, prompt.stage, prompt.default)

    def ask(
        self,
        question: str,
        kind: str,
        subject: int,
        text: str,
        options: Sequence[Option],
        default: Sequence[str],
        picks: int = 0,
    ) -> Waiting:
        """The wait for an answer, to raise. The stage runs again from its start when there is one."""
        return Waiting(
            Prompt(
                id=0,
                kind=kind,
                subject=subject,
                question=text,
                options=tuple(options),
                default=tuple(default),
                action=self.exchange.id,
                stage=question,
                picks=picks,
            )
        )
