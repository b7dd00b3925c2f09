"""The two kinds of press that a private panel has, which the table and the hosts tell apart."""

from bot.model.requests import Press, Request

# Opens a panel, or changes what it shows. It is a question, and never a step.
SHOW = "panel"
# Takes one of a panel's actions.
DO = "do"
# The key of every panel's report. A user's newest panel supersedes their others.
PANEL_KEY = "panel"


def shows_panel(request: Request) -> bool:
    return isinstance(request, Press) and request.verb == SHOW


def opens_panel(press: Press) -> bool:
    """Whether it shows a page with nothing picked, as a card's button does."""
    return shows_panel(press) and press.option.endswith("///")
