"""The interactive prompt: history, and completion of commands, options and their values."""

import re
from collections.abc import AsyncGenerator, AsyncIterator, Iterable

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from bot.console.commands import all_commands, find_command, player_named, read_pairs
from bot.console.session import GM, Session
from bot.errors import Refusal
from bot.model.choices import Choice, Typing

_VALUE_BEING_TYPED = re.compile(r'(?<!\S)([\w-]+):("[^"]*|[^\s"]*)$')


async def completions(session: Session, text: str) -> list[Completion]:
    speaker = re.match(r"@(\S+)\s+", text)
    player, text = (player_named(speaker[1]), text[speaker.end() :]) if speaker else (GM, text)
    if text.startswith("press "):
        return _starting(session.buttons.labels(player), text.removeprefix("press "))
    if names := _starting([*(f"/{name}" for name in all_commands()), "press", "choose", "dice"], text):
        return names
    typing = _VALUE_BEING_TYPED.search(text)
    try:
        head, given = read_pairs(text[: typing.start()] if typing else text.rpartition(" ")[0])
        command, _ = find_command(head)
    except Refusal:
        return []
    options = {parameter.display_name: parameter for parameter in command.parameters}
    if not typing:
        return _starting([f"{name}:" for name in options if name not in given], text.rpartition(" ")[2])
    if typing[1] not in options:
        return []
    typed = typing[2].lstrip('"')
    choices = [Choice(choice.name) for choice in options[typing[1]].choices if choice.name.startswith(typed)]
    if options[typing[1]].autocomplete:
        asked = Typing(command.qualified_name, typing[1], typed, given)
        choices = await session.table.complete(session.call(player), asked)
    return [
        Completion(f'"{c.value}"' if " " in c.value else c.value, -len(typing[2]), c.value, c.detail)
        for c in choices
    ]


async def typed_lines(session: Session) -> AsyncIterator[str]:
    prompt: PromptSession[str] = PromptSession("nethits> ", completer=_TableCompleter(session))
    while True:
        try:
            text = await prompt.prompt_async()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        if text.strip() in ("quit", "exit"):
            return
        yield text


def _starting(words: Iterable[str], typed: str) -> list[Completion]:
    return [Completion(word, -len(typed)) for word in words if word.lower().startswith(typed.lower())]


class _TableCompleter(Completer):
    def __init__(self, session: Session) -> None:
        self.session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        # Required by the base class; an asynchronous prompt only calls the method below.
        return ()

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        for completion in await completions(self.session, document.text_before_cursor):
            yield completion
