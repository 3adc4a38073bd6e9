import json
from types import SimpleNamespace

import numpy as np
import pytest
from typer.testing import CliRunner

import simcore
from simcore.bots.profile import Skill
from simcore.cli import app
from simcore.games import GAMES
from simcore.positions.advice import loss_of, summary
from simcore.positions.playouts import seated
from simcore.positions.position import read_position
from simcore.positions.review import COLUMNS, _decisions, _measure, win_chances
from tests.helpers import blocks

RR = "russian-railroads"


def with_blunder(game, bot):
    before = next(p for p in simcore.new_game(game, seed=7).play_bots(bot).steps() if p.round == 2)
    return before.play("pass").play_bots(bot), before


@pytest.mark.parametrize("game", GAMES)
def test_advice_does_not_depend_on_hidden_cards(game):
    steps = list(simcore.new_game(game).play_bots("standard").steps())
    position = next(p for p in steps[-120:] if len(p.choices) > 2)
    swapped = position.redealt(5, 0)
    assert swapped.state.tobytes() != position.state.tobytes()
    assert swapped.advise(games=12, jobs=1).equals(position.advise(games=12, jobs=2))


def test_a_certain_result_is_given():
    finished = simcore.new_game(RR, overrides={"seat_handicap": [0, 100, 0, 0]}).play_bots("random")
    last = finished.at(len(finished.history) - 1)
    row = last.advise("random", games=30).filter(choice=finished.history[-1].choice).row(0, named=True)
    assert finished.winners == [2]
    assert (row["win_rate"], row["score"]) == (last.seat == 2, finished.scores[last.seat - 1])


def test_the_limits_of_a_loss_hold_among_equal_choices():
    worlds = np.random.default_rng(1).random((200, 8, 300)) < 0.3
    lows = [loss_of(won[0] * 1.0, won[1:] * 1.0)[1] for won in worlds]
    assert np.mean(np.array(lows) > 0) <= 0.05


def test_ten_moves_that_lost_nothing_seldom_show_a_clear_loss():
    rng, (suspect,) = np.random.default_rng(1), _decisions(simcore.new_game(RR).play("rouble"))
    equal = SimpleNamespace(
        narrow=lambda *_: suspect.rivals[:1],
        play=lambda _: [((rng.random((2, 400)) < 0.3) * 1.0, None, None)],
    )
    low = list(COLUMNS).index("low")
    accused = [any(_measure(equal, suspect, 400)[low] > 0 for _ in range(10)) for _ in range(60)]
    assert np.mean(accused) <= 0.1


def test_advice_by_a_bot_that_never_varies_is_warned_of():
    position = simcore.new_game(RR, 2).play_bots("random")
    position, bot = position.at(len(position.history) - 1), seated(position.setup, "standard").bots[0]
    with pytest.warns(UserWarning, match="never varies"):
        position.advise(bot.model_copy(update={"skill": Skill(noise=0)}), games=2, jobs=1)


def test_a_hint_and_the_curve():
    finished = simcore.new_game(RR).play_bots("standard")
    position = next(p for p in finished.steps() if p.round == 7)
    hint = position.hint("standard")
    assert len(hint) == 3
    assert "pass" not in hint["choice"]
    assert hint["label"][0] in summary(hint)
    curve = win_chances(finished)
    assert len(curve) > 100
    assert curve["win_chance"].is_between(0, 1).all()
    assert curve["win_chance"][-4:].sum() == 1


def test_a_seat_with_an_unknown_card_gets_no_advice_and_no_review():
    position = read_position(blocks("positions.md", "toml")[1])
    assert position.advise("standard", games=4)["choice"].len() > 5
    with pytest.raises(simcore.InputError, match="knows its own card"):
        position.play("pass").advise()
    later = position.play("pass", "pass")
    with pytest.raises(simcore.InputError, match="Name the cards of seat 2"):
        simcore.review(later, seat=2)
    with pytest.warns(UserWarning, match="Name the cards of seat 2"):
        assert simcore.review(later, games=4, progress=False)["seat"].to_list() == [1]


def test_at_a_real_table_no_card_is_taken_to_be_in_the_pile(tmp_path):
    gift = {"start_bonuses.rouble.effect": "end_bonus"}
    position = simcore.new_game(RR, 2, overrides=gift, by_hand=True).play("rouble")
    assert {*position.hint("random")["choice"], "unknown"} == set(position.choices)
    assert "may be gone" in position.caveat
    position.save(tmp_path / "pick.toml")
    words = ["advise", str(tmp_path / "pick.toml"), "--bot", "random", "--games", "2", "--json"]
    assert "may be gone" in json.loads(CliRunner().invoke(app, words).stdout)["notes"][-1]
    assert simcore.review(position.play("flat"), "random", games=4, progress=False)["choice"].to_list() == ["rouble"]


@pytest.mark.slow
def test_a_heuristic_bot_finds_a_blunder():
    finished, before = with_blunder(RR, "standard")
    told = []
    losses = simcore.review(
        finished.at(len(before.history) + 1), "standard", games=300, progress=lambda *counts: told.append(counts)
    )
    assert losses.filter(move=len(before.history), choice="pass")["low"].item() > 0.1
    assert told == sorted(told)
    assert told[-1][0] == told[-1][1]


TOO_WEAK = pytest.mark.xfail(strict=True, reason="its expert makes large mistakes of its own: see docs/positions.md")
WITH_EXPERTS = [pytest.param("russian-railroads", marks=TOO_WEAK), "dynasties"]


@pytest.mark.slow
@pytest.mark.parametrize("game", WITH_EXPERTS)
def test_a_planted_blunder_is_the_costliest_move(game):
    finished, before = with_blunder(game, "expert")
    assert simcore.review(finished).select("turn", "seat", "choice").row(0) == (before.turn, before.seat, "pass")


@pytest.mark.slow
def test_a_planted_blunder_is_the_costliest_move_of_its_seat():
    finished, before = with_blunder(RR, "expert")
    assert simcore.review(finished, seat=before.seat).select("turn", "choice").row(0) == (before.turn, "pass")


@pytest.mark.slow
@pytest.mark.parametrize("game", WITH_EXPERTS)
def test_an_experts_own_game_has_at_most_two_clear_losses(game):
    assert (simcore.review(simcore.new_game(game, seed=7).play_bots())["low"] > 0.05).sum() <= 2


def test_the_commands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    simcore.new_game(RR, rules="no-majority").play("rouble", "doubler").save("p.toml")
    for words, key in (
        ("advise p.toml", "advice"),
        ("review p.toml", "losses"),
        (f"run {RR} --start p.toml", "by_seat"),
        (f"compare {RR} --start p.toml --bot 1=novice --details", "variant"),
    ):
        plain, as_json = (CliRunner().invoke(app, [*words.split(), "--games", "8", *more]) for more in ([], ["--json"]))
        assert plain.exit_code == 0, plain.output
        assert "engineer_majority" in plain.stdout
        assert json.loads(as_json.stdout)[key]
