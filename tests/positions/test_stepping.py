import pickle

import numpy as np
import pytest

import simcore
from simcore.games import GAMES, get_game
from simcore.positions.position import read_position

RR = "russian-railroads"


def stored(game, **how):
    return simcore.simulate(game, **{"games": 3, "tables": "games,rounds,moves", "progress": False, **how})


def same(one, other):
    return one.state.tobytes() == other.state.tobytes() and one.history == other.history


@pytest.mark.parametrize(("game", "players"), [(game, n) for game in GAMES for n in get_game(game).player_counts])
def test_a_stored_games_moves_give_its_scores(game, players):
    replay = stored(game, players=players, seed=7).replay(0)
    position = simcore.new_game(game, players=np.int64(players), seed=np.int64(7))
    for move in replay.tables["moves"].to_dicts():
        seen = position.round, position.turn, position.seat, position.decision, position.choices
        assert seen == tuple(move[column] for column in ("round", "turn", "seat", "decision", "offered"))
        position = position.play(move["choice"])
    seats = replay.tables["seats"]
    assert position.over
    assert position.scores == seats["score"].to_list()
    assert position.winners == seats.filter(rank=1)["seat"].to_list()
    assert [sum(points.values()) for points in position.points] == position.scores
    assert position.rounds.equals(replay.tables["rounds"].drop("game", "plan"))


@pytest.mark.parametrize("stride", [97, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", GAMES)
def test_saving_and_pickling_change_nothing(game, stride, tmp_path):
    finished = simcore.new_game(game, seed=3, rules="no-majority").play_bots("standard")
    for position in [*list(finished.steps())[::stride], finished]:
        position.save(tmp_path / "p.toml")
        opened = simcore.open_position(tmp_path / "p.toml")
        assert same(opened, position)
        assert opened.setup.rule_changes == position.setup.rule_changes != []
    assert same(pickle.loads(pickle.dumps(finished)), finished)


def test_a_save_carries_whole_tables_and_names():
    rules = "tests/fixtures/typed-in-dynasties"
    for position in (
        simcore.new_game("dynasties", rules=rules).play_bots("random"),
        simcore.new_game(RR, rules="later-industry-track", overrides={"start_bonuses.rouble.name": 'Ру"бль #1'}),
    ):
        opened = read_position(position.to_text())
        assert same(opened, position)
        assert opened.setup.vocabulary == position.setup.vocabulary
        assert opened.setup.packed_rules.tobytes() == position.setup.packed_rules.tobytes()


@pytest.mark.parametrize("game", GAMES)
def test_a_deal_is_kept(game):
    deal = simcore.new_game(game, seed=2).play_bots("random").deal
    assert read_position(simcore.new_game(game, seed=5, deal=deal).play_bots("random").to_text()).deal == deal


def test_a_fixed_deal_is_the_game_that_was_dealt_so():
    finished = simcore.new_game(RR, seed=2).play_bots("standard")
    fixed = simcore.new_game(RR, seed=5, deal=finished.deal)
    for position, move in zip(finished.steps(), finished.history, strict=False):
        assert fixed.choices == position.choices
        fixed = fixed.play(move.choice)
    assert fixed.scores == finished.scores


def test_only_a_real_table_declines_a_card_and_the_rest_of_the_turn_stays():
    rules = {"start_bonuses.rouble.effect": "token + 1 black"}
    to_the_card = ["rouble", "token", "cards", "card"]
    assert "no_card" not in simcore.new_game(RR, 2, overrides=rules).play(*to_the_card).choices
    asked = simcore.new_game(RR, 2, overrides=rules, by_hand=True).play(*to_the_card)
    declined = asked.play("no_card")
    assert (declined.seat, declined.choices) == (2, ["transsib_black", "petersburg_black", "kiev_black"])
    assert (declined.state.cards, declined.scores) == (asked.state.cards, asked.scores)
    after = declined.play("kiev_black", "ten_points")
    assert (after.seat, after.decision, after.scores) == (1, "action", [0, 10])
    assert same(read_position(after.to_text()), after)
    assert "no_card" in asked.advise("standard", games=2, jobs=1, progress=False)["choice"]


def test_a_replay_gives_positions_with_its_grants():
    gift = simcore.grant(seat=2, kind="engineer", item="engineer_13", round=2)
    replay = stored(RR, interventions=gift).replay(2)
    position, moves = replay.position(turn=40), replay.tables["moves"]
    assert len(position.history) == (moves["turn"] < 40).sum()
    assert "engineer_13" in position.to_text()
    opened = read_position(position.to_text()).play(*moves["choice"][len(position.history) :])
    assert opened.scores == replay.position().scores == replay.tables["seats"]["score"].to_list()


@pytest.mark.parametrize("game", GAMES)
def test_a_run_from_a_position_resumes_and_replays(game, tmp_path):
    start = next(p for p in simcore.new_game(game).play_bots("standard").steps() if p.round == 3)
    stored(game, start=start, out=tmp_path / "run")
    start.save(tmp_path / "p.toml")
    stored(game, start=tmp_path / "p.toml", games=6, out=tmp_path / "run")
    run = pickle.loads(pickle.dumps(simcore.open_run(tmp_path / "run")))
    assert run.moves.collect().equals(stored(game, start=start, games=6).moves.collect())
    assert set(run.moves.collect().group_by("game").first()["turn"]) == {start.turn}
    replay = run.replay(4)
    assert read_position(replay.position().to_text()).scores == replay.tables["seats"]["score"].to_list()
    assert "Round 3" in str(replay)
    assert run.find_game("comeback") in range(6)
    with pytest.raises(simcore.InputError, match="another position"):
        stored(game, start=start.at(5), out=tmp_path / "run")


def test_compare_from_a_position():
    start = next(p for p in simcore.new_game(RR).play_bots("standard").steps() if p.round == 3)
    gift = simcore.grant(seat=1, kind="end_bonus", item="ten_points")
    found = simcore.compare(RR, start=start, games=40, variant=gift, progress=False)
    assert set(found.variant.table("interventions").collect()["round"]) == {3}
    with pytest.warns(UserWarning, match="differs from it"):
        simcore.compare(RR, start=start, games=4, overrides={"pass_points": [1, 2, 3, 4]}, progress=False)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda p: p.play("rubel"), "Did you mean 'rouble'"),
        (lambda p: p.play(["rouble"]), "Choices are names"),
        (lambda p: p.at(1), "from 0 to 0"),
        (lambda p: p.advise(games="many"), "games must be"),
        (lambda p: p.play_bots("random").advise(), "is over"),
        (lambda p: p.save(3), "not the name of a file"),
        (lambda p: simcore.review(3), "A position is"),
        (lambda p: simcore.review(p), "nothing to review"),
        (lambda p: stored("dynasties", start=p), "not of dynasties"),
        (lambda p: stored(RR, start=p, players=3), "for 4 players"),
        (lambda p: simcore.new_game(RR, deal=[1]), "deal is a dict"),
        (lambda p: simcore.new_game(RR, deal={"engineer_row_1": "engineer_9"}), "engineer_row_1: unknown value"),
        (lambda p: simcore.new_game(RR, deal={"removed_card_1": "flat", "removed_card_2": "flat"}), "only one flat"),
        (lambda p: simcore.new_game("dynasties", by_hand=True), "cannot be entered by hand"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(simcore.InputError, match=cause):
        call(simcore.new_game(RR))


def test_a_position_is_drawn_only_on_axes():
    with pytest.raises(simcore.InputError, match="one matplotlib Axes"):
        simcore.new_game("russian-railroads").draw("table.png")
