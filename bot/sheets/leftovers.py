"""Lists the things in a file that its reader did not use, a heading to a line."""

from bot.model.character import LONGEST_REMARK
from bot.sheets.draft import Draft

LONGEST_NAME = 60


class Leftovers:
    def __init__(self) -> None:
        self._names: dict[str, dict[str, None]] = {}

    def add(self, heading: str, name: str) -> None:
        if name:
            self._names.setdefault(heading[:LONGEST_NAME], {})[name[:LONGEST_NAME]] = None

    def report(self, draft: Draft) -> None:
        """A long list goes on in further lines, since a remark is cut at its limit."""
        for heading, names in self._names.items():
            lines: list[str] = []
            for name in names:
                if lines and len(lines[-1]) + len(f"; {name}") <= LONGEST_REMARK:
                    lines[-1] += f"; {name}"
                else:
                    lines.append(f"{heading}: {name}")
            for line in lines:
                draft.skip(line)
