"""The options that several of Shadowrun 5's handlers take."""

ACTING = "actor modifier edge force switches"
ADDING = "stats weapons count grunt unseen player"
# An attack's options, whether it is made in a fight, without one, or only asked about.
ATTACKING = f"{ACTING} weapon action range defense_modifier pool limit damage ap shot location effects at"
ATTACK_HINTS = {
    "pool_dice": "pool-dice are Shadowrun 2's Combat Pool. In Shadowrun 5, add dice with modifier."
}
ADDING_HINTS = {"spirit_force": 'spirit-force goes with a template, as in template:"air spirit".'}
