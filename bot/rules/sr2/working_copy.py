"""The working copy of a fight or a chase, both of which are played in phases."""

from typing import Any, ClassVar, TypeVar

from bot.model.requests import Scope
from bot.rules.common.working_copy import WorkingCopy
from bot.rules.sr2.contender import P, Phased

E = TypeVar("E", bound=Phased[Any])


class PhasedWorkingCopy(WorkingCopy[E, P]):
    # Where its buttons are sent.
    scope: ClassVar[Scope]
    # The command that moves it on.
    next_command: ClassVar[str]

    @property
    def actor(self) -> P | None:
        return self[self.encounter.actor] if self.encounter.actor else None
