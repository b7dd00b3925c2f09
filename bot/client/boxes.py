"""A command's option boxes: what their text means, and what to offer while it is typed."""

from discord import app_commands
from msgspec.structs import replace

from bot.client.labels import MAX_LABEL, SEPARATOR, label_of, without_labels
from bot.client.quotes import unquoted
from bot.model.choices import Typing
from bot.table.sitting import Call
from bot.table.table import Table
from cogs.reader import Command


async def read_boxes(table: Table, call: Call, command: Command, typed: dict[str, str]) -> dict[str, str]:
    """The text of each option, by its name in Discord, without quotes and with values for labels."""
    meant = {option: unquoted(text) for option, text in typed.items()}
    labelled = [option for option, text in meant.items() if SEPARATOR in text]
    if not labelled:
        return meant
    completed = {parameter.display_name for parameter in command.parameters if parameter.autocomplete}
    state = (await table.channels.peek(call.channel)).state
    everyone = [who for encounter in state.running for who in encounter.combatants.values()]
    names = {name for who in everyone for name in (who.name, who.group) if name}
    boxes = [
        Typing(command.qualified_name, option, meant[option]) for option in labelled if option in completed
    ]
    # What one option offers depends on the others, so each first gets a rough reading.
    meant |= {box.option: without_labels(box, (), names) for box in boxes}
    for box in boxes:
        others = {option: text for option, text in meant.items() if option != box.option}
        offered = await table.offered(call, replace(box, text=meant[box.option], others=others))
        meant[box.option] = without_labels(box, offered, names)
    return meant


async def complete_box(
    table: Table, call: Call, command: Command, option: str, typed: dict[str, str]
) -> list[app_commands.Choice[str]]:
    others = await read_boxes(table, call, command, typed)
    typing = Typing(command.qualified_name, option, others.pop(option), others)
    return [
        app_commands.Choice(name=label_of(choice, in_list=typing.is_list), value=choice.value)
        for choice in await table.complete(call, typing)
        if len(choice.value) <= MAX_LABEL
    ]
