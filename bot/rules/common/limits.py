"""How much a fight may hold, so that no step is long. Each is checked before the work that it bounds."""

from bot.errors import Refusal

MAX_STRIKES = 200  # of one command, and of all the attacks that wait
MAX_WAITING_ATTACKS = 30
MAX_GRENADES = 30
MAX_ZONES = 30
MAX_EFFECTS = 30  # on one combatant


def require_few_strikes(attackers: int, targets: int) -> None:
    if attackers * targets > MAX_STRIKES:
        raise Refusal(
            f"That is {attackers} attackers on {targets} targets each, and one command makes at most "
            f"{MAX_STRIKES} strikes. Name fewer attackers or targets."
        )


def require_room_to_wait(attacks: int, strikes: int = 0) -> None:
    """Room for one more, when this many attacks wait with this many strikes between them."""
    if attacks >= MAX_WAITING_ATTACKS or strikes >= MAX_STRIKES:
        most = f"{MAX_STRIKES} strikes" if strikes >= MAX_STRIKES else f"{MAX_WAITING_ATTACKS} attacks"
        raise Refusal(
            f"At most {most} can wait for an answer. Answer some first, or the GM settles them all with "
            "/combat next. With /defend order:plain, attacks on a combatant do not wait."
        )


def require_room_for_effect(name: str, effects: int) -> None:
    if effects >= MAX_EFFECTS:
        raise Refusal(
            f"A combatant can have at most {MAX_EFFECTS} effects, and {name} has. /effect remove makes room."
        )
