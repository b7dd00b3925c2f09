"""The table of the commands that a game plays, and of the options that each takes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from bot.errors import Refusal
from bot.model.requests import Request
from bot.rules.common.options import optional_fields, refuse_other_options

W = TypeVar("W")

# All that a button or a menu can carry.
PRESS = "ref option values fields actor"


@dataclass(frozen=True)
class Handler(Generic[W]):
    play: Callable[[W, Any], None]
    # The request's optional fields that `play` reads, with spaces between. Any other is refused.
    takes: str = ""
    # By field, the refusal of an option for which there is a better way out than leaving it out.
    hints: Mapping[str, str] = field(default_factory=dict)


class Handlers(Generic[W]):
    def __init__(self, game: str, handlers: Mapping[type[Request], Handler[W]]) -> None:
        self._game = game
        self.by_request = handlers
        for kind, handler in handlers.items():
            if unknown := {*handler.takes.split(), *handler.hints} - optional_fields(kind).keys():
                raise ValueError(f"{game}: {kind.__name__} has no optional field {min(unknown)}")

    def play(self, working: W, request: Request) -> None:
        self.check(request)
        self.by_request[type(request)].play(working, request)

    def check(self, request: Request) -> None:
        """Refuses another game's command, and any option that its handler does not take."""
        handler = self.by_request.get(type(request))
        if handler is None:
            commands = {kind.command for kind in self.by_request if kind.command.startswith("/")} | {
                "/calledshot"
            }
            raise Refusal(
                f"This channel's fight uses {self._game}, which has no {request.command}. "
                f"It offers {', '.join(sorted(commands))}."
            )
        by = f"In {self._game}, {request.command}"
        refuse_other_options(request, handler.takes, by=by, hints=handler.hints)
