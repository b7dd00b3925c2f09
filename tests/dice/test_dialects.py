"""Dice as the users of other bots type them: each piece is applied or refused, never left in the label."""

import pytest

SUMS = [
    ("4d6 k3", "6 5 4 1", 15),
    ("4d6 keep 3", "6 5 4 1", 15),
    ("4d6 drop lowest", "1 5 4 6", 15),
    ("4d6d1", "6 5 4 1", 15),
    ("4d6pl1", "6 5 4 1", 15),
    ("4d6ph1", "6 5 4 1", 10),
    ("4d6dl1dh1", "6 5 4 1", 9),
    ("4d6+2 k3", "6 5 4 1", 17),
    ("4d6 stats k3", "6 5 4 1", 15),
    ("2d20 kl1", "17 3", 3),
    ("2d20 kh", "3 17", 17),
    ("2d20kh 10m away", "3 17", 17),
    ("1d20 adv", "3 17", 17),
    ("d20+5 stealth dis", "17 3", 8),
    ("1d20+1d4 with advantage", "3 17 | 4", 21),
    ("+d20", "3 17", 17),
    ("-d20+1", "3 17", 4),
    ("9+2W6", "3 4", 16),
    ("2d8 [acid] + 1d4 [cold]", "8 7 | 3", 18),
    ("2d8[physical]+1d4[fire]", "8 7 | 3", 18),
    ("1d8 slashing + 2d6 sneak attack - 1", "8 | 3 3", 13),
    ("(2d6+3)*2", "4 5", 24),
    ("2d6 * 2 + 1", "4 5", 19),
    ("2d6 x 2", "4 5", 18),
    ("1d6/2", "5", 2),
    ("1d6/2 + 1d6/2", "5 | 3", 4),
    ("ceil(1d6/2)", "5", 3),
    ("1d20+(-1)", "10", 9),
    ("1d20 + -1", "10", 9),
    ("1d20 — 2", "10", 8),
    ("3d6 r2", "1 2 6 | 1 4", 11),
    ("3d6ro2", "1 2 6 | 2", 9),
    ("2d6ro<3", "1 2 | 5 1", 6),
    ("2d6rr1", "1 4 | 1 | 3", 7),
    ("2d6 ir2", "1 4 | 2 | 3", 7),
    ("3d6mi3", "1 2 6", 12),
    ("3d6max4", "1 2 6", 7),
    ("2d10x", "10 1 | 10 | 2", 23),
    ("2d10xo", "10 1 | 10", 21),
    ("2d10 ie9", "9 1 | 10 | 2", 22),
    ("2d6!!kh1", "6 5 | 6 | 1", 13),
    ("2d8 ! fire damage", "8 1", 9),
    ("(Attack) 1d20 + 5", "10", 15),
    ("/r 1d20+1", "10", 11),
]
COUNTS = [
    *((text, "6 5 4 1", 8, 2) for text in ("8d6>5", "8d6>>5", "8d6t5", "8d6 t5", "8d6cs>=5", "8d6cs>4")),
    *((text, "6 5 4 1", 8, 2) for text in ("sr8", "SR6+2", "8W6 >= 5", "(6+2)d6>5", "(3+1)*2", "17/2")),
    *((text, "6 5 2 2 | 5", 4, 3) for text in ("4d6 t5 ie6", "4!", "sr4!", "4d6!", "4d6>5!", "4d6!>>5")),
    *((text, "6 5 2 2 | 5", 4, 3) for text in ("4d6!>5", "4d6x6cs>=5", "4d6!cs>=5")),
    *(
        (text, "6 6 5 5 5", 9, 3)
        for text in ("9 [3]", "9[3]", "9 limit 3", "9 sneaking [limit 3]", "9d6 [3]")
    ),
    ("4d6! [2]", "6 5 2 2 | 5", 4, 2),
    ("9 [none]", "6 6 5 5 5", 9, 5),
    ("12 - 2 hurt - 3 fog", "5", 7, 1),
    ("6 aim + 5 rifle", "5", 11, 1),
    ("10 [4] - 2 hurt", "5 5 5 5 5", 8, 4),
    ("3d10 t7", "9 7 2", 3, 2),
    ("3d10>7 [1]", "9 7 2", 3, 1),
    ("3d10cs>7", "9 7 2", 3, 1),
    ("3d10<7", "9 7 2", 3, 2),
    ("3d6=6", "6 5 6", 3, 2),
    ("3d6!! t8", "6 6 5 | 2 1", 3, 1),
]
REFUSED = {
    "6d6 exploding": "exploding",
    "4d6 reroll ones": "reroll",
    "2d20 highest": "highest",
    "1d20 ea": "ea",
    "2 W 6": "W",
    "12 l 5": "l",
    "4dF": "4dF",
    "5d10 t8 f1": "f1",
    "3d6!p": "3d6!p",
    "4d6 km2": "km2",
    "4d6k>3": "k>3",
    "10d6 cf<2": "cf<2",
    "{4d6,3d8}kh1": "{4d6,3d8}kh1",
    "1d20 attack 1d4": "1d4",
    "1d20+5>15": ">15",
    "1d20+5 dc 15": "dc",
    "12 vs 8": "vs",
    "12 edge 3": "edge",
    "2d6>7": ">7",
    "2d6x2": "x2",
    "2d6 adv": "adv",
    "12 k3": "k3",
    "12 (5)": "(5)",
    "12 5": "5",
    "12 [5": "[5",
    "12 [0]": "[0]",
    "12 [4] [5]": "[5]",
    "12 [astral]": "[astral]",
    "12 [force]": "[force]",
    "12 [physical]": "[physical]",
    "2d8+1 [5]": "[5]",
    "12 wounds-2": "wounds-2",
    "12 pistols + agility": "pistols + agility",
    "12d6>5+2": "12d6>5",
    "sr12+1d6": "1d6",
    "1d6+1d8 k1+2 r1": "r1",
    "1d6rr<7": "rr<7",
}
LABELS = [
    "perception",
    "dex save",
    "kill the lights",
    "(urban)",
    "shoot R2",
    "AK-97",
    "2nd shot",
    "10m away",
    "50% cover",
    "run! 3 left",
    "shot #2",
    "agility + pistols",
    "sneak - past the guard",
    "hide/seek",
    "take advantage",
    "exploding barrel",
    "highest ledge",
    "Ares Predator V, 20 m",
]


@pytest.mark.parametrize(("text", "faces", "total"), SUMS)
def test_a_sum(table, text, faces, total):
    assert table(f'dice {faces}\n/roll dice:"{text}"').roll("test")["total"] == total


@pytest.mark.parametrize(("text", "faces", "pool", "hits"), COUNTS)
def test_a_count(table, text, faces, pool, hits):
    roll = table(f'dice {faces}\n/roll dice:"{text}"').roll("test")
    assert (roll["pool"], roll["hits"]) == (pool, hits)


@pytest.mark.parametrize(("text", "word"), REFUSED.items())
def test_a_refusal_points_at_the_word_and_shows_a_roll(table, text, word):
    refusal = table.refused(f'/roll dice:"{text}"')
    assert f"“{word}”" in refusal and any(way in refusal for way in ("as in", "Try", "/roll"))


@pytest.mark.parametrize("label", LABELS)
def test_words_stay_a_label(table, label):
    roll = table(f'/roll dice:"12 {label}"').roll("test")
    assert (roll["pool"], roll["label"]) == (12, label)


def test_anything_may_follow_a_comment_mark(table):
    roll = table('/roll dice:"12 # shot - 2 of 3"').roll("test")
    assert (roll["pool"], roll["label"]) == (12, "shot - 2 of 3")


def test_the_card_says_how_it_read_the_roll(table):
    assert "4d6, keep the highest 3" in table('/roll dice:"4d6 k3"').text
    assert "hits on 5 or more" in table("/roll dice:8d6>5").text
    assert "7 dice = 12 − hurt 2 − fog 3 · limit 4" in table('/roll dice:"12 - 2 hurt - 3 fog [4]"').text


def test_a_pool_in_another_bots_words_glitches_and_takes_edge(table):
    assert table("dice 1 1 5\n/roll dice:3d6>5").roll("test")["glitch"] == "glitch"
    assert table("dice 5 5\npress Second Chance").roll("test")["hits"] == 3


def test_exploding_d6_with_a_modifier_or_threshold_are_a_sum(table):
    assert table("dice 6 2 | 3\n/roll dice:2d6! modifier:2").roll("test")["total"] == 13
    assert "11 (success)" in table("dice 6 2 | 3\n/roll dice:2d6! threshold:10").text


def test_several_rolls_share_a_card_a_budget_and_again(table):
    line = table('dice 8 7 | 3 | 5 5\n/roll dice:"2d8 hit ; 1d4; 6 [1]"')
    assert [roll.get("total") or roll["hits"] for roll in line.rolls] == [15, 3, 1]
    assert "rolls 2d8; 1d4; 6 [1]" in line.text
    assert len(table("press Again").rolls) == 3
    assert "1,000" in table.refused('/roll dice:"600d8; 600d8"')
    assert "edge" in table.refused('/roll dice:"6; 8" edge:2')
    assert len(table('/roll dice:"6 4d6 k3"').rolls) == 6


def test_a_limit_by_name_is_the_sheets(table):
    table('/combat start\n@alice /combat add name:Ghost stats:"B3 R3 S3 L5 I5 W3 C1 agility=6 pistols=5"')
    limits = {
        name: table(f'@alice /roll dice:"12 [{name}]"').roll("test")["limit"]
        for name in ("physical", "Mental", "social")
    }
    assert limits == {"physical": 4, "Mental": 6, "social": 4}
    roll = table('@alice /roll dice:"agility + 2 aim + pistols [5] - 1 fog"').roll("test")
    assert (roll["pool"], roll["limit"]) == (12, 5)
    assert table("@alice /roll dice:agility*2").roll("test")["pool"] == 12
    assert "disagree" in table.refused('/roll dice:"12 [5]" limit:4')


def test_the_other_side_may_have_a_limit(table):
    assert "Wins by 1" in table('dice 5 5 | 6 6 6\n/roll dice:6 opposed:"6 [1]"').text


def test_in_a_shadowrun_2_fight(table):
    table("/combat start rules:sr2")
    roll = table('dice 4 5\n/roll dice:"6 skill + 2 pool"').roll("test")
    assert (roll["pool"], roll["tn"], roll["hits"]) == (8, 4, 2)
    assert table("dice 4 5\n/roll dice:8d6>5").roll("test")["hits"] == 1
    assert "limit" in table.refused('/roll dice:"6 [3]"')
    assert table('dice 6 5 4 1\n/roll dice:"4d6 k3; 6"').rolls[0]["total"] == 15


def test_in_a_newera_fight(table):
    table("/combat start rules:newera\n@alice /combat add name:Ash")
    plain = table('dice 17\n@alice /roll dice:"perception+2"').roll("test")["total"]
    for text in ("perception+2 adv", "1d20 + perception + 2 torch adv"):
        assert table(f'dice 3 17\n@alice /roll dice:"{text}"').roll("test")["total"] == plain
    assert len(table('@alice /roll dice:"perception; 2d6"').rolls) == 2
    assert table("dice 5 4\n/roll dice:8d6>5").roll("test")["hits"] == 1
    table.refused('@alice /roll dice:"perception [3]"')


def test_in_a_macro(table):
    table('/macro save name:shot command:"12 - 2 hurt [3]; 2d6*2"')
    first, second = table("dice 5 5 5 5 | 3 4\n/macro run name:shot").rolls
    assert (first["pool"], first["hits"], second["total"]) == (10, 3, 14)
    assert "f1" in table.refused('/macro save name:bad command:"5d10 t8 f1"')
