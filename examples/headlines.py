"""Draw the three headline charts of Russian Railroads: the seats, the engineer majority and the end-bonus cards.

`make run` ends with this. The articles in reports/ ask the same questions of more games.
"""

from argparse import ArgumentParser

import polars as pl

from simcore import InputError, analysis
from simcore.plots.theme import render
from simcore.reporting.article import Article
from simcore.results.wording import span
from simcore.storage.outputs import Output

CHARTS = ["seats.png", "engineers.png", "end-bonus-cards.png"]

parser = ArgumentParser(description=__doc__)
parser.add_argument("--bots")
parser.add_argument("--games", type=int, default=10_000)
parser.add_argument("--out", default="data/charts")
parser.add_argument("--replace", action="store_true", help="Replace a file that is not an earlier, unedited chart.")
asked = parser.parse_args()

try:
    output = Output("headline chart", asked.out, CHARTS, asked.replace)
    article = Article("russian-railroads", bots=asked.bots, games=asked.games)
except InputError as error:
    parser.error(str(error))


def save(name: str, result: analysis.Result, finding: str) -> None:
    title = finding if asked.games >= 1_000 else "Too few games to say anything"
    (path,) = output.write({name: render(result.plot(title=title).figure, ".png")})
    print(f"{title}.\n  {path}")


runs = {bot: article.simulate(bots=bot) for bot in article.panel}
cards = article.worth(kind="end_bonus", by="round", games=asked.games // 5)
peers = pl.col("bots").is_in(article.peers)

# These two speak for all peers, where their own summaries would pick one bot or not name the majority.
seats = analysis.seat_rates(runs)
first, last = (span(seats.table.filter(peers, seat=seat)["win_rate"]) for seat in (1, article.players))
save("seats.png", seats, f"Among {article.who}, the first seat wins {first} of games and the last {last}")

majority = analysis.decided_by(runs, "points_majority")
changed = span(majority.table.filter(peers)["share"])
save("engineers.png", majority, f"Among {article.who}, the engineer majority changes the winner in {changed} of games")

save("end-bonus-cards.png", cards, cards.summary)
