"""Discord sends a box's text as it stands: with its quotes, and with a picked choice's label."""

import random
import re

import pytest
from discord import AppCommandOptionType as OptionType

from benchmarks.standin.payloads import Member
from benchmarks.standin.server import GM
from bot.client.embeds import COLOURS
from bot.client.quotes import unquoted
from bot.console.commands import player_named
from bot.model.choices import Typing
from bot.model.requests import ShowHelp
from bot.resolver.help_pages import PAGES
from cogs.reader import all_commands
from tests.hosting.hosted import ALICE, TABLE

GUNNER = {"stats": "agility=6 pistols=5 automatics=5 magic=5 spellcasting=5", "weapons": "Ares Alpha"}
SCENES = {
    "between fights": [
        ("character create", {"name": "Al · Bo", **GUNNER}),
        ("macro save", {"name": "Twice · hard", "command": "/attack target:G1,G2 " + "x" * 90}),
    ],
    "sr5": [
        ("combat start", {}),
        ("combat add", {"name": "Ghost", "member": ALICE, **GUNNER}),
        ("combat add", {"name": "G", "count": 3}),
        ("combat add", {"name": "G1 · the boss"}),
        ("effect add", {"target": "Ghost", "name": "Hexed · badly", "modifier": -1}),
        ("combat next", {}),
    ],
    "sr2": [
        ("combat start", {"rules": "sr2"}),
        ("combat add", {"name": "Ghost", "member": ALICE}),
        ("combat add", {"name": "G", "count": 3}),
        ("combat next", {}),
        ("chase start", {}),
        ("chase add", {"name": "Van", "side": "quarry", "stats": "handling=4 body=3 speed=60/180 skill=5"}),
        ("chase add", {"name": "Cop", "side": "pursuer", "stats": "handling=4 body=3 speed=60/180 skill=5"}),
        ("chase next", {}),
    ],
    "newera": [
        ("combat start", {"rules": "newera"}),
        ("combat add", {"name": "Ghost", "member": ALICE}),
        ("combat add", {"name": "G", "count": 3}),
        ("combat next", {}),
    ],
}
# What the options that others depend on are filled with.
CONTEXT = {"as": "Ghost", "target": "G1", "shot": "Knee"}


class Requests:
    """Sends commands through the real client, and gives the request that each becomes, unplayed."""

    def __init__(self, hosted, monkeypatch):
        self.discord, submit = hosted.discord, hosted.bot.submit

        async def record(interaction, request):
            self.last = request
            await submit(interaction, ShowHelp())

        monkeypatch.setattr(hosted.bot, "submit", record)

    async def of(self, command, options):
        self.last = None
        await self.discord.slash(TABLE, command.qualified_name, **options)
        return self.last


def needed_by(command):
    """A value for each option that Discord will not send the command without."""
    return {each.display_name: sample(each) for each in command.parameters if each.required}


def sample(parameter):
    if parameter.choices:
        return parameter.choices[0].value
    return "12" if parameter.type is OptionType.string else parameter.min_value


async def set_up(hosted, scene):
    for command, options in SCENES[scene]:
        assert not is_refusal(await hosted.slash(command, **options))


def is_refusal(sent):
    return sent.messages[0]["embeds"][0]["color"] == COLOURS["warning"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ('"agility=6 pistols=5"', "agility=6 pistols=5"),
        (" “Ares Predator V” ", "Ares Predator V"),
        ('“half curled"', "half curled"),
        ("„Geist“", "Geist"),
        ("‘Ghost’", "Ghost"),
        ("'O'Brien'", "O'Brien"),
        ('"Devils\' Own"', "Devils' Own"),
        ('"/attack target:"Big Al""', '/attack target:"Big Al"'),
        ('""Slick" Rick"', '"Slick" Rick'),
    ],
)
def test_quotes_around_a_value_come_off(typed, meant):
    assert unquoted(typed) == meant


@pytest.mark.parametrize(
    "typed", ['"a" "b"', "“a”, “b”", "'Tis Al's", '"Slick" Rick', "'a' or 'b'", '"', '""']
)
def test_other_quotes_and_apostrophes_stay(typed):
    assert unquoted(typed) == typed


async def test_quotes_do_no_harm_in_any_option_of_any_command(hosted, monkeypatch):
    requests = Requests(hosted, monkeypatch)
    for command in all_commands().values():
        boxes = [each for each in command.parameters if each.type is OptionType.string and not each.choices]
        plain = needed_by(command) | {each.display_name: "12" for each in boxes}
        expected = await requests.of(command, plain)
        assert expected is not None, command.qualified_name
        for quoted in ('"12"', "“12”"):
            typed = plain | {each.display_name: quoted for each in boxes}
            assert await requests.of(command, typed) == expected


async def test_quotes_do_no_harm_in_a_form(fight, discord):
    (card,) = (await fight.slash("attack", member=ALICE, target="Guard")).messages
    (other,) = (await discord.click(card, "Other", ALICE)).messages
    opened = await discord.click(other, "Fix", ALICE)
    fixed = await discord.fill(opened, ALICE, modifier='"2"', range="“short”")
    assert fixed.is_public and "modifier 2, range short" in str(fixed.messages)


@pytest.mark.parametrize("scene", SCENES)
async def test_every_label_means_its_value(hosted, discord, monkeypatch, scene):
    await set_up(hosted, scene)
    requests, chance, tried = Requests(hosted, monkeypatch), random.Random(1), 0
    for name, command in all_commands().items():
        given = {each.display_name for each in command.parameters} & CONTEXT.keys()
        others = needed_by(command)
        if scene != "between fights" and not name.startswith("chase"):
            others |= {key: CONTEXT[key] for key in sorted(given)}
        for option in [each.display_name for each in command.parameters if each.autocomplete]:
            rest = {key: value for key, value in others.items() if key != option}
            typed = ""
            for _ in range(3 if Typing(name, option).is_list else 1):
                choices = await discord.complete(TABLE, name, **rest, **{option: typed})
                for choice in choices:
                    assert len(choice["name"]) <= 100
                    if choice["name"] != choice["value"]:
                        tried += 1
                        by_label = await requests.of(command, rest | {option: choice["name"]})
                        assert by_label == await requests.of(command, rest | {option: choice["value"]})
                if choices:
                    typed = chance.choice(choices)["name"] + ","
    assert tried > 50


async def test_a_label_holds_while_the_user_types_on_and_in_the_other_options(hosted, discord):
    await set_up(hosted, "sr5")

    async def offered(command, **options):
        return [each["value"] for each in await discord.complete(TABLE, command, ALICE, **options)]

    assert await offered("attack", target="G2 · unhurt") == ["G2"]
    assert await offered("attack", target="G2 · unhurt, G3") == ["G2,G3"]
    assert await offered("effect remove", target="“Ghost · unhurt”", name="") == ["Hexed · badly"]
    (rifle,) = await discord.complete(TABLE, "attack", ALICE, weapon="Ares Alpha")
    assert "Full Auto" in await offered("attack", target="G2 · unhurt", weapon=rifle["name"], action="")


@pytest.mark.parametrize(
    ("command", "option", "typed", "meant"),
    [
        ("attack", "target", "G2 · unhurt,G3", "G2,G3"),
        ("attack", "target", "G2 · badly hurt", "G2"),
        ("attack", "target", "G1 · the boss", "G1 · the boss"),
        ("attack", "target", "G1 · the b", "G1 · the b"),
        ("attack", "target", "G1 · the boss · down", "G1 · the boss"),
        ("attack", "target", "G2 · G3", "G2 · G3"),
        ("attack", "target", "G2 · unhurt · G3", "G2 · G3"),
        ("attack", "target", "G2 · unhurt G3", "G2 G3"),
        ("attack", "target", "G2 · unhurt@5", "G2@5"),
        ("attack", "target", "G2 · badly hurt@5", "G2@5"),
        ("attack", "target", "G2 · unhurt+G3", "G2+G3"),
        ("attack", "target", "G2 · badly hurt and g3", "G2 · badly hurt and g3"),
        ("attack", "range", "12 · metres", "12"),
        ("effect add", "name", "Narcoject · A tranquilizer.", "Narcoject"),
        ("effect add", "name", "Narcoject · my own brew", "Narcoject · my own brew"),
        ("weapon add", "name", "Zip · home made", "Zip · home made"),
        ("combat add", "name", "G2 · unhurt", "G2 · unhurt"),
        ("roll", "dice", "6 sneak · past the dog", "6 sneak · past the dog"),
    ],
)
async def test_an_old_label_is_read_and_a_users_own_text_is_kept(
    hosted, monkeypatch, command, option, typed, meant
):
    await set_up(hosted, "sr5")
    command = all_commands()[command]
    request = await Requests(hosted, monkeypatch).of(command, needed_by(command) | {option: typed})
    assert getattr(request, option) == meant


def examples_on(topic):
    """Each command that a help page shows with options, as the boxes that Discord makes of it."""
    names = "|".join(sorted(all_commands(), key=len, reverse=True))
    pair = r' ([\w-]+):("[^"]*"|\S*[^\s.,])'
    text = "\n".join(line for lines in PAGES[topic][1].values() for line in lines)
    for example in re.finditer(rf"/({names})((?:{pair})+)", text):
        yield example[1], dict(re.findall(pair, example[2]))


def as_sent(parameter, text):
    if parameter.type is OptionType.integer:
        return int(text)
    if parameter.type is OptionType.user:
        return Member(player_named(text).id)
    return text == "true" if parameter.type is OptionType.boolean else text


@pytest.mark.parametrize("topic", PAGES)
async def test_every_example_in_help_is_accepted_as_shown(hosted, topic):
    examples = list(examples_on(topic))
    assert examples
    for channel, (name, boxes) in enumerate(examples, 10):
        parameters = {each.display_name: each for each in all_commands()[name].parameters}
        options = {key: as_sent(parameters[key], text) for key, text in boxes.items()}
        if name == "roll" and not options["dice"][0].isdigit():
            await hosted.slash("character create", channel, member=ALICE, name=f"Runner{channel}")
        if name not in ("combat start", "roll"):
            await hosted.slash("combat start", channel)
        if name not in ("combat start", "roll", "combat add"):
            await hosted.slash("combat add", channel, member=ALICE, name="Ghost", **GUNNER)
            await hosted.slash("combat add", channel, name="G", count=2, **GUNNER)
        member = GM if topic == "gm" or name in ("combat start", "chase start") else ALICE
        sent = await hosted.slash(name, channel, member=member, **options)
        assert not is_refusal(sent), sent.text
