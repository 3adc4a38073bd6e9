import pytest

from simcore.studies.search_check import _direction


def gap(value, reach):
    return {"games": 500, "value": value, "low": value - reach, "high": value + reach}


@pytest.mark.parametrize(
    ("slow", "words"),
    [(gap(15, 8), "agrees"), (gap(-15, 8), "disagrees"), (gap(-3, 8), "smaller"), (gap(10, 15), "Too few")],
)
def test_a_gap_that_search_rules_out_is_not_put_down_to_few_games(slow, words):
    assert f" {words}" in f" {_direction(gap(22, 1), slow)}"
