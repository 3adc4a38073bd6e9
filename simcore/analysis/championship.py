"""How strong people play, from published results."""

import tomllib

import polars as pl

from simcore.analysis.estimates import mean
from simcore.forks import refuse_stuck_fork
from simcore.results.result import Chart, Estimates, Result, stack
from simcore.results.summaries import contrast
from simcore.results.wording import vp
from simcore.storage.files import shipped


class Championship(Estimates):
    @property
    def footer(self) -> str:
        return f"People at tables of four: {'; '.join(self.table['source'].unique(maintain_order=True))}."


def championship() -> Result:
    """Russian Railroads at tables of four: `measure`, `place`, `games`, `mean`, `low`, `high` and `source`.

    The measure "score" is the final score by finishing place. "majority" is the share of winners who took that place
    in the engineer majority.
    """
    refuse_stuck_fork()
    file = shipped("data/people") / "russian-railroads-championship.toml"
    reference = tomllib.loads(file.read_text("utf-8"))
    scores, majority = reference["scores"], reference["majority"]
    results = pl.DataFrame(
        {"game": game, "place": place, "score": score}
        for game, table in enumerate(scores["games"])
        for place, score in enumerate(sorted(table, reverse=True), 1)
    )
    winners = pl.DataFrame(
        {"game": game, "place": place, "held": game < majority[name]}
        for game in range(majority["winners"])
        for place, name in enumerate(("first", "second"), 1)
    )
    measures = {
        "score": mean(results, "score", "place").table.with_columns(source=pl.lit(scores["source"])),
        "majority": mean(winners, "held", "place").table.with_columns(source=pl.lit(majority["source"])),
    }
    chart = Chart("intervals", measures["score"], x="mean", y="place", xlabel="Mean final score (VP)")
    summary = contrast(measures["score"], "mean", ["place"], "mean score in championships", vp)
    return Championship(stack(measures, "measure"), summary, chart)
