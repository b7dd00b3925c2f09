"""The panel mechanism, on a page that belongs to no game."""

import pytest
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.requests import Attack
from bot.rules.common.panels.address import opener
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.pages import OUT_OF_DATE, Chosen, answer

CROWD = [f"Guard{number}" for number in range(1, 101)]


def page(names, panel):
    panel.stamp = str(len(names)).encode()
    items = [Item(name) for name in names]
    target = panel.pick("t", "Target", items)
    others = panel.pick_several("o", "Others", items)
    for key in "abcd":
        panel.pick(key, f"Menu {key}", [Item("yes"), Item("no")])
    panel.action("Attack", Attack(target=",".join([target, *others])))


def opened(names):
    return answer({"attack": page}, names, opener("Actions…", "attack").press)


def control(report, label):
    return next(offer for offer in report.offers if offer.label == label)


def tap(names, report, label, *chosen):
    offer = control(report, label)
    ids = [next(o.id for o in offer.options if o.label.startswith(each)) for each in chosen]
    return answer({"attack": page}, names, replace(offer.press, values=tuple(ids)))


def test_each_of_a_hundred_items_is_on_some_shelf():
    report, seen = opened(CROWD), set()
    for link in [each.label for each in control(report, "Target").options if each.label.startswith("▸")]:
        for shown in (report, tap(CROWD, report, "Target", link)):
            options = control(shown, "Target").options
            assert len(options) <= 25
            seen |= {each.label for each in options}
    assert seen >= set(CROWD)


def test_picks_on_other_shelves_are_kept():
    report = tap(CROWD, opened(CROWD), "Others", "Guard2", "▸ More: Guard96")
    report = tap(CROWD, report, "Others", "Guard100")
    assert tap(CROWD, report, "Attack").request == Attack(target="Guard1,Guard2,Guard100")


def test_menus_that_do_not_fit_are_behind_more():
    first = opened(["Ana", "Bo"])
    labels = [each.label for each in first.offers]
    assert labels == [
        "Target",
        "Others",
        "Menu a",
        "Menu b",
        "Attack",
        "More…",
    ]
    second = tap(["Ana", "Bo"], tap(["Ana", "Bo"], first, "Target", "Bo"), "More…")
    assert [each.label for each in second.offers] == ["Menu c", "Menu d", "Attack", "Back"]
    assert tap(["Ana", "Bo"], second, "Attack").request == Attack(target="Bo")


def test_a_pick_that_has_gone_says_so_and_takes_no_action():
    report = tap(["Ana", "Bo"], opened(["Ana", "Bo"]), "Target", "Bo")
    assert OUT_OF_DATE not in report.entries
    for label in ("More…", "Attack"):
        again = tap(["Ana", "Cy"], report, label)
        assert not isinstance(again, Chosen) and OUT_OF_DATE in again.entries


def test_a_changed_stamp_makes_the_same_request_stale():
    assert OUT_OF_DATE in tap(["Ana", "Bo"], opened(["Ana"]), "Attack").entries


def test_more_picks_than_an_id_holds_are_refused():
    report = tap(CROWD, opened(CROWD), "Others", *(f"Guard{n}" for n in range(2, 20)), "▸ More: Guard20")
    with pytest.raises(Refusal, match="whole group"):
        tap(CROWD, report, "Others", *(f"Guard{n}" for n in range(20, 39)))
