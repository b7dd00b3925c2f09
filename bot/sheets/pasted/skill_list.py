"""Reads a block's skills, given as ratings or as dice pools."""

import re
from dataclasses import dataclass, field

from bot.model.names import slug
from bot.rules.sr5.state.skills import SKILL_GROUPS
from bot.sheets.draft import Draft
from bot.sheets.pasted.items import AFTER_RATING, NAME_TOKENS, Item
from bot.sheets.pasted.numbers import FORCE
from bot.sheets.pasted.tokens import Token, Tokens, parts_of, text_of, token_at
from bot.sheets.pasted.vocabulary import ATTRIBUTES, in_english
from bot.sheets.skills import LINKED, note_specializations, rate, skill_named

# No rating is higher, so a list with a higher number is one of pools.
HIGHEST_RATING = 13
SPECIALIZATION_DICE = 2
_GROUP = re.compile(r"(?:skill ?|Fertigkeits)?(?:group|gruppe)\b|\bSG\b|\bgrp\b", re.IGNORECASE)
_POOL = re.compile(
    r"(?:dice )?(?:pool|DP):? ?([0-9]{1,2})|([0-9]{1,2}) ?(?:dice|[dw]6?|Würfel)", re.IGNORECASE
)


@dataclass
class _Entry:
    printed: str
    skills: tuple[str, ...]
    number: int | None = None
    pool: int | None = None
    # The bracket after the number: an augmented rating, a pool or a limit.
    bracket: Token | None = None
    bonus: int = 0
    specializations: list[str] = field(default_factory=list)
    unused: list[Token] = field(default_factory=list)


def skills_named(printed: str) -> tuple[str, ...]:
    """A skill, or those of a group."""
    name = in_english(_GROUP.sub("", printed).strip(" -:"))
    # An exotic skill may name its weapon after a colon.
    skill = skill_named(name.partition(":")[0] if name.lower().startswith("exotic") else name)
    return (skill,) if skill else SKILL_GROUPS.get(slug(name), ())


def is_rated_skill(tokens: Tokens) -> bool:
    """Whether they begin as `Pistols 4` does."""
    entry = _entry(Item(tokens[:NAME_TOKENS]))
    return bool(entry.skills and (entry.number or entry.pool))


def take_skills(draft: Draft, items: list[Item], force: int | None, *, pools: bool = False) -> None:
    entries = [_entry(item) for item in items]
    known = [entry for entry in entries if entry.skills]
    if not pools and not force and any((entry.number or 0) > HIGHEST_RATING for entry in known):
        pools = all((each.number or 0) > _attribute(draft, each.skills[0]) for each in known)
    # A pool says only what bonus dice a skill has, if its rating was given too.
    rated = {skill: rating for skill, rating in draft.numbers.items() if skill in LINKED}
    for entry in entries:
        if pools and entry.pool is None:
            _as_pool(entry)
        taken = [_take(draft, entry, skill, force, rated.get(skill, 0)) for skill in entry.skills]
        if not taken or not all(taken):
            draft.skip(f"{'Dice pool' if pools else 'Skill'}: {entry.printed}")
        elif entry.unused:
            draft.skip(f"Skill: {entry.printed}: the {text_of(entry.unused)}")


def _attribute(draft: Draft, skill: str) -> int:
    return draft.numbers.get(LINKED[skill], 0)


def _entry(item: Item) -> _Entry:
    tokens = item.tokens
    end = next(
        (
            at
            for at, each in enumerate(tokens)
            if each.kind not in ("word", "mark") or FORCE.fullmatch(each.text)
        ),
        len(tokens),
    )
    entry = _Entry(item.text, skills_named(text_of(tokens[:end])))
    for at in range(end, len(tokens)):
        token, before, after = tokens[at], token_at(tokens, at - 1), token_at(tokens, at + 1)
        if token.kind == "bracket":
            _read_bracket(entry, token)
        elif token.text.isdecimal() and len(token.text) < 3:
            is_pool = (
                after.word in ("dice", "wurfel") or before.word == "pool" or after.text.lower() in ("d", "d6")
            )
            if is_pool or (before.text == "=" and entry.number):
                entry.pool = int(token.text)
            elif entry.number is None:
                entry.number = int(token.text)
            else:
                entry.unused.append(token)
        elif pool := token.kind == "dice" and _POOL.fullmatch(token.text):
            entry.pool = int(pool[2])
        elif token.kind not in ("mark", "dice") and token.word not in (
            *AFTER_RATING,
            "d",
            "f",
            "force",
            "ks",
        ):
            entry.unused.append(token)
    return entry


def _read_bracket(entry: _Entry, token: Token) -> None:
    inside = token.inside
    if pool := _POOL.fullmatch(inside):
        entry.pool = int(pool[1] or pool[2])
    elif re.fullmatch(r"\+ ?[0-9]", inside):
        entry.bonus = int(inside[1:])
    elif re.fullmatch("[0-9]{1,2}", inside) and entry.number is None:
        entry.number = int(inside)
    elif re.fullmatch("[0-9]{1,2}", inside) and entry.bracket is None:
        entry.bracket = token
    elif _GROUP.fullmatch(inside) or FORCE.fullmatch(inside) or slug(inside) in ATTRIBUTES:
        return
    elif len(inside.split()) > 2 * (1 + inside.count(",")) + 2:
        # That is a remark, and no specialization.
        entry.unused.append(token)
    elif names := [name for part in parts_of(inside) if (name := re.sub("[+0-9]", "", part).strip(" :()"))]:
        entry.specializations += map(in_english, names)
    else:
        entry.unused.append(token)


def _as_pool(entry: _Entry) -> None:
    """After a pool, a square bracket is its limit, and a round one the pool augmented or specialized."""
    entry.pool, entry.number = entry.number, None
    if entry.bracket and entry.bracket.text.startswith("(") and not entry.specializations:
        entry.pool = max(int(entry.bracket.inside), entry.pool or 0)
    entry.bracket = None


def _take(draft: Draft, entry: _Entry, skill: str, force: int | None, rated: int) -> bool:
    attribute, rating, pool = _attribute(draft, skill), entry.number, entry.pool
    if rating is not None and entry.bracket:
        raised = int(entry.bracket.inside)
        if entry.specializations and raised == rating + SPECIALIZATION_DICE:
            raised = rating
        if raised > rating and raised >= rating + attribute:
            pool = raised
            draft.assume("A skill's bracket that is at least its rating plus its attribute is its dice pool")
        elif raised >= rating:
            rating = raised
        elif entry.bracket not in entry.unused:
            entry.unused.append(entry.bracket)
    if rating is None and pool is not None:
        rating = rated or pool - attribute
        if rating < 1:
            return False
        if not rated:
            draft.assume("Each skill's rating is its dice pool less its attribute")
    # A spirit has each of its skills at its Force.
    rating = force if rating is None else rating
    if rating is None:
        return False
    rate(draft, skill, rating)
    if pool is not None and pool != rating + attribute:
        draft.skill_dice[skill] = pool - rating - attribute
    elif entry.bonus and not entry.specializations:
        draft.skill_dice[skill] = entry.bonus
    note_specializations(draft, skill, entry.specializations)
    return True
