import json

import numpy as np
import pytest
from typer.testing import CliRunner

import simcore
from simcore.bots.profile import Profile, Skill
from simcore.cli import app
from simcore.games import GAMES
from simcore.positions.advice import summary
from simcore.positions.lineup import seated
from simcore.positions.losses import losses_to_best
from simcore.positions.position import read_position
from simcore.web.match import Match
from simcore.web.saves import Saves
from tests.helpers import blocks

RR = "russian-railroads"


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
    lows = [losses_to_best(won * 1.0)[0, 1] for won in worlds]
    assert np.mean(np.array(lows) > 0) <= 0.05


def test_advice_by_a_bot_that_never_varies_is_warned_of():
    position = simcore.new_game(RR, 2).play_bots("random")
    position, bot = position.at(len(position.history) - 1), seated(position.setup, "standard").bots[0]
    with pytest.warns(UserWarning, match="never varies"):
        position.advise(bot.model_copy(update={"skill": Skill(noise=0)}), games=2, jobs=1)


def test_a_hint():
    finished = simcore.new_game(RR).play_bots("standard")
    position = next(p for p in finished.steps() if p.round == 7)
    hint = position.hint("standard")
    assert len(hint) == 3
    assert "pass" not in hint["choice"]
    assert hint["label"][0] in summary(hint)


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


@pytest.mark.parametrize(("handicap", "result"), [(500, "won"), (-500, "lost")])
def test_a_decided_game_is_ranked_by_vp_and_says_so(handicap, result):
    finished = simcore.new_game(RR, 2, overrides={"seat_handicap": [handicap, 0, 0, 0]}).play_bots("standard")
    position = next(p for p in finished.steps() if (p.round, p.seat, p.decision) == (finished.round, 1, "action"))
    advice, hint = position.advise("standard", games=100), position.hint("standard")
    for frame in (advice, hint):
        assert frame["decided"].all()
        assert frame["score"].is_sorted(descending=True)
        assert frame["vp_loss"].to_list() == pytest.approx((frame["score"][0] - frame["score"]).to_list())
        assert f"decided: it is as good as {result}" in summary(frame)
    assert not advice.filter(choice="pass")["close"].item()
    assert hint["choice"][0] in advice["choice"][:3]
    assert not position.advise("standard", games=4)["decided"].any()  # four games cannot tell


def test_advice_plays_on_with_the_rivals_at_the_table():
    position = simcore.new_game(RR, 3)
    rivals = [seat for seat in (1, 2, 3) if seat != position.seat]
    weak = position.advise("standard", games=10, rivals="random")
    assert weak["win_rate"].min() == 1
    assert position.advise("standard", games=10)["win_rate"].max() < 1
    for same in (["random", "random"], dict.fromkeys(rivals, "random"), dict.fromkeys((1, 2, 3), "random")):
        assert position.advise("standard", games=10, rivals=same).equals(weak)


def test_a_rival_plays_on_without_its_search():
    position = simcore.new_game(RR, 2)
    assert position.advise(games=4, rivals="master").equals(position.advise(games=4))


@pytest.mark.parametrize(
    ("rivals", "cause"),
    [(["random"] * 2, "each of the 3"), ({5: "random"}, "A rival's seat"), ("nobody", "nobody"), (7, "7")],
)
def test_wrong_rivals_are_refused(rivals, cause):
    with pytest.raises(simcore.InputError, match=cause):
        simcore.new_game(RR).hint(rivals=rivals)


def test_a_game_that_the_page_saved_brings_its_rivals(tmp_path):
    position, file, seats = simcore.new_game(RR, 2), tmp_path / "game.toml", tmp_path / "game.seats.json"
    Saves(tmp_path).save("game", Match.start(position, position.seat, [Profile(name="random")]), False)
    expected = position.advise(games=4, rivals="random")
    assert simcore.open_position(file).at(0).advise(games=4).equals(expected)
    found = json.loads(CliRunner().invoke(app, ["advise", str(file), "--games", "4", "--json"]).stdout)
    assert (sorted(found["bots"]), found["advice"]) == (["expert", "random"], expected.to_dicts())
    mine, newer = (seats.read_text().replace(*edit) for edit in (("random", "mine"), ('"format":1', '"format":2')))
    for text, warning in ((mine, "instead of mine"), (newer, "who sits where"), ("{", "who sits where")):
        seats.write_text(text)
        with pytest.warns(UserWarning, match=warning):
            assert simcore.open_position(file).advise(games=4).equals(position.advise(games=4))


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
