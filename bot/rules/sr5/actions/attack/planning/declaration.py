"""An attack as the rules take it. `read_attack` is the one reader of its options."""

from msgspec import field

from bot.errors import Refusal
from bot.geometry.squares import Square
from bot.model.imposed import Imposed
from bot.model.names import split_list
from bot.model.requests import Attack
from bot.model.terms import Term
from bot.rules.sr5.actions.attack.planning.called_shots import CalledShot, read_called_shot
from bot.rules.sr5.mechanics.declaration import Declaration, declared_distance, declared_switches
from bot.rules.sr5.rows.actions import ATTACKS, AttackRow
from bot.rules.sr5.state.damage_code import DamageCode, read_damage
from bot.rules.sr5.state.scene import Distance

MOST_WEAPONS = 2


class AttackDeclaration(Declaration, frozen=True, kw_only=True):
    # Each target's id, with its metres from the aim point: 0, except in a blast.
    targets: dict[int, int] = field(default_factory=dict)
    # Those of a blast's targets for whom the map does not answer.
    given_metres: dict[int, int] = field(default_factory=dict)
    # Names, since each member of a volley has a weapon of their own. None named is the one in hand.
    weapons: tuple[str, ...] = ()
    # None is the weapon's usual one.
    action: AttackRow | None = None
    called_shot: CalledShot | None = None
    distance: Distance | None = None
    # The square that a blast is aimed at.
    at: Square | None = None
    defense_modifier: int = 0
    # The dice that a chase costs a ranged attack.
    jinks: tuple[Term, ...] = ()

    # Numbers typed in place of the attacker's and the weapon's own.
    pool: int | None = None
    limit: int | None = None
    damage: DamageCode | None = None
    ap: int | None = None

    @property
    def is_free_form(self) -> bool:
        return self.pool is not None and self.damage is not None and not self.weapons

    @property
    def draws_quickly(self) -> bool:
        return "quick-draw" in self.switches or bool(self.action and self.action.quick_draw)


def read_attack(request: Attack, imposed: Imposed) -> AttackDeclaration:
    """All but the targets, whose reading depends on whether the attacker's weapon has a blast."""
    weapons = tuple(split_list(request.weapon))
    if len(weapons) > MOST_WEAPONS:
        raise Refusal("An attack uses at most two weapons, as in weapon:Predator,Warhawk.")
    return AttackDeclaration(
        called_shot=read_called_shot(request.shot, request.location, request.effects),
        switches=declared_switches(request.switches, imposed),
        modifier=request.modifier,
        pushes=request.edge,
        weapons=weapons,
        action=ATTACKS.find(request.action) if request.action else None,
        distance=declared_distance(request.range, imposed),
        defense_modifier=request.defense_modifier,
        jinks=imposed.jinks,
        pool=request.pool,
        limit=request.limit,
        damage=read_damage(request.damage) if request.damage else None,
        ap=request.ap,
    )
