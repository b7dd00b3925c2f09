"""The geometry, against a few lines of brute force."""

import math
from fractions import Fraction
from itertools import pairwise, product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.geometry.areas import cone, lane, metres_outside
from bot.geometry.ground import ground_of
from bot.geometry.obstacles import floor_plan
from bot.geometry.paths import cut_short, nearby, shortest_path
from bot.geometry.squares import Square, line_of, read_size, read_square
from bot.geometry.terrain import Cover, Door, Terrain

SIDE = 7
ALL = [Square(*each) for each in product(range(SIDE), repeat=2)]
squares = st.sampled_from(ALL)
corners = st.tuples(st.integers(0, SIDE), st.integers(0, SIDE))
thin_walls = st.lists(st.tuples(corners, corners).filter(lambda wall: wall[0] != wall[1]), max_size=4)
solid_walls = st.frozensets(squares, max_size=10)


def meet(one, other):
    """Whether two segments share a point, in exact arithmetic."""
    (a, b), (c, d) = ([tuple(map(Fraction, point)) for point in line] for line in (one, other))

    def side(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    overlap = all(min(a[i], b[i]) <= max(c[i], d[i]) and min(c[i], d[i]) <= max(a[i], b[i]) for i in (0, 1))
    return overlap and side(a, b, c) * side(a, b, d) <= 0 and side(c, d, a) * side(c, d, b) <= 0


def is_clear(start, end, thin, solid):
    outlines = [[(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)] for x, y in solid]
    walls = [*thin, *(edge for outline in outlines for edge in pairwise(outline))]
    return not any(meet((start.centre, end.centre), wall) for wall in walls)


def walked_by_steps(start, thin, solid):
    walked, changed = {start: 0}, [start]
    for here in changed:
        for there in (each for each in here.neighbours if each in ALL):
            further = walked[here] + math.dist(here, there)
            if further < walked.get(there, math.inf) - 1e-9 and is_clear(here, there, thin, solid):
                walked[there] = further
                changed.append(there)
    return walked


def built(thin=(), solid=(), windows=(), **parts):
    terrain = Terrain(columns=SIDE, rows=SIDE, walls=frozenset(solid), **parts)
    return ground_of(terrain, floor_plan(SIDE, SIDE, thin, windows))


def at(*names):
    return [read_square(name) for name in names]


@pytest.mark.parametrize(
    ("typed", "square"),
    [("A1", (0, 0)), ("c4", (2, 3)), (" Z 10", (25, 9)), ("AA1", (26, 0)), ("GR200", (199, 199))],
)
def test_a_square_is_its_column_and_row(typed, square):
    assert read_square(typed) == square
    assert str(Square(*square)) == typed.replace(" ", "").upper()


@pytest.mark.parametrize("typed", ["", "4C", "C0", "C", "C4 D5", "É4"])
def test_what_is_no_square_is_refused_with_an_example(typed):
    with pytest.raises(Refusal, match="as in C4"):
        read_square(typed)


def test_a_size_is_columns_by_rows_up_to_200():
    assert {read_size(each) for each in ("30x20", "30 X 20", "30×20", "30 by 20")} == {(30, 20)}
    with pytest.raises(Refusal, match="200 squares"):
        read_size("201x5")


@given(squares, squares)
def test_a_line_of_squares_has_no_gap(start, end):
    line = line_of(start, end)
    assert (line[0], line[-1]) == (start, end)
    assert all(one != other and one.touches(other) for one, other in pairwise(line))


@given(thin_walls, solid_walls, squares)
def test_walls_shield_what_brute_force_says(thin, solid, start):
    ground = built(thin, solid)
    assume(ground.has_room(start))
    others = [each for each in ALL[::3] if each != start]
    assert ground.in_the_open(start, others) == [end for end in others if is_clear(start, end, thin, solid)]


@given(thin_walls, st.frozensets(squares, max_size=5), squares, squares)
def test_a_path_crosses_no_wall_and_is_no_longer_than_any_by_steps(thin, solid, start, goal):
    ground = built(thin, solid)
    assume(all(ground.has_room(each) or each in solid for each in ALL) and not {start, goal} & solid)
    path, by_steps = shortest_path(ground, start, goal), walked_by_steps(start, thin, solid)
    if goal in by_steps:
        assert math.dist(start, goal) - 1e-5 <= path.metres <= by_steps[goal] + 1e-5
    if path:
        assert (path.turns[0], path.end) == (start, goal)
        assert all(is_clear(*leg, thin, solid) for leg in pairwise(path.turns))


@given(st.integers(1, SIDE - 1), st.floats(-0.4, 0.4), squares, squares)
def test_nobody_sees_or_walks_through_a_wall_across_the_map(column, offset, one, other):
    ground = built([((column + offset, -1), (column - offset, SIDE + 1))])
    apart = (one.column < column) != (other.column < column)
    assert ground.can_see(one, other) != apart
    assert (shortest_path(ground, one, other) is None) == apart


@given(squares, squares, st.integers(1, 10), squares)
def test_a_cone_holds_what_lies_within_its_widening_sides(apex, far_end, width, square):
    assume(apex != far_end)
    terrain, length = Terrain(columns=SIDE, rows=SIDE, scale=1.5), math.dist(apex, far_end)
    axis = complex(*far_end) - complex(*apex)
    seen = (complex(*square) - complex(*apex)) / axis * length
    inside = -1e-9 <= seen.real <= length + 1e-9 and abs(seen.imag) <= width / 3 * seen.real / length + 1e-9
    assert (metres_outside(terrain, cone(terrain, apex, far_end, width), square) == 0) == inside


def test_a_lane_runs_on_behind_someone():
    terrain = Terrain(columns=SIDE, rows=SIDE)
    behind = lane(terrain, *at("A2", "C2"), length=3, width=1)
    assert [str(each) for each in ALL if not metres_outside(terrain, behind, each)] == [
        "C2",
        "D2",
        "E2",
        "F2",
    ]


def test_a_shut_door_stops_sight_and_feet_and_a_window_only_feet():
    wall, gap = [((3, 0), (3, 2)), ((3, 3), (3, SIDE))], ((3, 2), (3, 3))
    ends = at("A3", "F3")
    shut, opened = (built(wall, doors=(Door(Square(3, 2), is_open, gap),)) for is_open in (False, True))
    glazed = built(wall, windows=[gap])
    assert [ground.can_see(*ends) for ground in (shut, opened, glazed)] == [False, True, True]
    assert [bool(shortest_path(ground, *ends)) for ground in (shut, opened, glazed)] == [False, True, False]


def test_a_diagonal_of_wall_squares_is_tight():
    ground = built(solid=line_of(*at("A7", "G1")))
    assert not ground.can_see(*at("C4", "D5"))
    assert shortest_path(ground, *at("C4", "D5")) is None


def test_a_corner_hides_part_of_someone():
    # The wall ends on the line between the two centres, so it hides the middle and one side.
    assert built([((4, 2.5), (4, SIDE))]).hidden_share(*at("A3", "F3")) == 3 / 5


def test_low_cover_counts_only_toward_the_attacker():
    crate = Cover(read_square("D3"), "good")
    ground = built(cover=(crate,))
    assert ground.cover_against(*at("A3", "E3")) == [crate]
    assert ground.cover_against(*at("G3", "E3")) == ground.cover_against(*at("A3", "G3")) == []


def test_a_push_stops_short_of_a_wall_and_of_the_edge():
    ground, start = built(solid=at("E3")), read_square("B3")
    assert str(ground.thrown_toward(start, (6.5, 2.5))) == "D3"
    assert str(ground.thrown_toward(start, (-9, 2.5))) == "A3"


def test_a_path_is_cut_to_the_metres_left_and_to_a_free_square():
    ground = built(scale=1.5)
    path = shortest_path(ground, *at("A1", "G1"))
    assert path.metres == 9
    assert str(cut_short(ground, path, 6.5, lambda square: True).end) == "E1"
    assert str(cut_short(ground, path, 6.5, lambda square: str(square) != "E1").end) == "D1"


def test_the_nearest_is_by_the_way_walked():
    ground = built(solid=line_of(*at("B1", "B6")))
    nearest_first = [str(each) for each in nearby(ground, read_square("A1"))]
    assert nearest_first.index("A5") < nearest_first.index("C1")
    assert str(ground.nearest_with_room(read_square("B3"), taken=at("A3"))) == "C3"
    assert str(ground.nearest_with_room(read_square("Z3"))) == "G3"
