import json

import numpy as np
import polars as pl
import pytest
from openpyxl import Workbook
from typer.testing import CliRunner

import simcore
from simcore import InputError, analysis
from simcore.cli import app
from simcore.stats.skill import rates_allowing_for_skill
from simcore.storage.files import shipped

GAME = "russian-railroads"
EXAMPLE = shipped("data/people") / "example-club.csv"
CLEAN = "game,seat,score\n1,1,300\n1,2,310\n1,3,290\n2,1,350\n2,2,350\n2,3,200\n"
SEATS = [
    (0, 1, 300, 2, 0),
    (0, 2, 310, 1, 1),
    (0, 3, 290, 3, 0),
    (1, 1, 350, 1, 0.5),
    (1, 2, 350, 1, 0.5),
    (1, 3, 200, 3, 0),
]


@pytest.fixture
def opened(tmp_path):
    def opened(text, game=GAME, **how):
        (tmp_path / "club.csv").write_text(text, "utf-8")
        return simcore.open_results(game, tmp_path / "club.csv", **how)

    return opened


def rows(club):
    return club.seats.select("game", "seat", "score", "rank", "win").collect().rows()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeffOur club; 2026\n\n"
        + CLEAN.replace(",", ";").title().replace("\n2;1", "\n;;\n2;1").replace("\n", "\r\n"),
        "Date,Points,Seat,Game\nx,290,3,May\nx,300,1,May\nx,310.0,2,May\nx,350,1,June\nx,350,2,June\nx,200,3,June\n",
        "game,seat,score\n1,1,300\n,2,310\n,3,290\n2,1,350\n,2,350\n,3,200\n",
        CLEAN.replace("score", "score,Points,Host").replace("0\n", "0,3,B\n"),
        'Game #,Seat 1,Score 1,Seat 2,Score 2,Score 3,Score 4,Note\n1,A,300,B,310,290,-,"a\nb 3, 4"\n'
        "2,B,350,A,350,200,-,\n3,,,,,,,\n",
        "Date\tSeat 1\tSeat 2\tSeat 3\tSeat 4\nMay\t300\t310\t290\t\nJune\t350\t350\t200\t\n",
        "game,player 1,score 1,player 2,score 2,player 3,score 3\n7,A,300,B,310,C,290\n8,B,350,A,350,C,200\n",
    ],
)
def test_each_way_of_keeping_a_sheet_reads_the_same(opened, text):
    assert rows(opened(text)) == SEATS


def workbook(path, *names):
    book = Workbook()
    book.active.append(["Notes"])
    for name in names:
        sheet = book.create_sheet(name)
        for row in [["Our club"], [], ["Game", "Seat", "Score"], *(seat[:3] for seat in SEATS)]:
            sheet.append(row)
    book.save(path)
    return book


def test_a_workbook_reads_the_same_and_no_sheet_is_passed_over(tmp_path):
    workbook(path := tmp_path / "club.xlsx", "2025")
    assert rows(simcore.open_results(GAME, path)) == SEATS
    book = workbook(path, "2025", "2026")
    with pytest.raises(InputError, match="sheets '2025', '2026'"):
        simcore.open_results(GAME, path)
    book["2026"]["C5"] = "=C4+10"  # never worked out, so it has no value
    book.save(path)
    assert rows(simcore.open_results(GAME, path, sheet="2025")) == SEATS
    with pytest.raises(InputError, match="row 5, column Score: must be a whole number"):
        simcore.open_results(GAME, path, sheet="2026")
    path.write_text(CLEAN)
    with pytest.raises(InputError, match="cannot be read as a workbook"):
        simcore.open_results(GAME, path)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CLEAN.replace("1,2,310\n", ""), "row 3: the game '1' lacks seat 2"),
        (CLEAN.replace("2,3,200", "2,2,200"), "row 7: the game '2' has seat 2 twice"),
        (CLEAN.replace("310", "lots"), "row 3, column score: must be a whole number"),
        (CLEAN.replace("310", ""), "row 3, column score: .* it is empty"),
        (CLEAN.replace("310", "310,5"), "row 3: has more cells"),
        (CLEAN.replace("2,3,", "2,5,"), "row 7, column seat"),
        ("1,4,280\n" + CLEAN, "row 1: stands above the header"),
        ("game,seat,score,players\n1,1,5,3\n1,2,6,3\n", "lacks seat 3"),
        ("game,seat,score,win\n1,1,5,x\n1,2,6,\n", "winner who has not the highest score"),
        ("game,seat,score,player\n1,1,5,A\n1,2,6,a\n", "one player in two seats"),
        ("game,seat,score,start bonus\n1,1,5,\n1,2,6,rubel\n", "row 3, column start bonus: .*'rouble'"),
        ("seat 1,seat 2,seat 3\n5,,7\n", "row 2: .* lacks seat 2"),
        ("game,seat 1,seat 2\n1,5,7\nTotal,5,7\n", "row 3: looks like a row of sums"),
        ("game,seat,score,Score\n1,1,5,5\n", "second column for score"),
        ("game,seat,score\n", "no games"),
        ('seat 1,seat 2,note\n5,7,"close\n6,8,\n', "row 2: a quotation mark is left open"),
        ("seat 0,seat 1,seat 2\n9,5,7\n", "row 1, column seat 0: names no seat's score"),
        ("seat 1,seat 2,saet 3\n9,5,7\n", "row 1, column saet 3: names no seat's score"),
        ("seat 1,seat 2,player 1,player 2,winner\n9,9,Ann,Bo,Ann & Bbo\n", "winner 'Bbo', who is in none"),
        ("a,b\n1,2\n", "no header"),
    ],
)
def test_a_mistake_is_refused_with_its_row(opened, text, said):
    with pytest.raises(InputError, match=said):
        opened(text)


def test_a_tie_follows_the_win_column_or_the_games_rule(opened):
    def wins(text, game="dynasties"):
        return opened(text, game).seats.collect()["win"].to_list()

    assert wins("game,seat,score,goods\n1,1,90,2\n1,2,90,3\n1,3,80,9\n") == [0, 1, 0]
    assert wins("game,seat,score,win\n1,1,90,yes\n1,2,90,no\n1,3,80,\n") == [1, 0, 0]
    assert wins("seat 1,seat 2,player 1,player 2,winner\n9,9,A,B,b\n9,9,A,B,1\n9,9,A,B,\n", GAME) == [
        0,
        1,
        1,
        0,
        0.5,
        0.5,
    ]
    assert wins("game,seat,score,Winner?\n1,1,9,no\n1,2,9,yes\n", GAME) == [0, 1]
    with pytest.raises(InputError, match="is a tie, which Dynasties decides by goods"):
        wins("game,seat,score\n1,1,90\n1,2,90\n1,3,80\n")


def test_player_counts_are_kept_apart(opened):
    with pytest.warns(UserWarning, match="end in row 9 have fewer than 3 seats"):
        opened(CLEAN + "3,1,100\n3,2,90\n")
    text = CLEAN.replace("score", "score,players") + "3,1,100,2\n3,2,90,2\n"
    rates = opened(text).win_rates().select("players", "seat", "games", "win_rate").rows()
    assert rates == [(2, 1, 1, 1), (2, 2, 1, 0), (3, 1, 2, 0.25), (3, 2, 2, 0.75), (3, 3, 2, 0)]
    fair = analysis.seat_rates({"club": opened(text)}).table.select("bots", "fair").unique().sort("bots").rows()
    assert fair == [("club, 2 players", 1 / 2), ("club, 3 players", 1 / 3)]
    assert rows(opened(text, players=3)) == SEATS
    with pytest.raises(InputError, match="none of 4"):
        opened(text, players=4)


def test_it_stands_beside_a_run_and_says_what_so_few_games_can_show():
    club = simcore.open_results(GAME, EXAMPLE)
    run = simcore.simulate(GAME, bots="random", games=50, progress=False)
    both = analysis.seat_rates({"our club": club, "bots": run})
    assert "40 games cannot tell 25% from 35%; about 160 would." in both.caveat
    assert "40 games by people (example-club.csv, 4 players); 50 games by random bots" in both.footer
    assert both.table.filter(bots="our club")["win_rate"].sum() == pytest.approx(1)
    assert len(both.plot().get_legend().get_texts()) == 3
    assert club.win_rates("start_bonus", where="seat > 1")["games"].sum() == 120
    assert analysis.handicap(club).table.height == 4
    assert analysis.decided_by(club, pl.lit(0)).table["share"].item() == 0


def test_only_an_adjusted_figure_says_that_it_is():
    club = simcore.open_results(GAME, EXAMPLE)
    assert "allow for who sat where" in analysis.seat_rates(club).footer
    for plain in (analysis.handicap(club), analysis.mean(club.seats, "win", by="seat", source=club)):
        assert plain.footer.endswith("Not adjusted for who sat where.")


def test_two_sheets_of_one_name_are_two(opened):
    first, second = opened(CLEAN), opened(CLEAN + "3,1,1\n3,2,2\n3,3,3\n")
    found = analysis.difference(first.seats, second.seats, "score", source=[first, second])
    assert found.table["variant"].item() == pytest.approx(1806 / 9)
    assert "2 games by people (club.csv, 3 players); 3 games by people" in found.footer


def test_the_command_draws_it(tmp_path):
    line = ["chart", str(EXAMPLE), "--out", str(tmp_path / "club.png"), "--json"]
    assert "needs --game" in CliRunner().invoke(app, line).output
    found = json.loads(CliRunner().invoke(app, [*line, "--game", GAME]).stdout)
    assert (found["games"], len(found["win_rates"]), "bots" in found) == (40, 4, False)
    assert "cannot tell" in found["caveat"]
    assert (tmp_path / "club.png").read_bytes().startswith(b"\x89PNG")


def club_with_a_star(dice, games, edge):
    """Its best player mostly takes seat 1, whose own advantage is `edge`."""
    skills, rows = np.array([2.0, 0, 0, 0, 0, 0]), []
    for game in range(games):
        table = dice.permutation(6)[:4]
        if 0 in table and dice.random() < 0.7:
            table = np.array([0, *table[table != 0]])
        strength = np.exp(skills[table] + [edge, 0, 0, 0])
        winner = dice.choice(4, p=strength / strength.sum())
        rows += [(game, seat + 1, f"Player {player}", float(seat == winner)) for seat, player in enumerate(table)]
    return pl.DataFrame(rows, ["game", "seat", "player", "win"], orient="row")


def test_a_strong_player_in_one_seat_fools_only_the_observed_rate():
    dice = np.random.default_rng(1)
    seats = club_with_a_star(dice, 1000, 0)
    assert seats.filter(seat=1)["win"].mean() > 0.44
    assert rates_allowing_for_skill(seats)["win_rate"][0] == pytest.approx(0.25, abs=0.035)
    assert rates_allowing_for_skill(club_with_a_star(dice, 1000, 1))["low"][0] > 0.35


@pytest.mark.slow
@pytest.mark.parametrize("games", [40, 150])
def test_the_adjusted_intervals_cover_the_truth(games):
    dice = np.random.default_rng(2)
    rates = pl.concat(rates_allowing_for_skill(club_with_a_star(dice, games, 0)) for _ in range(200))
    covered = rates.group_by("seat").agg(((pl.col("low") <= 0.25) & (pl.col("high") >= 0.25)).mean())
    assert covered["low"].min() >= 0.92
