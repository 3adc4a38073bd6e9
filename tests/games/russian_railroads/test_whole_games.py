"""What holds at every turn of any game, and what the tables say about it."""

from collections import Counter
from random import Random

import polars as pl
import pytest

from simcore.games.russian_railroads.rules.bag import BITS
from simcore.games.russian_railroads.rules.words import BAG_WORDS
from simcore.simulation.tables import TABLES, play_tables
from tests.games.match import Match
from tests.games.russian_railroads import naive
from tests.games.russian_railroads.table import TURN_STARTS, Table, railroads

WORKERS = {name: workers for name, (workers, _, _) in naive.SPACES.items()} | {"hire": 0, "pass": 0}
ROUBLES = {"any_2": 1, "hire": 1}
EVERYDAY = {"transsib", "petersburg", "kiev", "industry"}


def required(table):
    bag = int(table.state.now.required)
    return Counter({word: bag >> (BITS * kind) & 31 for kind, word in enumerate(BAG_WORDS)} if bag else {})


def does(choice, word):
    """Whether a choice of the `effect` decision carries out an effect."""
    done = "industry" if "marker" in choice else "factory" if "factory" in choice else choice.split("_")[-1]
    return done in (naive.COLOURS if word == "any" else word.split("_"))


def check_between_turns(table, tiles, extra_locomotives):
    in_play = Counter(table.piles + table.spares)
    for seat in table.seats:
        board, player = table.board(seat), table.player(seat)
        assert naive.is_lawful(board), board
        assert player.extra_workers == naive.extra_workers(board)
        assert int(player.tokens).bit_count() == naive.tokens_earned(board)
        assert table.points(seat)["line_ends"] == 10 * naive.finished_lines(board)
        assert sum(table.points(seat).values()) == player.score
        assert player.pieces.min() >= 0
        in_play.update(board.factories + [number for line in board.locomotives.values() for number in line])
    assert sum(table.board(seat).doublers for seat in table.seats) <= 20
    assert in_play == tiles + Counter({9: extra_locomotives})


def check_the_end(table):
    holdings = []
    for seat in table.seats:
        player, cards = table.player(seat), table.end_bonuses(seat)
        counts = len(table.engineers(seat)), int(player.tokens).bit_count(), player.black_workers
        paid = sum(naive.end_bonus(card, table.board(seat), *counts) for card in cards)
        assert table.points(seat)["end_bonus"] == paid + 10 * table.declined[seat]
        holdings.append([*table.engineers(seat), *[0] * ("extra_engineer" in cards)])
    assert [table.points(seat)["majority"] for seat in table.seats] == naive.majority(holdings)


def watch(table, choose):
    """Play a game, checking it all the way."""
    tiles = Counter(table.piles + [1] * len(table.seats))
    table.declined, extra_locomotives, placed, taken, number = Counter(), 0, Counter(), set(), 1
    for _ in range(3000):
        decision, seat, offered, hand, owed = table.decision, table.seat, table.offered, table.hand, required(table)
        assert len(set(offered)) == len(offered) > 0
        if decision in TURN_STARTS:
            check_between_turns(table, tiles, extra_locomotives)
            assert not taken & set(offered)
        if decision == "action":
            workers = table.setup.packed_rules.workers + table.player(seat).extra_workers
            assert workers - placed[seat] <= hand(seat).get("worker", 0) <= workers
        choice = choose(offered)
        before = sum(hand(seat).values())
        Match.play(table, choice)
        if decision == "action" and choice != "pass":
            placed[seat] += WORKERS.get(choice, 1)
            if table.decision == "effect":
                assert before - sum(hand(seat).values()) == WORKERS.get(choice, 1) + ROUBLES.get(choice, 0)
        if decision in ("action", "move_on") and choice not in ("pass", "black_or_gray"):
            taken.add(choice)
        if gone := list((owed - required(table)).elements()):  # a required effect never lapses
            assert (decision, len(gone), does(choice, gone[0])) == ("effect", 1, True)
        table.declined[seat] += choice == "ten_points"
        extra_locomotives += (decision, choice, table.decision) == ("card", "locomotive", "locomotive")
        if table.over or table.state.round_number > number:
            placed, taken, number = Counter(), set(), number + 1
            assert all(table.player(seat).income == naive.income(table.board(seat)) for seat in table.seats)
        if table.over:
            return check_the_end(table)
    pytest.fail("the game does not end")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_random_games_keep_the_rules(players):
    rng = Random(players)
    for number in range(6):
        watch(Table(players, draft=True, number=number), lambda offered: rng.choice(offered[:-1] or offered))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_bots_games_keep_the_rules_and_the_tables_tell_them_truly(players):
    for number in range(4):
        tables = play_tables(railroads(players, "standard"), 0, number, 1, TABLES)
        table, choices = Table(players, draft=True, number=number), iter(tables["moves"]["choice"])
        assert list(tables["games"].select("^engineer_row_.*$").row(0)) == table.row + [None] * (10 - len(table.row))
        assert not set(tables["games"].select("^removed_card_.*$").row(0)) & table.end_bonus_pile
        watch(table, lambda offered, choices=choices: next(choices))
        for seat in table.seats:
            (row,), board = tables["seats"].filter(seat=seat).to_dicts(), table.board(seat)
            last = tables["rounds"].filter(seat=seat).row(-1, named=True)
            assert {source: row[f"points_{source}"] for source in table.points(seat)} == table.points(seat)
            engineers = table.engineers(seat)
            assert (row["engineers"], row["top_engineer"]) == (len(engineers), max(engineers, default=0))
            for line, markers in board.track.items():
                assert [last[f"{line}_{colour}"] for colour in naive.COLOURS] == markers
                assert last[f"{line}_reach"] == sum(board.locomotives[line])
            assert [last["industry_1"], last["industry_2"]] == [*board.industry, None][:2]
            assert (last["income"], last["doublers"]) == (naive.income(board), board.doublers)
            assert last["petersburg_doubled"] == board.on("petersburg", "gray", 7)
            assert last["kiev_medal_paid"] == (board.medal and board.on("kiev", "gray", 5))


@pytest.mark.parametrize("bots", ["random", "standard"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_tables_of_many_games_agree_with_each_other(players, bots):
    tables = play_tables(railroads(players, bots), 0, 0, 400)
    seats, rounds, items = tables["seats"], tables["rounds"], tables["items"]

    def by_seat(frame, total):
        totals = frame.group_by("game", "seat").agg(total=total)
        return seats.join(totals, on=["game", "seat"], how="left", maintain_order="left")["total"].fill_null(0)

    assert (by_seat(items.filter(kind="end_bonus"), pl.sum("points")) == seats["points_end_bonus"]).all()
    assert (by_seat(items.filter(kind="factory"), pl.sum("points")) == seats["points_factories"]).all()
    assert (by_seat(items.filter(kind="engineer"), pl.len()) == seats["engineers"]).all()
    assert (by_seat(items.filter(kind="token"), pl.len()) == seats["tokens"]).all()
    assert (by_seat(rounds, pl.sum("income")) == sum(seats[f"points_{source}"] for source in EVERYDAY)).all()
    passing = pl.col("turn_order").replace_strict({1: 0, 2: 2, 3: 3, 4: 4}).sum()
    assert (by_seat(rounds, passing) == seats["points_passing"]).all()
    once = items.filter(pl.col("kind").is_in(["engineer", "card", "end_bonus"]), pl.col("item") != "ten_points")
    assert not once.select("game", "kind", "item").is_duplicated().any()
    assert not seats.drop_nulls("start_bonus").select("game", "start_bonus").is_duplicated().any()
    assert (seats["start_bonus"].is_null() == (seats["seat"] == 1)).all()
    best = seats["score"] == seats.select(pl.max("score").over("game"))["score"]
    assert ((seats["win"] > 0) == best).all()  # players level on points share the win
