import json
import pickle

import polars as pl
import pytest
from matplotlib.figure import Figure
from polars.testing import assert_frame_equal
from typer.testing import CliRunner

import simcore
from simcore.cli import app
from simcore.experiments.worth import play as worth_play
from simcore.simulation.setup import make_setup

RAILROADS = "russian-railroads"
ESTIMATES = ["points", "points_low", "points_high", "win_rate", "win_rate_low", "win_rate_high"]


def worth(game=RAILROADS, **asked):
    return simcore.worth(game, **{"bots": "standard", "jobs": 1, "progress": False, **asked})


@pytest.fixture(scope="module")
def planted():
    return worth(kind="end_bonus", games=120, overrides={"end_bonuses.flat.points": 60})


def test_a_card_of_60_points_ranks_first_and_is_too_strong(planted):
    best = planted.table.row(0, named=True)
    assert planted.table.columns == ["item", "label", "cases", *ESTIMATES, "verdict"]
    assert (best["item"], best["label"], best["verdict"]) == ("flat", "Flat points", "too strong")
    assert planted.estimates["paid"][0] == 60
    assert "10 points instead" in planted.against
    assert planted.table.filter(item="ten_points").select(ESTIMATES).row(0) == (0,) * 6


def test_a_flat_cards_worth_over_ten_points_is_recovered():
    # Bots pick it last, so leaving it in the pile gives little to a rival.
    (row,) = worth(kind="end_bonus", items="flat", games=300).table.to_dicts()
    assert row["points_low"] < 15 - 10 < row["points_high"] < row["points_low"] + 10


def test_it_measures_what_compare_does_in_the_same_games():
    found = worth(kind="start_bonus", against="rouble", items="doubler", games=40).table
    doubler, rouble = (simcore.force(seat=4, decision="start_bonus", choice=name) for name in ("doubler", "rouble"))
    both = simcore.compare(RAILROADS, variant=doubler, baseline=rouble, games=40, bots="standard").table.filter(seat=4)
    for column, metric in (("points", "score"), ("win_rate", "win_rate")):
        expected = both.filter(metric=metric).select("difference", "low", "high").row(0)
        assert found.select(column, f"{column}_low", f"{column}_high").row(0) == pytest.approx(expected)


def test_a_grant_is_labelled_and_a_planted_engineer_ranks_first():
    rich, wanted = {"engineers.engineer_6.effect": "30 points"}, ["engineer_4", "engineer_6", "engineer_7"]
    found = worth(kind="engineer", items=wanted, overrides=rich, games=60)
    assert found.table.select("item", "verdict").row(0) == ("engineer_6", "too strong")
    assert found.granted
    assert "granted for free" in repr(found)
    assert found.cases.filter(item="engineer_6")["seat"].to_list() == [1, 2, 3, 4] * 15


def test_a_planted_token_shows_though_it_could_be_taken_later():
    found = worth(kind="token", overrides={"tokens.doublers.effect": "200 points"}, games=40)
    best = found.table.row(0, named=True)
    assert (best["item"], best["verdict"]) == ("doublers", "too strong")
    assert 100 < best["points_low"] < 200  # less the worth of the token that would have been placed instead
    assert found.against.endswith("rest of the game")
    assert not found.cases["taken_anyway"].any()


def test_without_means_without():
    found = worth(kind="action", items="hire", against="without", positions="first", round=2, games=40)
    assert found.cases["taken_anyway"].to_list() == [False] * 40
    for (seat,), cases in found.cases.group_by("seat"):
        never = simcore.ban(seat=seat, decision="action", choice="hire", round=2)
        run = simcore.simulate(RAILROADS, interventions=never, games=40, tables="moves", bots="standard")
        assert run.moves.filter(seat=seat, round=2, choice="hire").collect().is_empty()
        both = cases.join(run.seats.collect(), on=["game", "seat"])
        assert (both["final_score"] - both["points"] == both["score_right"]).all()


def test_few_cases_are_in_memory_at_once_and_that_changes_no_figure(monkeypatch, tmp_path):
    asked, sizes, play = {"kind": "action", "against": "without", "games": 4}, [], worth_play.play_batch
    whole = worth(**asked)

    def counted(setup, seed, numbers, tables, **bots):
        sizes.append(len(numbers))
        return play(setup, seed, numbers, tables, **bots)

    monkeypatch.setenv("SIMCORE_DATA", str(tmp_path / "again"))
    monkeypatch.setattr(worth_play, "CASES_AT_ONCE", 7)
    monkeypatch.setattr(worth_play, "play_batch", counted)
    assert_frame_equal(worth(**asked).cases, whole.cases)
    assert max(sizes) == 7


def test_it_says_when_a_seat_could_not_do_without():
    found = worth(kind="action", items="pass", against="without", games=4)
    assert found.cases["taken_anyway"].all()
    assert "could not do without: Pass" in found.notes[-1]


def test_a_card_that_is_mostly_gone_is_not_ranked():
    found = worth(kind="end_bonus", round=7, games=100)
    rows = found.estimates
    rare = rows.filter(pl.col("offered") < rows["offered"].median() / 2)
    assert len(rare)
    assert set(rare["verdict"]) == {"not ranked"}
    assert rows["ranked"][0]
    assert f"({rare['cases'][0]} case" in " ".join(text.get_text() for text in found.plot().get_yticklabels())


def test_groups_use_the_standing_before_the_round(planted):
    run = simcore.simulate(RAILROADS, games=120, overrides={"end_bonuses.flat.points": 60}, bots="standard")
    before = run.rounds.select("game", "seat", pl.col("round") + 1, then="engineers").collect()
    cases = planted.cases.join(before, on=["game", "seat", "round"])
    assert len(cases)
    assert (cases["engineers"] == cases["then"]).all()
    grouped = planted.regroup(["plan", "engineers"])
    assert grouped.table.columns[:5] == ["item", "label", "plan", "engineers", "cases"]
    assert grouped.table["cases"].sum() == planted.table["cases"].sum()
    assert set(planted.regroup("seat", where="seat > 2").table["seat"]) == {3, 4}
    with pytest.raises(simcore.InputError, match="where 'points'"):
        planted.regroup(where=pl.col("points") > 0)


def test_it_draws_displays_and_pickles(planted):
    axes = Figure().add_subplot()
    assert planted.plot(ax=axes, title="Mine") is axes
    assert axes.get_yticklabels()[0].get_text() == "Flat points (too strong)"
    assert "Changed rules" in planted._repr_html_()
    assert planted.regroup(["round", "plan"]).plot().get_xlabel() == "Round and plan"
    assert pickle.loads(pickle.dumps(planted)).table.equals(planted.table)


@pytest.mark.slow
def test_precision_stops_by_width_and_ranks_nothing_wider():
    found = worth(kind="end_bonus", items="flat", by="round", precision=5, games=600)
    ranked = found.estimates.filter("ranked")
    assert ((ranked["points_high"] - ranked["points_low"]) / 2 <= 5).all()
    last_games = dict(found.cases.group_by("round").agg(pl.max("game")).rows())
    assert min(last_games[at] for at in ranked["round"]) < 500 <= max(last_games.values())


def test_games_are_kept_and_a_damaged_block_is_played_again(monkeypatch, tmp_path):
    monkeypatch.setenv("SIMCORE_DATA", str(tmp_path))
    first = worth(kind="card", games=10)
    (block,) = tmp_path.glob("worth/*/*")
    block.write_bytes(b"spoilt")
    assert worth(kind="card", games=10, jobs=2).cases.equals(first.cases)
    monkeypatch.setattr(worth_play, "play_block", None)
    assert worth(kind="card", games=10, by="plan", margin=0.1).cases.equals(first.cases)


def test_a_decision_that_never_arises_gives_an_empty_table():
    for by in (None, "round"):
        found = worth(kind="start_bonus", rules="no-start-bonus", games=3, by=by)
        assert found.table.is_empty()
        assert found.notes == ["No game gave a case of start_bonus."]
        assert found.plot().has_data()


@pytest.mark.slow
@pytest.mark.parametrize("game", [RAILROADS, "dynasties"])
def test_every_decision_and_kind_can_be_ranked(game):
    names, cases = make_setup(game).vocabulary, {}
    for granted, kinds in ((False, names.choices), (True, names.items)):
        for kind, things in kinds.items():
            found = worth(game, kind=kind, granted=granted, games=2 if granted else 12, bots="novice")
            assert set(found.table["item"]) <= set(things)
            assert found.cases["points"].is_finite().all()
            cases[kind, granted] = len(found.cases)
    assert sum(count == 0 for count in cases.values()) <= 3, cases  # a few decisions are rare


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"kind": "end_bonuses"}, "Did you mean 'end_bonus'"),
        ({"by": "win"}, "column for by 'win'"),
        ({"items": ["flatt"]}, "Did you mean 'flat'"),
        ({"items": []}, "names nothing"),
        ({"against": "nothing"}, "Unknown comparison"),
        ({"kind": "engineer", "against": "bot"}, "same game without it"),
        ({"kind": "action", "granted": True}, "Unknown kind of item"),
        ({"round": 8}, "round must be"),
        ({"margin": 3}, "It is a share"),
        ({"precision": 0}, "precision must be"),
        ({"games": 10**7}, "games must be"),
    ],
)
def test_bad_input_is_refused(asked, cause):
    with pytest.raises(simcore.InputError, match=cause):
        worth(**{"kind": "end_bonus", **asked})


def test_the_command_prints_and_writes_the_same_table(planted, tmp_path):
    command = f"worth {RAILROADS} --kind end_bonus --bots standard --games 120 --set end_bonuses.flat.points=60".split()
    files = ["--csv", str(tmp_path / "cards.csv"), "--chart", str(tmp_path / "cards.png")]
    printed = CliRunner().invoke(app, [*command, *files])
    assert "too strong" in next(line for line in printed.stdout.splitlines() if line.startswith("Flat points "))
    assert pl.read_csv(tmp_path / "cards.csv")["item"].equals(planted.table["item"])
    assert (tmp_path / "cards.png").stat().st_size
    document = json.loads(CliRunner().invoke(app, [*command, "--json"]).stdout)
    assert (document["against"], document["granted"]) == (planted.against, False)
    assert document["table"][0] == pytest.approx(planted.table.row(0, named=True))
