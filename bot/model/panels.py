"""The two kinds of press that a private panel has, which the table and the hosts tell apart."""

from bot.model.requests import Press, Request

# Opens a panel, or changes what it shows. It is a question, and never a step.
SHOW = "panel"
# Takes one of a panel's actions.
DO = "do"
# The key of every panel's report. A user's newest panel supersedes their others.
PANEL_KEY = "panel"
# The ids of the pages behind Actions…, Other… and Edge…, in every game that has them.
ACTIONS_PAGE, ANSWERS_PAGE, EDGE_PAGE = "actions", "card", "edge"


def shows_panel(request: Request) -> bool:
    return isinstance(request, Press) and request.verb == SHOW


def opens_panel(press: Press) -> bool:
    """Whether it shows a page with nothing picked, as a card's button does."""
    return shows_panel(press) and press.option.endswith("///")


def page_of(request: Request) -> str:
    """The id of the page that a press is on or opens, or nothing."""
    if isinstance(request, Press) and request.verb in (SHOW, DO):
        return request.option.partition("/")[0]
    return ""
