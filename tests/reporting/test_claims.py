import json
import pickle
from base64 import b64decode

import polars as pl
import pytest

from simcore import InputError, analysis
from simcore.reporting import Article, row, vp
from simcore.reporting.build import Draft
from simcore.reporting.execution import prose
from simcore.reporting.page import JOURNAL

LADDER = ["standard", "club table", "expert", "expert-b", "expert-c", "master"]
GAMES = pl.DataFrame({"game": range(200), "card": ["a", "b"] * 100, "points": [1, 9, 2, 8] * 50})


@pytest.fixture
def built(tmp_path, monkeypatch):
    """The draft of what has been written so far."""
    monkeypatch.setenv(JOURNAL, str(journal := tmp_path / "journal"))
    prose("# Title", ["article"]).append_to(journal)
    return lambda: Draft([pickle.loads(b64decode(line)) for line in journal.read_bytes().splitlines()], "")


def page(draft):
    return draft.files("a", linked=True)["README.md"].decode()


@pytest.mark.parametrize("better", ["a", "b"])
def test_a_reversed_effect_withdraws_the_claim_and_all_that_follows_from_it(built, tmp_path, better):
    article = Article("russian-railroads", games=1000)
    prose("## Which card?", []).append_to(tmp_path / "journal")
    cards = analysis.mean(GAMES.with_columns(pl.col("points") * (1 if better == "b" else -1)), "points", by="card")
    a, b = row(cards, card="a"), row(cards, card="b")
    finding = article.claim("Take b", b.low > a.high, cards, reason=f"It makes {vp(b.mean)}.", headline=True)
    article.chart("cards", cards, title="b is best")
    article.say("So b is dear.")
    article.heading("Next")
    article.say("This stays.")
    text, stands = page(draft := built()), better == "b"
    assert finding == ("Take b" if stands else cards.summary)
    assert [said in text for said in ("Take b", "It makes 8.5 VP", "b is best", "b is dear")] == [stands] * 4
    assert ("**Which card?** The mean points is -1.5 for a, but -8.5 for b." in text) != stands
    assert draft.withdrawn == ([] if stands else ["Take b"])
    assert "This stays." in text
    assert "cards.csv" in text


@pytest.mark.parametrize(
    ("holds", "exceptions"),
    [
        ([True] * 6, ""),
        (
            [False, None, True, True, True, True],
            "It does not hold for standard bots. It is not clear for the club table.",
        ),
        ([True, True, True, True, None], "It is not clear for expert-c or master."),
        ([True, True, True, True, True, False], None),
        ([True, True, True, False, True, True], None),
        ([True, True, True, None, None, True], None),
        ([], None),
    ],
)
def test_advice_rests_on_the_experts_and_master_and_names_only_the_exceptions(built, holds, exceptions):
    Article("russian-railroads", games=1000).claim("Hire", dict(zip(LADDER, holds, strict=False)), headline=True)
    assert [found["exceptions"] for found in built().advice] == [exceptions] * (exceptions is not None)
    assert "agree" not in page(built())
    findings = json.loads(built().files("a", linked=True)["findings.json"])["findings"]
    assert [found["sureness"].startswith("It holds at every level") for found in findings] == [not exceptions] * len(
        findings
    )


def test_every_check_of_a_list_must_pass_for_each_bot(built):
    article, everyone = Article("russian-railroads", games=1000), dict.fromkeys(LADDER, True)
    assert article.claim("One", [everyone, everyone | {"master": None}, True]) == "One"
    assert article.claim("Two", [everyone, False]) == article.claim("Three", [everyone, {"expert": False}]) == ""
    assert [(found["lead"], found["exceptions"]) for found in built().advice] == [
        ("One.", "It is not clear for master.")
    ]
    with pytest.raises(InputError, match="not a Series"):
        article.claim("Four", pl.Series([True]))


def test_a_missing_row_supports_nothing_and_a_misspelt_column_is_named(built):
    missing = row(GAMES, card="c")
    assert not any([missing, missing.points > 0, missing.points <= 0, row(GAMES, card=missing.card)])
    with pytest.raises(InputError, match="'points'"):
        _ = missing.pionts
    Article("russian-railroads", games=1000).say("It is rare.", missing.points < 3)
    assert "It is rare." not in page(built())
    assert built().withdrawn == ["It is rare."]


def test_too_few_games_support_no_claim_and_none_is_named(built):
    assert Article("russian-railroads", games=999).claim("Hire", True) == ""
    assert built().withdrawn == built().advice == []


@pytest.mark.parametrize(("game", "players"), [("russian-railroads", 2), ("russian-railroads", 4), ("dynasties", 5)])
def test_the_ladder_has_a_mixed_club_table_and_fewer_games_for_master(game, players):
    asked = Article(game, games=5000).at_each_skill(dict, players=players)
    assert list(asked) == LADDER
    assert len({bot.name for bot in asked["club table"]["bots"]}) == players
    assert {bot.network is None for bot in asked["club table"]["bots"]} == {True, False}
    assert asked["master"]["games"] == 500
    assert list(Article(game, bots="standard").at_each_skill(dict)) == ["standard", "standard-b"]


def test_each_reading_is_played_after_the_values_as_assumed():
    article = Article("russian-railroads", bots="random", jobs=1)
    runs = article.under_each_reading(article.simulate, games=20)
    usual, swapped = runs["the values are as assumed"], runs["engineer piles A and B are swapped"]
    assert next(iter(runs.values())) is usual
    assert usual.setup.rules == article.rules
    piles = ([engineer.pile for engineer in run.setup.rules.engineers] for run in (usual, swapped))
    assert {("A", "B"), ("B", "A")} <= set(zip(*piles, strict=True))
