import pickle
import signal
import threading

import pytest

from simcore import InputError, ban
from simcore.games import get_game
from simcore.parallel import open_workers
from simcore.simulation.setup import make_setup

GAME = get_game("russian-railroads")


def test_results_come_in_order_though_a_later_task_ends_first():
    second_done = threading.Event()
    tasks = [(lambda: second_done.wait(60) and "first",), (lambda: second_done.set() or "second",)]
    with open_workers(GAME, 2) as pool:
        assert list(pool.map(lambda task: task(), tasks)) == ["first", "second"]


def test_an_error_reaches_the_caller_and_the_pool_goes_on():
    with open_workers(GAME, 2) as pool:
        with pytest.raises(ZeroDivisionError):
            list(pool.map(divmod, [(1, 1), (1, 0), (1, 1)]))
        assert list(pool.map(divmod, [(7, 2)])) == [(3, 1)]


def test_ctrl_c_gets_through_a_task_that_is_under_way_and_no_other_starts():
    release, started = threading.Event(), []

    def task(number):
        started.append(number)
        signal.raise_signal(signal.SIGINT)
        release.wait(60)

    before = set(threading.enumerate())
    with open_workers(GAME, 1) as pool:
        (thread,) = set(threading.enumerate()) - before
        with pytest.raises(KeyboardInterrupt):
            list(pool.map(task, [(number,) for number in range(3)]))
    assert thread.is_alive()
    release.set()
    thread.join(60)
    assert started == [0]
    assert not thread.is_alive()


@pytest.mark.parametrize("bad", [{"jobs": 0}, {"jobs": "2"}, {"scheduler": 3}])
def test_bad_workers_are_refused(bad):
    with pytest.raises(InputError, match=next(iter(bad))), open_workers(GAME, **bad):
        pass


def test_a_setup_and_its_game_can_be_sent_to_a_worker():
    setup = make_setup(
        GAME.name, bots=["novice", "random"], interventions=[ban(seat=1, decision="action", choice="hire")]
    )
    sent, game = pickle.loads(pickle.dumps((setup, GAME)))
    assert sent == setup
    assert sent.game is game is GAME
