import pytest
from matplotlib.figure import Figure

import simcore
from simcore.errors import InputError
from simcore.reporting.article import Article
from simcore.reporting.parameters import Parameters
from simcore.training import adapt
from tests.runs.test_docs import blocks

RAILROADS, DYNASTIES = "russian-railroads", "dynasties"
EXPERTS = ["expert", "expert-b", "expert-c"]


def test_each_change_goes_to_the_game_that_knows_it():
    changes = {"engineer_majority": [9, 3], "wreath_points": 5, "setups.5.start_cards": 3}
    railroads, dynasties = Parameters(rules="crowns-need-all", overrides=changes, players=5, bots="kiev").setups()
    assert (railroads.rules.engineer_majority, railroads.players, railroads.bots[0].name) == ([9, 3], 4, "kiev")
    assert (dynasties.rules.wreath_points, dynasties.players, dynasties.bots[0].name) == (5, 5, "standard")
    assert dynasties.rules.crowns_need_all
    assert dynasties.rules.setups[-1].start_cards == 3


def test_a_mistake_in_a_rules_file_is_never_passed_over(tmp_path):
    (tmp_path / "mine.toml").write_text('game = "russian-railroads"\nseat_handicap = [1, 2, 3, 4, 5]\n')
    with pytest.raises(InputError, match="seat_handicap"):
        Article(RAILROADS, rules=tmp_path / "mine.toml")


@pytest.mark.parametrize(
    ("bots", "peers", "panel"),
    [
        ("expert", EXPERTS, [*EXPERTS, "standard"]),
        ("standard", ["standard", "standard-b"], ["standard", "standard-b"]),
        ("novice", ["novice"], ["novice", "standard"]),
    ],
)
def test_the_bots_of_the_headlines(bots, peers, panel):
    article = Article(RAILROADS, bots=bots)
    assert (article.peers, article.panel) == (peers, panel)


@pytest.mark.parametrize(
    ("holds", "words"),
    [
        ([True, True, True, False], "all three experts agree"),
        ([True, False, True, True], "expert-b disagrees"),
        ([True, None, True, False], "that is not clear with expert-b"),
        ([False, False, True, True], "expert and expert-b disagree"),
        ([True, None, False, True], "expert-c disagrees, and that is not clear with expert-b"),
        ([None, None, None, True], "no one expert's games show it alone"),
        ([True], "no other expert was asked"),
    ],
)
def test_only_the_peers_count_towards_agreement(holds, words):
    article = Article(RAILROADS)
    assert article.agreement(dict(zip(article.panel, holds, strict=False))) == words


def test_the_main_run_is_that_of_simulate():
    played = simcore.simulate(RAILROADS, games=20, bots="expert")
    assert Article(RAILROADS, games=20).simulate().path == played.path


def test_a_comparison_goes_on_top_of_the_readers_rules():
    article = Article(RAILROADS, overrides={"seat_handicap": [7, 0, 0, 0]}, bots="standard", games=20)
    comparison = article.compare(overrides={"engineer_majority": [0, 0]}, retrained=True, games=1)
    baseline, variant = comparison.baseline.setup, comparison.variant.setup
    assert baseline.rules.seat_handicap == variant.rules.seat_handicap == [7, 0, 0, 0]
    assert (baseline.rules.engineer_majority, variant.rules.engineer_majority) == ([40, 20], [0, 0])
    assert variant.bots[0].name == "standard"


@pytest.mark.slow
def test_a_retrained_comparison_is_the_retuned_one_of_three_seeds(monkeypatch):
    article, changes = Article(RAILROADS, games=20, jobs=1), {"engineer_majority": [0, 0]}
    comparison = article.compare(overrides=changes, retrained=True)
    arms = [arm for part in comparison.parts for arm in (part.baseline, part.variant)]
    for arm in arms:
        assert {bot.network.weights.heading.rules for bot in arm.setup.bots} == {arm.setup.rules_digest}
    assert len({run.setup.bots[0].network.digest for run in (*arms, article.simulate())}) == 2 * 3 + 1
    monkeypatch.delattr(adapt, "learn")  # nothing is trained twice
    retuned = simcore.compare(RAILROADS, games=20, overrides=changes, retune=True, retune_games=100)
    assert retuned.table.equals(comparison.table)


def test_the_example_of_the_manual(capsys):
    (example,) = blocks("articles.md", "python")
    exec(example, found := {})
    assert f"Avoid the third seat. It wins {found['third']['win_rate'][0]:.0%}" in capsys.readouterr().out


def test_a_chart_cannot_leave_its_folder():
    with pytest.raises(InputError, match="cannot name a file"):
        Article(RAILROADS).chart("../wins", Figure(figsize=(1, 1)))
