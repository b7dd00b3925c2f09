"""The errors that are a user's to read. Anything else that is raised is our fault."""


class Refusal(Exception):
    """A request that changes nothing, with the cause and the way out.

    `secret` is shown only to the GM, because it holds an NPC's numbers.
    """

    def __init__(self, text: str, *, secret: str = "") -> None:
        super().__init__(text)
        self.text = text
        self.secret = secret


class NotYours(Refusal):
    """The caller may not do this, though someone else may."""


class Stale(Refusal):
    """A button that does not apply now."""


class TableFault(Exception):
    """A mistake in a rule table, which stops the start. It is for whoever edited the table."""
