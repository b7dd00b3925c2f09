"""Autocomplete for /cast and /summon."""

from collections.abc import Iterator

from bot.model.choices import Choice
from bot.model.requests import Cast
from bot.rules.sr5.autocomplete.probe import CompletionProbe, Lister
from bot.rules.sr5.mechanics.magic.optional_powers import on_offer
from bot.rules.sr5.rows.powers import POWERS, SPIRITS
from bot.rules.sr5.rows.spellbook import SPELL_ATTRIBUTES, known_spells


def _spells(probe: CompletionProbe) -> Iterator[Choice]:
    strongest = max(2 * probe.actor.rating("magic"), 1)
    for row in known_spells(probe.actor.abilities.spells):
        targets = (*probe.targets, probe.actor.name)
        if any(
            probe.allows(Cast(spell=row.name, spell_force=strongest, target=target)) for target in targets
        ):
            yield Choice(row.name, row.numbers(), row.aliases)


def _optional_powers(probe: CompletionProbe) -> Iterator[Choice]:
    for name, power_id in on_offer(SPIRITS.find(probe.other("spirit") or ""), probe.actor.abilities.spells):
        yield Choice(name, POWERS[power_id].summary if power_id in POWERS else "a spell")


MAGIC_LISTERS: dict[str, Lister] = {
    "spell": _spells,
    "cast attribute": lambda _: [Choice(each.title()) for each in SPELL_ATTRIBUTES],
    "spirit": lambda _: [Choice(row.name, row.summary, row.spellings) for row in SPIRITS],
    "summon powers": _optional_powers,
}
