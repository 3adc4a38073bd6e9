"""The articles on strategy and Dynasties, under rules whose answers are known."""

import polars as pl
import pytest

import simcore

pytestmark = pytest.mark.slow


def build(name, folder, **parameters):
    simcore.report(name, out=folder, bots="standard", games=1000, jobs=1, **parameters)
    return (folder / name / "README.md").read_text("utf-8")


def test_strategy_finds_a_planted_token_and_a_planted_opening(tmp_path):
    planted = {"tokens.doublers.effect": "200 points", "spaces.roubles.effect": "30 points + 2 roubles"}
    article = build("strategy", tmp_path, players=3, overrides=planted)
    assert "## In seat 1, open with “2 roubles”\n" in article
    assert "## Plan for the “Doublers” token" in article
    assert "who will win" in (tmp_path / "strategy" / "game.html").read_text("utf-8")


def test_dynasties_keeps_readings_and_green_cards_apart(tmp_path):
    planted = {"majority_percent": 0, "upgrader_points": 0}
    for card in range(1, 13):
        planted |= {f"green_cards.green-{card}.one": 1, f"green_cards.green-{card}.both": 40}
    planted |= {f"yellow_cards.most-black.round_{at}": 60 for at in (1, 2, 3)}
    article = build("dynasties", tmp_path, players=3, overrides=planted)
    assert "## The country majorities decide nothing" in article
    assert "## Keep “Most black goods” when you draw it early" in article
    seats = pl.read_csv(tmp_path / "dynasties" / "seats.csv")
    assert seats.select("reading", "bots", "seat").n_unique() == 2 * 3 * 3  # two bots, and mixed

    holding = pl.read_csv(tmp_path / "dynasties" / "play-or-hold.csv").filter(round=1)
    half, fully = (holding.filter(card=f"{met} met green cards").row(0, named=True) for met in ("Half", "Fully"))
    assert half["low"] > max(0, fully["high"])
    assert "hold a half met green card" in article
    assert "hold a fully met" not in article
