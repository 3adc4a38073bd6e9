"""Interventions inside a game: force or ban a choice, or grant an item or an effect."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from simcore.config.mistakes import quoted
from simcore.config.typed import tidy
from simcore.errors import InputError, unknown
from simcore.games.game import Vocabulary
from simcore.kernel.interventions import PackedIntervention
from simcore.kernel.protocol import AN_EFFECT, ANY, BAN, FORCE, GRANT
from simcore.kernel.records import record_dtype

ACTIONS = {"force": FORCE, "ban": BAN, "grant": GRANT}
EFFECT = "effect"  # as the kind of a grant, whose item is then the effect's text


@dataclass(frozen=True)
class Intervention:
    action: Literal["force", "ban", "grant"]
    subject: str  # a decision, or for a grant a kind of item
    choice: str
    seat: int | None = None
    round: int | None = None
    nth: int | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, np.generic):  # as a loop over an array or a frame gives; run.json cannot hold it
                object.__setattr__(self, name, value.item())

    def target(self, names: Vocabulary | None = None) -> str:
        """What is forced, banned or granted: by ids, or as players call it."""
        if names is None:
            return f"{self.subject} {self.choice}"
        if (self.action, self.subject) == ("grant", EFFECT):
            return f'"{names.language.in_words(self.choice)}"'
        subject = names.label("kind" if self.action == "grant" else "decision", self.subject)
        return f'"{names.label(self.subject, self.choice)}" ({subject})'


def force(
    *, seat: int | None, decision: str, choice: str, round: int | None = None, nth: int | None = None
) -> Intervention:
    """Make a seat take a choice, once: the first time that it is offered.

    With `seat=None` it is the first seat to be offered it. `nth` limits it to the nth such decision.
    """
    return Intervention("force", decision, str(choice), seat, round, nth)


def ban(
    *, seat: int | None, decision: str, choice: str, round: int | None = None, nth: int | None = None
) -> Intervention:
    """Withhold a choice from a seat, or with `seat=None` from all, unless it is the only one."""
    return Intervention("ban", decision, str(choice), seat, round, nth)


def grant(
    *, seat: int, kind: str | None = None, item: str | None = None, effect: str | None = None, round: int | None = None
) -> Intervention:
    """Give a seat an item or an effect for free, as early in the round as it can be had; by default in round 1."""
    if effect is None and kind is not None and item is not None:
        return Intervention("grant", kind, str(item), seat, round)
    if not isinstance(effect, str) or not effect.strip() or (kind, item) != (None, None):
        raise InputError('A grant takes either a kind and an item, or an effect, as in effect="3 points".')
    return Intervention("grant", EFFECT, tidy(effect), seat, round)


def _counted(what: str, value: int | None, most: int) -> int:
    if value is None:
        return ANY
    if isinstance(value, bool) or not isinstance(value, int) or not 1 <= value <= most:
        raise InputError(f"An intervention's {what} must be a whole number from 1 to {most}, not {value!r}.")
    return value


def _pack_target(packed: PackedIntervention, intervention: Intervention, names: Vocabulary) -> None:
    granted, subject, choice = intervention.action == "grant", intervention.subject, intervention.choice
    if granted and subject == EFFECT:
        packed.subject = AN_EFFECT
        try:
            return names.language.pack(packed.effect, str(choice))
        except ValueError as error:
            raise InputError(f"The effect {quoted(choice)} cannot be granted: {error}") from None
    subjects = names.items if granted else names.choices
    if not isinstance(subject, str) or subject not in subjects:
        raise unknown("kind of item" if granted else "decision", subject, subjects)
    if choice not in subjects[subject]:
        raise unknown(f"{subject} {'item' if granted else 'choice'}", choice, subjects[subject])
    packed.subject, packed.choice = list(subjects).index(subject), list(subjects[subject]).index(choice)


def pack_interventions(interventions: Sequence[Intervention], names: Vocabulary, players: int, rounds: int) -> Any:
    """Check interventions against a game's names, and put them as the play loop reads them."""
    table = np.zeros(len(interventions), record_dtype(PackedIntervention, effect=names.language.layout))
    for packed, intervention in zip(table, interventions, strict=True):
        granted = intervention.action == "grant"
        _pack_target(packed, intervention, names)
        if granted and intervention.seat is None:
            raise InputError("A grant needs a seat.")
        packed.action = ACTIONS[intervention.action]
        packed.seat = ANY if intervention.seat is None else _counted("seat", intervention.seat, players) - 1
        packed.round_number = (
            1 if granted and intervention.round is None else _counted("round", intervention.round, rounds)
        )
        packed.nth = _counted("nth", intervention.nth, 10_000)
    return table
