from collections import Counter

from games.draw import deal

KINGDOMS = ["A", "B", "C", "D"]


def test_wishes_that_do_not_clash_are_all_granted():
    assert deal([["C"], ["A", "C"], ["D"]], KINGDOMS, "seed") == {0: "C", 1: "A", 2: "D"}


def test_someone_with_no_wish_never_takes_what_another_wants():
    for seed in range(50):
        dealt = deal([[], [], [], ["B"]], KINGDOMS, str(seed))
        assert dealt[3] == "B"
        assert sorted(dealt.values()) == KINGDOMS


def test_entering_early_is_no_advantage_and_the_loser_gets_their_next_wish():
    draws = [deal([["A", "B"], ["A", "C"]], KINGDOMS, str(seed)) for seed in range(400)]
    outcomes = Counter((dealt[0], dealt[1]) for dealt in draws)
    assert set(outcomes) == {("A", "C"), ("B", "A")}
    assert 170 < outcomes["A", "C"] < 230


def test_more_entrants_than_kingdoms_leaves_some_without():
    assert sorted(deal([["A"]] * 3, ["A", "B"], "seed").values()) == ["A", "B"]
