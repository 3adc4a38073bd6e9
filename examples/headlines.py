"""Draw the three headline charts of Russian Railroads: the seats, the engineer majority and the end-bonus cards.

`make run` ends with this. The articles in reports/ ask the same questions of more games.
"""

from argparse import ArgumentParser
from pathlib import Path

import polars as pl

from simcore import analysis
from simcore.reporting import Article, span, vp

parser = ArgumentParser(description=__doc__)
parser.add_argument("--bots", default="expert")
parser.add_argument("--games", type=int, default=10_000)
parser.add_argument("--out", type=Path, default=Path("data/charts"))
asked = parser.parse_args()

article = Article("russian-railroads", bots=asked.bots, games=asked.games)
asked.out.mkdir(parents=True, exist_ok=True)


def save(name: str, result: analysis.Result, finding: str) -> None:
    title = finding if asked.games >= 1_000 else "Too few games to say anything"
    result.plot(title=title).figure.savefig(asked.out / name, dpi=200)
    print(f"{title}.\n  {asked.out / name}")


runs = {bot: article.simulate(bots=bot) for bot in article.panel}
cards = article.worth(kind="end_bonus", by="round", games=asked.games // 5)
peers = pl.col("bots").is_in(article.peers)

seats = analysis.seat_rates(runs)
first, last = (span(seats.table.filter(peers, seat=seat)["win_rate"]) for seat in (1, article.players))
save("seats.png", seats, f"Among {article.who}, the first seat wins {first} of games and the last {last}")

majority = analysis.decided_by(runs, "points_majority")
changed = span(majority.table.filter(peers)["share"])
save("engineers.png", majority, f"Among {article.who}, the engineer majority changes the winner in {changed} of games")

# Cards are ranked only within a round, where they rest on the same positions.
ranked = cards.estimates.filter("ranked")
finding = "No end-bonus card was on offer often enough to rank"
for card in ranked.filter(pl.col("round") == pl.col("round").min()).head(1).to_dicts():
    finding = (
        f"In round {card['round']}, “{card['label']}” led the end-bonus cards, at {vp(card['points'], signed=True)}"
    )
save("end-bonus-cards.png", cards, finding)
