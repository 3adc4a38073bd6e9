"""What lies behind a run or a result: players' names for its ids, its rules, and its footer. See docs/analysis.md."""

from contextlib import suppress
from typing import Any

import polars as pl

from simcore.config.origins import BY_CERTAINTY, assumed_keys, entries
from simcore.errors import InputError, unknown
from simcore.games.views import view_module
from simcore.results.footer import footer, played
from simcore.simulation.labels import as_shown, with_names
from simcore.simulation.setup import Setup, make_setup
from simcore.stats.frames import lazy_frame
from simcore.storage.files import shipped

__all__ = ["EXAMPLE_CLUB", "footer", "labelled", "names", "readings", "rule_values"]

EXAMPLE_CLUB = shipped("data/people") / "example-club.csv"


def _setup(source: Any) -> Setup:
    """Of the first games in it."""
    if not (found := played(source)):
        raise InputError("That rests on no run, so it has no rules to take names from. Give a run or a comparison.")
    return found[0].setup


def names(source: Any, kind: str) -> dict[str, str]:
    """Names by id, for every item of a kind or choice of a decision under the rules of `source`, in the rules' order.

    `kind` may also be "plan", "kind" or "decision".
    """
    vocabulary = _setup(source).vocabulary
    ids = {**vocabulary.labels, **vocabulary.columns, **vocabulary.items, **vocabulary.choices}
    if kind not in ids:
        raise unknown("kind", kind, list(ids))
    return {key: vocabulary.label(kind, key) for key in ids[kind]}


def labelled(frame: Any, source: Any, kind: str | None = None) -> pl.DataFrame:
    """The frame with names in place of ids, in the columns that a run's tables have, such as `item` and `plan`.

    `kind` says what its items or choices are, if no column does.
    """
    within = {"kind": [kind], "decision": [kind]} if kind and names(source, kind) else None
    return as_shown(with_names(lazy_frame(frame).collect(), _setup(source), within))


def rule_values(source: Any, origin: str | None = None) -> dict[str, Any]:
    """The rules that `source` was played under, by the keys of `overrides`; or only the values of one `origin`."""
    rules = _setup(source).rules
    if origin not in (None, *BY_CERTAINTY):
        raise unknown("origin", origin, BY_CERTAINTY)
    in_use = set(assumed_keys(rules))
    return {
        key: value
        for key, value, own in entries(rules)
        if origin is None or (own == origin and (own != "assumed" or key in in_use))
    }


def readings(source: Any) -> dict[str, dict[str, Any]]:
    """Other plausible readings of the values that `source` assumes: `overrides`, by what each supposes.

    One that does not fit these rules is left out.
    """
    setup, assumed, found = _setup(source), rule_values(source, "assumed"), {}
    for reading in getattr(view_module(setup.game, "readings"), "READINGS", ()):
        with suppress(InputError):
            if overrides := reading.overrides(assumed, setup.players):
                make_setup(
                    setup.game.name, players=setup.players, bots="random", rules=setup.rules, overrides=overrides
                )
                found[reading.guess] = overrides
    return found
