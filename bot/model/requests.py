"""What a command or a press asks for, in the user's own words. The rules interpret them."""

from typing import ClassVar, Literal, Self, get_args

from msgspec import Struct, field

from bot.model.people import Player
from bot.model.terms import Term


class Request(Struct, frozen=True, kw_only=True, omit_defaults=True, tag=True):
    command: ClassVar[str] = ""
    gm_only: ClassVar[bool] = False  # holds while something is in play


class Acting(Request, frozen=True, kw_only=True):
    """A request made for a combatant, with the common options."""

    actor: str | None = None
    modifier: int = 0
    edge: bool = False
    force: bool = False
    switches: str | None = None  # the `with` list


Scope = Literal["fight", "chase", "memo", "table"]
PRACTICE_MARK = "~"


class Press(Request, frozen=True):
    """A button or menu. The first four fields are its id; the rest is what the user added."""

    command = "a button"

    scope: Scope
    verb: str
    ref: int = 0
    option: str = ""
    values: tuple[str, ...] = ()
    fields: dict[str, str] = field(default_factory=dict)
    actor: str | None = None
    practice: bool = False  # it is for the presser's practice fight, whatever the channel

    @property
    def id(self) -> str:
        mark = PRACTICE_MARK if self.practice else ""
        return f"{mark}{self.scope}:{self.verb}:{self.ref}:{self.option}"

    @classmethod
    def from_id(cls, text: str) -> Self | None:
        scope, verb, ref, option = [*text.removeprefix(PRACTICE_MARK).split(":", 3), "", "", ""][:4]
        known = next((each for each in get_args(Scope) if each == scope), None)
        if not (known and ref.isdecimal()):
            return None
        return cls(known, verb, int(ref), option, practice=text.startswith(PRACTICE_MARK))


class RollDice(Request, frozen=True, kw_only=True):
    command = "/roll"

    dice: str
    limit: int | None = None
    threshold: int | None = None
    edge: int | None = None
    tn: int | None = None
    private: bool = False
    actor: str | None = None
    modifier: int = 0
    opposed: str | None = None
    extended: bool = False
    teamwork: str | None = None
    skill: int | None = None
    buy: bool = False


class StartCombat(Request, frozen=True):
    command = "/combat start"
    gm_only = True

    rules: str = "sr5"


class EndCombat(Request, frozen=True):
    command = "/combat end"
    gm_only = True


class WindUp(Request, frozen=True):
    """Resolves all that is pending in a fight that is about to end, but for what a saved sheet carries."""

    command = "the end of a fight"


class AddCombatant(Request, frozen=True, kw_only=True):
    command = "/combat add"

    name: str
    stats: str | None = None
    template: str | None = None
    weapons: str | None = None
    count: int = 1
    grunt: bool = False
    unseen: bool = False
    player: Player | None = None
    spirit_force: int | None = None


class SetCombatant(Request, frozen=True, kw_only=True):
    command = "/combat set"

    name: str
    stats: str | None = None
    player: Player | None = None


class RemoveCombatant(Request, frozen=True):
    command = "/combat remove"

    name: str


class SetScene(Request, frozen=True, kw_only=True):
    command = "/combat scene"
    gm_only = True

    visibility: str | None = None
    light: str | None = None
    glare: str | None = None
    wind: str | None = None
    range: str | None = None
    background: int | None = None


class Surprise(Request, frozen=True, kw_only=True):
    command = "/combat surprise"
    gm_only = True

    ambushers: str | None = None
    alerted: str | None = None


class NextPhase(Request, frozen=True):
    command = "/combat next"


class Delay(Acting, frozen=True, kw_only=True):
    command = "/combat delay"


class ChangeSetting(Request, frozen=True):
    command = "/combat settings"

    name: str | None = None
    value: str | None = None


class ShowStatus(Request, frozen=True):
    command = "/combat status"

    name: str | None = None


class ChangeGm(Request, frozen=True):
    command = "/combat gm"

    player: Player | None = None
    remove: bool = False


class Undo(Request, frozen=True):
    command = "/combat undo"
    gm_only = True


class SettlePrompts(Request, frozen=True):
    """Answers these prompts with their defaults, because their deadline has passed."""

    command = "a deadline"
    gm_only = True

    prompts: tuple[int, ...]


class ChangeWeapon(Acting, frozen=True, kw_only=True):
    command = "/weapon"

    verb: Literal["add", "set", "remove", "ready"]
    name: str
    stats: str | None = None


class Aimed(Acting, frozen=True, kw_only=True):
    """What may be aimed at a square of the map. With one, its targets may be empty."""

    at: str | None = None
    # Set by the button that goes on after a warning.
    despite_allies: bool = False


class Attack(Aimed, frozen=True, kw_only=True):
    """An attack, called or not."""

    command = "/attack"

    target: str
    weapon: str | None = None
    action: str | None = None
    range: str | None = None
    defense_modifier: int = 0
    pool_dice: int = 0
    pool: int | None = None
    limit: int | None = None
    damage: str | None = None
    ap: int | None = None
    shot: str | None = None
    location: str | None = None
    effects: str | None = None
    # Only in attacks that version 0.2.0 stored. `bot.model.imposed` reads it, and nothing writes it.
    stored_chase_terms: tuple[Term, ...] = field(default=(), name="imposed")


class Suppress(Aimed, frozen=True, kw_only=True):
    command = "/suppress"

    targets: str
    kind: str = "standard"
    weapon: str | None = None
    range: str | None = None
    beside: str | None = None


class Act(Acting, frozen=True, kw_only=True):
    command = "/act"

    action: str
    target: str | None = None
    value: str | None = None
    reagents: int | None = None


class Move(Acting, frozen=True, kw_only=True):
    command = "/move"

    # Squares. `through` is a door's.
    to: str | None = None
    through: str | None = None
    # Combatants.
    toward: str | None = None
    away: str | None = None


class SetOrder(Acting, frozen=True, kw_only=True):
    command = "/defend"

    order: str


class Reload(Acting, frozen=True, kw_only=True):
    command = "/reload"

    weapon: str | None = None
    ammo: str | None = None
    method: str | None = None


class SpendEdge(Acting, frozen=True, kw_only=True):
    command = "/edge"

    use: str
    target: str | None = None
    roll: str | None = None


class Damage(Acting, frozen=True, kw_only=True):
    command = "/damage"

    target: str
    amount: str
    ap: int = 0
    soak: bool = False


class Heal(Request, frozen=True, kw_only=True):
    command = "/heal"

    target: str
    amount: str


class AddEffect(Request, frozen=True, kw_only=True):
    command = "/effect add"

    target: str
    name: str
    modifier: int | None = None
    scope: str | None = None
    duration: str | None = None


class RemoveEffect(Request, frozen=True, kw_only=True):
    command = "/effect remove"

    target: str
    name: str


class Cast(Aimed, frozen=True, kw_only=True):
    command = "/cast"

    spell: str
    spell_force: int
    target: str | None = None
    range: str | None = None
    attribute: str | None = None
    reagents: int | None = None
    counterspelling: int | None = None
    defense_modifier: int = 0
    touch_attack: bool = False


class Summon(Acting, frozen=True, kw_only=True):
    command = "/summon"

    spirit: str
    spirit_force: int
    name: str | None = None
    reagents: int | None = None
    powers: str | None = None


class MatrixAction(Acting, frozen=True, kw_only=True):
    command = "/matrix"

    action: str
    target: str | None = None
    marks: int | None = None
    level: int | None = None
    value: str | None = None
    range: str | None = None


class ShowRule(Request, frozen=True):
    command = "/rule"

    name: str


class JoinCombat(Request, frozen=True, kw_only=True):
    command = "/combat join"

    character: str | None = None
    vehicle: str | None = None
    player: Player | None = None


class ShowLog(Request, frozen=True):
    command = "/combat log"

    file: Literal["markdown", "json"] | None = None


class ShowHelp(Request, frozen=True):
    command = "/help"

    topic: str | None = None
