import numpy as np

from simcore.simulation.batch import play_batch, wins
from simcore.simulation.setup import make_setup


def test_four_standard_bots_score_as_strong_people_do():
    scores = play_batch(make_setup("russian-railroads", bots="standard"), 1, np.arange(2000)).scores
    assert scores.mean() >= 385
    assert scores.max(axis=1).mean() >= 435


def test_a_novice_loses_to_standard_bots_and_beats_random_ones():
    def novice_wins(field):
        batch = play_batch(make_setup("russian-railroads", bots=["novice", field, field, field]), 1, np.arange(200))
        return wins(batch)[batch.lineups == 0].mean()

    assert novice_wins("standard") < 0.15
    assert novice_wins("random") > 0.9
