"""The fight that the load benchmark plays in each channel: four runners and six guards."""

from typing import Any

from benchmarks.standin.server import GM, Discord, Sent

RUNNERS = ("Ghost", "Wisp", "Brick", "Moth")
GUARDS = tuple(f"G{number}" for number in range(1, 7))
EVERYONE = ",".join(RUNNERS + GUARDS)
# Hits do their damage, but nobody drops out of the run.
LONG_MONITORS = "physical-boxes=30 stun-boxes=30"
RUNNER = "body=6 agility=5 reaction=4 intuition=4 willpower=6 edge=3 pistols=4 armor=15 " + LONG_MONITORS
GUARD = "body=6 agility=4 reaction=4 intuition=3 willpower=6 pistols=4 armor=15 " + LONG_MONITORS
PISTOL = "Colt America L36"


class SetUpRefused(Exception):
    pass


async def set_up(discord: Discord, channel: int) -> None:
    await _must(discord, channel, "combat start")
    for member, name in enumerate(RUNNERS, GM + 1):
        await _must(discord, channel, "combat add", member, name=name, stats=RUNNER, weapons=PISTOL)
        # With a standing order, an attack on a player is resolved whole by one command too.
        await discord.slash(channel, "defend", member, order="plain")
    await discord.slash(channel, "combat add", name="G", count=len(GUARDS), stats=GUARD, weapons=PISTOL)
    await _must(discord, channel, "combat next")


async def attack(discord: Discord, channel: int, number: int) -> Sent:
    """The ten take turns, each side firing on the other."""
    actor = (RUNNERS + GUARDS)[number % 10]
    enemies = GUARDS if actor in RUNNERS else RUNNERS
    return await discord.slash(channel, "attack", as_=actor, target=enemies[number // 3 % len(enemies)])


async def play_pass(discord: Discord, channel: int) -> None:
    """22 steps: ten attacks, each ending its phase, then everyone is healed and reloads."""
    for number in range(10):
        await attack(discord, channel, number)
        await _must(discord, channel, "combat next")
    await _must(discord, channel, "heal", target=EVERYONE, amount="all")
    await discord.slash(channel, "reload", as_=EVERYONE)


async def _must(discord: Discord, channel: int, command: str, member: int = GM, **options: Any) -> None:
    sent = await discord.slash(channel, command, member, **options)
    if not sent.is_public:
        raise SetUpRefused(f"/{command} {options}: {sent.text}")
