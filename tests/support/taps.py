"""Play by tapping alone: only the controls that Discord would draw, each checked against its limits."""

from msgspec.structs import replace

from bot.cards.draw import drawn_offers
from bot.console.commands import player_named
from bot.console.output import as_json
from bot.model.redaction import redact
from tests.support.terminal import Line


class Screen:
    """One card as one user sees it. Tapping gives the first card of the answer."""

    def __init__(self, table, user, report, played=None):
        self.table, self.user, self.report, self.played = table, user, report, played
        self.controls = drawn_offers(redact(report, for_gm=report.private and user == "GM"))
        menus = [each for each in self.controls if each.options]
        assert len(menus) + -(-(len(self.controls) - len(menus)) // 5) <= 5
        assert len({each.press.id for each in self.controls}) == len(self.controls)
        assert all(len(each.press.id) <= 100 and len(each.options) <= 25 for each in self.controls)

    @classmethod
    def after(cls, table, text, user="GM"):
        """The last card that a typed line gives."""
        played = table.run(table.session.play(text))
        assert played.ok, as_json(played)["text"]
        return cls(table, user, played.reports[-1], played)

    def seen_by(self, user):
        assert not self.report.private
        return Screen(self.table, user, self.report, self.played)

    @property
    def labels(self):
        return [each.label for each in self.controls]

    @property
    def line(self):
        return Line(as_json(self.played))

    @property
    def result(self):
        """The last card of the same answer."""
        return Screen(self.table, self.user, self.played.reports[-1], self.played)

    def control(self, label):
        found = [each for each in self.controls if each.label.startswith(label)]
        assert found, f"{label} is not among {self.labels}"
        return next((each for each in found if each.label == label), found[0])

    def press(self, label):
        return self.send(self.control(label))

    def pick(self, menu, *chosen):
        """Goes on to a later screen, and to another shelf, if it must."""
        for screen in self.screens():
            if any(each.options and each.label.startswith(menu) for each in screen.controls):
                for shelf in screen.shelves(menu):
                    offer = shelf.control(menu)
                    options = sorted(offer.options, key=lambda each: len(each.label))
                    ids = [next((o.id for o in options if o.label.startswith(c)), None) for c in chosen]
                    if None not in ids:
                        return shelf.send(offer, *ids)
        raise AssertionError(f"No menu {menu} offers {chosen}")

    def options(self, menu):
        """Every label on every shelf of a menu, on whichever screen it is."""
        return {
            option.label
            for screen in self.screens()
            if any(each.options and each.label.startswith(menu) for each in screen.controls)
            for shelf in screen.shelves(menu)
            for option in shelf.control(menu).options
            if not option.label.startswith("▸")
        }

    def choices(self, menu):
        """Its buttons, and the menu that takes their place when they are many."""
        return {each.label for each in self.controls if not each.options} | self.options(menu)

    def picked(self, menu):
        offer = self.control(menu)
        return [option.label for option in offer.options if option.id in offer.picked]

    def screens(self):
        screen = self.press("Back") if "Back" in self.labels else self
        yield screen
        while "More…" in screen.labels:
            screen = screen.press("More…")
            yield screen

    def shelves(self, menu):
        unopened, seen = [self], set()
        yield self
        while unopened:
            screen = unopened.pop()
            offer = screen.control(menu)
            for link in [each.id for each in offer.options if each.label.startswith("▸")]:
                if link not in seen:
                    seen.add(link)
                    unopened.append(screen.send(offer, link))
                    yield unopened[-1]

    def send(self, offer, *values):
        session = self.table.session
        self.table.taps = getattr(self.table, "taps", 0) + 1
        call = session.call(player_named(self.user))
        played = self.table.run(session.table.play(call, replace(offer.press, values=values)))
        return Screen(self.table, self.user, played.reports[0] if played.reports else self.report, played)
