import polars as pl
import pytest

from simcore.studies import bot_play, bot_strength
from simcore.studies.bot_strength import against_bar
from simcore.studies.catalog import RAILROADS
from simcore.studies.lab import Lab
from simcore.studies.wording import percent


@pytest.fixture(scope="module")
def lab():
    return Lab("bot-strength", games=200)


def test_scores_stand_beside_the_published_means(lab):
    rows = bot_play.scores(lab, RAILROADS).exhibits[0].data
    assert rows.filter(who="championship players")["value"].round().to_list() == [451, 407, 375, 338]
    winners = lab.main_run(RAILROADS).seats.group_by("game").agg(pl.col("score").max()).collect()
    assert rows.filter(who="standard bots", place=1)["value"].item() == pytest.approx(winners["score"].mean())


def test_people_are_left_out_at_other_player_counts():
    section = bot_play.scores(Lab("bot-strength", games=20, players=3, bots="random"), RAILROADS)
    assert section.exhibits[0].data["who"].unique().to_list() == ["random bots"]
    assert "aim" not in section.markdown()


def test_the_majority_is_held_by_those_whom_the_engine_paid(lab):
    paid = lab.main_run(RAILROADS).seats.filter(pl.col("win") > 0).collect()["points_majority"]
    text = bot_play.majority(lab).findings[0]
    assert f"the most engineers in {percent((paid == 40).mean())}" in text
    assert f"the second most in {percent((paid == 20).mean())}" in text


@pytest.mark.slow
def test_what_random_bots_never_reach_is_forced_and_found_to_be_missed(monkeypatch):
    """A seat that is given a plan and pushed along it does better than a random one."""
    monkeypatch.setattr(bot_play, "FORCED_GAMES", 160_000)
    section = bot_play.whole_game(Lab("bot-strength", games=1000, bots="random"), RAILROADS)
    forced = section.exhibits[1].shown.filter(Forced="white track")
    assert forced["It is"].item() == "good play that the bots miss"


@pytest.mark.slow
def test_the_ladder_says_so_when_it_is_out_of_order(lab, monkeypatch):
    monkeypatch.setattr(bot_strength, "RUNGS", ("standard", "random"))
    finding = bot_strength.ladder(lab, RAILROADS).findings[0]
    assert finding.startswith("The ladder is out of order: random is weaker than standard.")


@pytest.mark.parametrize(
    ("low", "high", "most", "word"),
    [(41, 45, False, "meets"), (35, 39, False, "misses"), (35, 39, True, "meets"), (39, 45, False, "do not settle")],
)
def test_an_aim_is_met_only_by_the_whole_interval(low, high, most, word):
    assert word in against_bar({"games": 100, "low": low, "high": high}, 40, "40", most=most)
