from typing import Any

from IPython.display import display

from simcore import lookup
from simcore.analysis import Result
from simcore.bots import DEFAULT_BOT
from simcore.reporting.article import Article
from simcore.reporting.catalog import SUCCESSORS
from simcore.reporting.parameters import FEWEST_GAMES
from simcore.runs.run import Run
from simcore.studies.catalog import DYNASTIES, RAILROADS

MAIN_RUNS = {RAILROADS: 1.0, DYNASTIES: 0.3}  # as shares of `games`


class Lab:
    """Made from a notebook's parameters."""

    def __init__(self, study: str, *, bots: str = DEFAULT_BOT, games: int = 1_000_000, **parameters: Any) -> None:
        self.articles = {game: Article(game, bots=bots, games=games, **parameters) for game in MAIN_RUNS}
        self.games, self.fresh_seed = int(games), self.articles[RAILROADS].settings["seed"] + 1
        self.successor = SUCCESSORS.get(study, study)
        self.shown: list[Result] = []

    def main_run(self, game: str) -> Run:
        return self.simulate(game, MAIN_RUNS[game])

    def sized(self, share: float) -> int:
        return max(FEWEST_GAMES, int(share * self.games))

    def simulate(self, game: str, share: float = 0.1, **changes: Any) -> Run:
        return self.articles[game].simulate(games=self.sized(share), **changes)

    def at_table(self, game: str, guests: list[str], share: float = 0.05) -> Run:
        """The guests, and the lab's own bot in the other seats."""
        article = self.articles[game]
        return self.simulate(game, share, bots=[*guests, *[article.bot] * (article.players - len(guests))])

    def worth(self, game: str, kind: str, share: float = 0.02, **changes: Any) -> Result:
        return self.show(self.articles[game].worth(kind=kind, games=self.sized(share), **changes))

    def show(self, result: Result, title: str | None = None) -> Result:
        """Draw its chart. A notebook then shows its table, as the value of the cell."""
        if not result.table.is_empty():
            display(result.plot(title=title))
        self.shown.append(result)
        return result

    def method(self) -> None:
        print(lookup.footer(self.shown))
        print(f"Intervals are 95%. For the whole article, run: simcore report {self.successor}")
