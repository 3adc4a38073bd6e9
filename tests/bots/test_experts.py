"""The learned bots as users meet them: profiles, weights, runs and changed rules."""

import io
import pickle
import shutil

import numpy as np
import polars as pl
import pytest

import simcore
from simcore.bots import EXPERTS
from simcore.bots.files import load_profile, write_profile
from simcore.games import SHIPPED, get_game
from simcore.parallel import Workers
from simcore.simulation.batch import play_batch
from simcore.simulation.setup import make_setup
from simcore.simulation.tables import play_tables
from simcore.storage.outputs import Output
from simcore.training.strength import alone_against

RAILROADS = get_game("russian-railroads")
HEADING = 'format = 2\ngame = "russian-railroads"\n'


def based_on_expert(folder, network):
    (folder / "mine.toml").write_text(f'{HEADING}based_on = "expert"\n[network]\n{network}\n')
    return folder / "mine.toml"


@pytest.fixture
def exported(tmp_path):
    return write_profile(
        RAILROADS, load_profile(RAILROADS, "expert"), Output.file("profile", tmp_path / "mine.toml", False), ""
    )


def play(out, bots, games=8, **changes):
    return simcore.simulate("russian-railroads", bots=bots, games=games, out=out, progress=False, **changes)


@pytest.mark.parametrize("game", SHIPPED)
def test_the_experts_differ_and_were_trained_on_the_default_rules_for_every_player_count(game):
    found = get_game(game)
    assert len({load_profile(found, name).network.digest for name in EXPERTS}) == 3
    for players in found.player_counts:
        setup = make_setup(game, bots=[*EXPERTS, *EXPERTS][:players])
        assert setup.caveat == found.caveat(setup.rules)


def test_the_shipped_weights_stay_under_twelve_megabytes():
    sizes = [path.stat().st_size for game in SHIPPED for path in get_game(game).folder.rglob("*.npz")]
    assert len(sizes) == 2 * 6  # with those of 0.2
    assert sum(sizes) <= 12e6


def test_an_exported_expert_is_the_same_bot(exported):
    assert load_profile(RAILROADS, exported[0]).network == load_profile(RAILROADS, "expert").network


def test_a_network_is_refused_without_the_ratings_that_it_learned_with_and_with_any_others(tmp_path):
    dynasties = get_game("dynasties")
    shutil.copy(dynasties.folder / "profiles" / "expert.npz", tmp_path)
    bare = 'format = 2\ngame = "dynasties"\n{}[network]\nweights = "expert.npz"\n'
    (tmp_path / "bare.toml").write_text(bare.format(""))
    with pytest.raises(simcore.InputError, match='trained from, as in based_on = "expert"'):
        load_profile(dynasties, tmp_path / "bare.toml")
    (tmp_path / "bare.toml").write_text(bare.format('based_on = "expert"\n'))
    assert load_profile(dynasties, tmp_path / "bare.toml").plans == load_profile(dynasties, "expert").plans
    with pytest.raises(simcore.InputError, match="both a network and heuristic plans"):
        load_profile(RAILROADS, based_on_expert(tmp_path, "[plans.kiev]"))


def test_the_games_are_the_same_at_any_jobs_and_after_pickling(tmp_path):
    bots = ["expert", "standard", "expert-b", "random"]
    one, two = (play(tmp_path / str(jobs), bots, 30, jobs=jobs) for jobs in (1, 2))
    assert one.seats.collect().equals(two.seats.collect())
    assert play_tables(pickle.loads(pickle.dumps(one.setup)), 1, 0, 30)["seats"].equals(one.seats.collect())


@pytest.mark.parametrize("game", SHIPPED)
def test_master_departs_from_the_expert_and_plays_alike_in_any_batch(game):
    def scores(bot, numbers):
        return play_batch(make_setup(game, bots=[bot, "expert", "expert", "expert"]), 1, np.array(numbers)).scores

    together = scores("master", [0, 1])
    assert np.array_equal(together[1:], scores("master", [1]))
    assert not np.array_equal(together, scores("expert", [0, 1]))


@pytest.mark.parametrize("game", SHIPPED)
def test_master_does_not_search_a_game_that_is_decided(game):
    def moves(name):
        bot = load_profile(get_game(game), name)
        steady = bot.model_copy(update={"network": bot.network.model_copy(update={"temperature": 0})})
        ahead = simcore.new_game(game, seed=1).play_bots(["standard", "random", "random", "random"]).steps()
        last_round = next(step for step in ahead if step.round == step.setup.rounds)
        return last_round.play_bots([steady, "random", "random", "random"]).history

    assert moves("master") == moves("expert")


@pytest.mark.slow
@pytest.mark.parametrize(("game", "games", "least"), [("russian-railroads", 600, 0.43), ("dynasties", 3000, 0.335)])
def test_master_wins_far_more_than_its_share(game, games, least):
    """The bounds are about three standard errors below the rates in docs/bots.md, and above those of `expert`."""
    setup = make_setup(game, bots="old-expert-b")
    played = alone_against(setup, load_profile(setup.game, "master"), setup.bots[:1], games, 3, Workers(1))
    assert played["win"].mean() > least


def test_a_run_replays_from_its_own_copy_of_the_weights_and_mends_it(tmp_path, exported):
    story = str(play(tmp_path / "run", exported[0]).replay(3))
    kept = shutil.move(exported[1], tmp_path / "away.npz")
    assert str(simcore.open_run(tmp_path / "run").replay(3)) == story
    (copy,) = (tmp_path / "run" / "networks").iterdir()
    copy.write_bytes(copy.read_bytes()[:1000])
    with pytest.raises(simcore.InputError, match=f"{copy.name} are damaged"):
        simcore.open_run(tmp_path / "run").replay(3)
    shutil.move(kept, exported[1])
    assert str(play(tmp_path / "run", exported[0]).replay(3)) == story


def npz(**arrays):
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)
    return buffer.getvalue()


def changed(content, **arrays):
    return npz(**{**np.load(io.BytesIO(content)), **arrays})


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: b"", "damaged"),
        (lambda content: content[: len(content) // 2], "damaged"),
        (lambda content: content[:5000] + bytes(50) + content[5050:], "damaged"),
        (lambda content: pickle.dumps([1]), "damaged"),
        (lambda content: npz(other=np.zeros(3)), "damaged"),
        (lambda content: changed(content, first=np.array([{}], object)), "damaged"),
        (lambda content: changed(content, second=np.zeros((3, 3))), "wrong size"),
        (lambda content: changed(content, second=np.full((256, 128), np.nan)), "not numbers"),
        (lambda content: changed(content, heading=np.frombuffer(b'{"format": 3}', np.uint8)), "format 3"),
        (lambda content: changed(content, second=np.zeros((256, 128))), "not the ones that were saved"),
        (lambda content: (get_game("dynasties").folder / "profiles" / "expert.npz").read_bytes(), "for 'dynasties'"),
    ],
)
def test_bad_weights_are_refused_by_name(exported, spoil, cause):
    exported[1].write_bytes(spoil(exported[1].read_bytes()))
    with pytest.raises(simcore.InputError, match=rf"mine\.npz.*{cause}"):
        load_profile(RAILROADS, exported[0])


@pytest.mark.parametrize(
    ("network", "cause"),
    [
        ('plan = "kyiv"', "Did you mean 'kiev'"),
        ("temperature = -1", "line 5.*0 to 10"),
        ("temprature = 1", "Did you mean 'temperature'"),
        ('weights = "gone.npz"', r"gone\.npz are missing"),
        ('digest = "nonsense"', "digest"),
    ],
)
def test_a_mistake_in_the_network_section_is_named(tmp_path, network, cause):
    with pytest.raises(simcore.InputError, match=cause):
        load_profile(RAILROADS, based_on_expert(tmp_path, network))


def test_a_higher_temperature_varies_the_opening(tmp_path):
    def openings(temperature):
        setup = make_setup("russian-railroads", bots=based_on_expert(tmp_path, f"temperature = {temperature}"))
        return play_tables(setup, 1, 0, 40, ["moves"])["moves"].filter(turn=4, decision="action")["choice"].n_unique()

    assert openings(10) > 2 * openings(0)


@pytest.mark.parametrize("plan", ["kiev", "transsib", "industry", "petersburg"])
def test_a_leaning_expert_makes_more_of_its_plan(tmp_path, plan):
    def points(bot):
        setup = make_setup("russian-railroads", bots=[bot, "expert", "expert", "expert"])
        seats = play_tables(setup, 1, 0, 120, ["seats"])["seats"]
        return seats.filter(bot=setup.bots[0].name)[f"points_{plan}"].mean()

    assert points(based_on_expert(tmp_path, f'plan = "{plan}"')) > points("expert") + 10


def test_an_experts_plan_is_where_it_scored_most():
    seats = play_tables(make_setup("russian-railroads", bots="expert"), 1, 0, 20, ["seats"])["seats"]
    for row in seats.with_columns(pl.col("points_industry") + pl.col("points_factories")).to_dicts():
        assert row[f"points_{row['plan']}"] == max(row[f"points_{plan}"] for plan in RAILROADS.plans)


def test_other_rules_are_said_once_in_the_caveat_but_other_names_are_not(tmp_path):
    bots = ["expert", "expert", "standard", "expert-b"]
    run = play(tmp_path / "changed", bots, overrides={"engineer_majority": [30, 15]})
    assert run.caveat.count("Not fine-tuned for these rules") == 1
    assert run.caveat.endswith(": expert, expert-b.")
    assert play(tmp_path / "named", bots, overrides={"spaces.doubler.name": "Verdoppler"}).caveat is None


def test_weights_follow_their_rows_when_a_row_is_added():
    """A blocked space moves every engineer's place among the actions, and changes nothing else."""
    space = {"add": True, "workers": 1, "effect": "1 black", "min_players": 5}
    usual, longer = (
        make_setup("russian-railroads", bots="expert", overrides=more) for more in (None, {"spaces.new": space})
    )
    assert np.array_equal(play_batch(usual, 1, np.arange(10)).scores, play_batch(longer, 1, np.arange(10)).scores)
