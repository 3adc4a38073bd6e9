"""What `worth` is asked: which things, in which positions, against what."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from simcore.arguments import checked_flag, whole_number
from simcore.errors import InputError, unknown
from simcore.games.views import view_module
from simcore.simulation.setup import Setup, one_or_more

AVERAGE, BOT, WITHOUT = COMPARISONS = "average", "bot", "without"
FIRST, ANY = POSITIONS = "first", "any"
STRATA = ("round", "seat")


@dataclass(frozen=True)
class Question:
    """All that decides which play-outs there are, beside the setup and the seed."""

    kind: str
    granted: bool
    items: tuple[str, ...]
    against: str | None  # one of COMPARISONS, or None for the `reference`
    reference: str | None
    positions: str
    strata: tuple[str, ...]  # each round, each seat or both get positions of their own
    rounds: tuple[int, ...]
    item_kind: str | None  # under which the `items` table lists them
    banned_in: tuple[str, ...]  # decisions
    bans_last: bool  # to the end of the game, not of the round

    def in_words(self, setup: Setup) -> str:
        """What every item is compared with."""
        if self.reference:
            return f'{"a free" if self.granted else "choosing"} "{setup.vocabulary.label(self.kind, self.reference)}"'
        if self.granted:
            return "the same game without the free grant"
        return {
            AVERAGE: "the average of the choices on offer",
            BOT: "the move that the bot would have made",
            WITHOUT: f"doing without it for the rest of the {'game' if self.bans_last else 'round'}",
        }[str(self.against)]


def _one_of(what: str, given: Any, valid: Iterable[str]) -> str:
    if not isinstance(given, str) or given not in valid:
        raise unknown(what, given, valid)
    return given


def ask(
    setup: Setup,
    kind: str,
    by: Sequence[str],
    *,
    items: str | Iterable[str] | None,
    at: int | None,
    against: str | None,
    positions: str | None,
    granted: bool | None,
) -> Question:
    """Check what a user asked for, and fill in what suits the kind."""
    names, declared = setup.vocabulary, view_module(setup.game, "choices")
    _one_of("kind", kind, {**names.items, **names.choices})
    granted = kind not in names.choices if granted is None else checked_flag("granted", granted)
    kinds = names.items if granted else names.choices
    things = list(kinds[_one_of("kind of item" if granted else "decision", kind, kinds)])
    ranked = [thing for thing in things if thing not in getattr(declared, "ONLY_FROM_GRANTS", ())] or things
    wanted = ranked if items is None else [_one_of(f"{kind} item", item, things) for item in one_or_more(items)]
    if items is not None and not wanted:
        raise InputError("items names nothing. Leave it out to rank them all.")
    alike = [name for name, members in names.items.items() if list(members) == things]  # its choices are items

    if granted and against not in (None, WITHOUT):
        raise InputError(f"A granted {kind} is compared with the same game without it, so against= cannot be given.")
    own_supply = kind in getattr(declared, "OWN_SUPPLY", ())
    if against is None:
        usual = getattr(declared, "DECLINING", {}).get(kind, AVERAGE if alike else BOT)
        against = WITHOUT if granted or own_supply else usual
    is_choice = _one_of("comparison", against, [*COMPARISONS, *things]) in things and not granted

    if positions is None:
        # A supply is fullest at the first pick. A first round has no standings to group by.
        positions = FIRST if alike and not (granted and set(by) - {*STRATA, "bot"}) else ANY
    restocked = positions == FIRST and not granted and kind not in getattr(declared, "NEVER_RESTOCKED", ())
    rounds = range(1, setup.rounds + 1) if at is None else [whole_number("round", at, 1, setup.rounds)]
    return Question(
        kind=kind,
        granted=granted,
        items=tuple(thing for thing in things if thing in wanted),
        against=None if is_choice else against,
        reference=against if is_choice else None,
        positions=_one_of("positions", positions, POSITIONS),
        strata=tuple(name for name in STRATA if name in by or (name == "round" and restocked)),
        rounds=tuple(rounds),
        item_kind=kind if kind in names.items else next(iter(alike), None),
        banned_in=(kind, *getattr(declared, "ALSO_OFFERED_BY", {}).get(kind, ())),
        bans_last=own_supply,
    )
