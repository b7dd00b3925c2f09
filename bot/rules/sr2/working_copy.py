"""The working copy of a fight or a chase: its tests, pools, questions and the order of its phases."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Literal, TypeVar

from msgspec.structs import replace

from bot.errors import Refusal, Stale
from bot.model.encounter import Option, Prompt
from bot.model.record import Entry, Offer, Report, Roll, RollKind
from bot.model.requests import Acting, Press, Scope
from bot.model.terms import Pool, Term
from bot.model.wording import counted, listed
from bot.rules.common.prompts import prompt_offers
from bot.rules.common.settings import AUTO_END
from bot.rules.common.turn_order import tracker_report
from bot.rules.common.working_copy import WorkingCopy
from bot.rules.sr2.contender import PHASES_APART, SIMPLE_ACTIONS, P, Phased, Turn
from bot.rules.sr2.success_test import disaster, success_test

E = TypeVar("E", bound=Phased[Any])

END_TURN = "end"
UP_NEXT = 3
MOST_POOL_BUTTONS = 10


class PhasedWorkingCopy(WorkingCopy[E, P]):
    scope: ClassVar[Scope]
    next_command: ClassVar[str]

    @property
    def actor(self) -> P | None:
        return self[self.encounter.actor] if self.encounter.actor else None

    def take(self, request: Acting) -> None:
        """Apply the options that every action has."""
        if request.edge:
            raise Refusal("Edge is Shadowrun 5's. In Shadowrun 2, add spare dice with pool-dice.")
        self.force = request.force

    def test(
        self,
        who: P,
        kind: RollKind,
        size: int,
        tn: Pool,
        label: str = "",
        threshold: int | None = None,
        *,
        tn_from: P | None = None,
    ) -> Roll:
        """`tn_from` is an opponent whose numbers are in the TN. If they are hidden, so is the TN."""
        roll = success_test(self.context.dice, kind, who.name, size, tn, label)
        secret = tn_from is not None and self.encounter.hides(tn_from)
        recorded = self.record(replace(roll, who=who.id, threshold=threshold, veiled=secret))
        if tn_from and secret and roll.faces and not self.encounter.hides(who):
            faces = " ".join(map(str, sorted(roll.faces, reverse=True)))
            self.note(
                f"{who.name} rolls {faces}, against a TN that holds {tn_from.name}'s numbers.", detail=True
            )
        if roll.glitch:
            self.entries.append(disaster(roll))
        return recorded

    def spend_pool(self, who_id: int, dice: int, most: int | None = None) -> int:
        who = self[who_id]
        allowed = who.pool_left if most is None else min(who.pool_left, most)
        if dice > allowed:
            cause = (
                "has only that much left" if allowed == who.pool_left else "may add no more than the skill"
            )
            numbers = f"Use pool-dice:{allowed} at most: {who.name} {cause}."
            reason = f"{who.name} cannot add {counted(dice, 'die', 'dice')} of {who.pool_name}."
            if not who.pool:
                numbers = f"{who.name} has none. Leave out pool-dice."
            hidden = self.encounter.hides(who)
            self.forbid(reason if hidden else f"{reason} {numbers}", secret=numbers if hidden else "")
        if dice:
            who = self.change(who_id, pool_spent=who.pool_spent + dice)
            spent = f"{who.name} spends {dice} of their {who.pool_name}, and has {who.pool_left} left."
            self.note(secret=spent, about=who, detail=True)
        return dice

    def spend_actions(self, who_id: int, cost: int) -> None:
        who, actor = self[who_id], self.actor
        with_actor = actor and (actor.id == who.id or (who.group and who.group == actor.group))
        if cost and actor and not with_actor:
            self.remark(f"{who.name} acts out of turn: it is {actor.name}'s phase.")
        elif cost and actor and who.actions + cost > SIMPLE_ACTIONS:
            self.remark(f"That is more than {who.name}'s actions for this phase.")
        self.change(who_id, actions=who.actions + cost)

    def ask(
        self, kind: str, who: P, question: str, options: Sequence[Option], *, action: int, stage: str = ""
    ) -> None:
        """The first option is the default."""
        prompt = Prompt(
            id=self.context.ids.next(),
            kind=kind,
            subject=who.id,
            question=question,
            options=tuple(options),
            default=(options[0].id,),
            action=action,
            stage=stage,
            opened=self.context.now,
        )
        self.update(prompts=(*self.encounter.prompts, prompt))

    def close_prompts(self, prompts: Iterable[Prompt]) -> None:
        closed = {prompt.id for prompt in prompts}
        self.update(prompts=tuple(each for each in self.encounter.prompts if each.id not in closed))

    def answer_offers(self, prompts: Sequence[Prompt]) -> list[Offer]:
        """A hidden NPC's buttons that count its pool are for the GM's eyes."""
        hidden = {who.name for who in self.everyone if self.encounter.hides(who)}
        return [
            replace(
                offer,
                press=replace(offer.press, scope=self.scope),
                veiled=hidden.issuperset(offer.subjects) and any(map(str.isdigit, offer.label)),
            )
            for offer in prompt_offers(self.encounter, prompts)
        ]

    def roll_initiative(self, ids: Iterable[int]) -> None:
        """A group shares its dice. A latecomer has missed the phases already counted."""
        shared: dict[tuple[str, int], tuple[int, ...]] = {}
        for who in (self[each] for each in ids if self[each].can_act):
            if who.reaction <= who.wound_modifier:
                self.change(who.id, score=0)
                why = "They have no Reaction left."
                self.note(f"{who.name} cannot act this turn.", secret=why, about=who, tone="warning")
                continue
            kin = (who.group or who.name, who.initiative_dice)
            faces = shared[kin] = shared.get(kin) or self.context.dice.draw(who.initiative_dice)
            bonus = Pool((Term("Reaction", who.reaction),)).plus(
                *(Term(term.label, -term.value) for term in who.wound_terms)
            )
            score = sum(faces) + bonus.total
            self.record(
                Roll(
                    kind="initiative",
                    by=who.name,
                    who=who.id,
                    pool=bonus,
                    size=len(faces),
                    faces=faces,
                    total=score,
                )
            )
            while 0 < self.encounter.turn.phase < score:
                score -= PHASES_APART
            self.change(who.id, score=score)

    def check_phase(self, press: Press) -> None:
        if press.ref != self.encounter.turn.id:
            raise Stale("That phase has ended already.")

    def end_phase(self) -> None:
        """Those of the actor's group who acted with it have had their phase too."""
        actor = self.actor
        for who in self.everyone:
            along = (
                actor and who.group and who.group == actor.group and who.actions and who.score == actor.score
            )
            if who.id == self.encounter.actor or along:
                self.change(who.id, score=(who.score or 0) - PHASES_APART, phases=who.phases + 1)
            if who.actions:
                self.change(who.id, actions=0)
        self.update(actor=None)

    def open_turn(self) -> None:
        self.update(turn=Turn(self.encounter.turn.number + 1, id=self.context.ids.next()))
        for who in self.everyone:
            self.change(who.id, score=None, phases=0)

    def begin_phase(self) -> P | None:
        """Give the phase to whoever is next in this turn, if anyone is."""
        who: P | None = next(iter(self.encounter.yet_to_act), None)
        turn = self.encounter.turn
        phase = (who.score or 0) if who else turn.phase
        self.update(actor=who.id if who else None, turn=Turn(turn.number, phase, self.context.ids.next()))
        return self.change(who.id, pool_spent=0, jink=0) if who else None

    def announce_phase(self, offers: Sequence[Offer]) -> None:
        who, turn = self.actor, self.encounter.turn
        if who is None:
            self.note(f"Nobody is able to act. {self.next_command} starts another turn.")
            self.report(str(turn))
            return
        self.verdict(f"{who.name}'s phase, on {turn.phase}")
        if who.pool:
            self.note(secret=f"{who.pool_name} {who.pool_left}.", about=who, detail=True)
        if later := [each.name for each in self.encounter.yet_to_act if each.id != who.id][:UP_NEXT]:
            self.note(f"Then {listed(later)}.", detail=True)
        self.report(
            str(turn),
            offers=(*offers, self.end_turn_offer()),
            key=f"{self.scope} phase",
            pings=(who.player,) if who.player else (),
        )

    def end_turn_offer(self, label: str = "End turn") -> Offer:
        return Offer(label, Press(self.scope, END_TURN, self.encounter.turn.id), style="primary")

    def end_turn_for(self, *ids: int) -> tuple[Offer, ...]:
        """The button for a card of theirs, if the phase belongs to one of them."""
        return (self.end_turn_offer(),) if self.encounter.actor in ids else ()

    def tracker(self, entries: Sequence[Entry]) -> Report:
        turn = self.encounter.turn
        move_on = self.end_turn_offer("Next phase" if turn.number else "Roll initiative")
        return tracker_report(self.encounter, str(turn), entries, move_on)

    def place_of(self, who: P) -> Literal["acting", "waiting", "done", "out"]:
        if not who.can_act:
            return "out"
        if who.id == self.encounter.actor:
            return "acting"
        return "done" if self.encounter.turn.number and (who.score or 0) <= 0 else "waiting"

    def turn_json(self) -> dict[str, Any]:
        actor, turn = self.actor, self.encounter.turn
        return {
            "number": turn.number,
            "pass": actor.phases + 1 if actor else 0,
            "phase": turn.phase,
            "actor": actor.name if actor else None,
        }

    @property
    def phase_ends_itself(self) -> bool:
        """The auto-end setting."""
        actor = self.actor
        spent = actor is not None and (actor.actions >= SIMPLE_ACTIONS or not actor.can_act)
        return spent and AUTO_END.is_on(self.encounter) and not self.encounter.prompts


def pool_options(verb: str, most: int) -> list[Option]:
    """A button for each number of pool dice from 1 up. Of a very large pool, the largest is the last."""
    counts = sorted({*range(1, min(most, MOST_POOL_BUTTONS) + 1), most} - {0})
    return [Option(str(count), f"{verb} +{count} pool") for count in counts]
