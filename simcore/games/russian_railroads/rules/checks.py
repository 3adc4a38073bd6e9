"""Limits that involve several values. Rules that pass them cannot overflow a table or play for ever."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from simcore.config.schema import Problem
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.bag import MOST_STEPS
from simcore.games.russian_railroads.rules.effect_text import Option, may_give, parse_effect
from simcore.games.russian_railroads.rules.rounds_text import NAMED, open_rounds
from simcore.games.russian_railroads.rules.tables import Tables
from simcore.games.russian_railroads.rules.words import TRACK_WORDS

EFFECT_TABLES = ("spaces", "special_spaces", "industry", "factories", "engineers", "tokens", "cards", "start_bonuses")
ONLY_IN = {
    "hire": ("spaces",),
    "first_place": ("spaces",),
    "second_place": ("spaces",),
    "engineer_points": ("factories",),
    "locomotive_points": ("factories",),
    "repeat": ("spaces", "engineers", "factories"),
}
TURN_ORDER = ("first_place", "second_place")
IN_FULL = ("spaces", "engineers", "cards", "start_bonuses")
# Anything else could pay for the next visit, or be taken without end.
ON_ENDLESS_SPACES = (*TRACK_WORDS, "industry", "doubler", "point")


def find_problems(rules: Tables) -> Iterator[Problem]:
    yield from _names(rules)
    yield from _effects(rules)
    yield from _spaces(rules)
    yield from _board(rules)
    yield from _supplies(rules)


def _twice(values: Iterable[Any]) -> list[Any]:
    return [value for value, count in Counter(values).items() if count > 1]


def _names(rules: Tables) -> Iterator[Problem]:
    for table, wanted in (("setups", ("2", "3", "4")), ("lines", terms.LINES), ("colours", terms.COLOURS)):
        if sorted(row.id for row in getattr(rules, table)) != sorted(wanted):
            yield Problem(table, f"must have exactly the rows {', '.join(wanted)}")
    for name in _twice(["pass", "lapse", *(row.id for row in (*rules.spaces, *rules.engineers))]):
        yield Problem("spaces", f"{name!r} names two actions; spaces, engineers, 'pass' and 'lapse' must all differ")
    for name in _twice(["ten_points", *(row.id for row in rules.end_bonuses)]):
        yield Problem(f"end_bonuses.{name}.id", "is taken by another choice")
    for table in ("factories", "engineers"):
        for number in _twice(row.number for row in getattr(rules, table)):
            last = [row for row in getattr(rules, table) if row.number == number][-1]
            yield Problem(f"{table}.{last.id}.number", f"two rows have the number {number}")


def all_effects(rules: Tables) -> list[tuple[Option, ...]]:
    return [parse_effect(row.effect) for table in EFFECT_TABLES for row in getattr(rules, table)]


def options_of(rules: Tables) -> list[Option]:
    """All that the tables offer with `or`. The same option on two components is one choice."""
    return list(dict.fromkeys(option for options in all_effects(rules) if len(options) > 1 for option in options))


def _missing_track(rules: Tables, counts: str) -> Iterator[str]:
    for line in rules.lines:
        for colour in terms.COLOURS[line.colours :]:
            if counts == f"{line.id}_{colour}":
                yield f"{line.id} has no {colour} track to count"


def _faults(rules: Tables, text: str, most_steps: int | None) -> Iterator[str]:
    """Wherever the effect is written. What a `per` gives may lapse, so its steps are not among those to be done."""
    options = parse_effect(text)
    for option in options:
        for part in option:
            if part.word in ("repeat", *TURN_ORDER) and len(option) > 1:
                yield f"{part.word} cannot be joined with other effects"
            elif part.word in TURN_ORDER and len(options) > 1:
                yield f"{part.word} cannot be one side of an 'or'"
            yield from _missing_track(rules, part.counts)
        steps = sum(part.amount for part in option if part.word in TRACK_WORDS and not part.counts)
        if most_steps and steps > most_steps:
            yield f"has {steps} track steps; the most here is {most_steps}"


def check_granted(rules: Tables, text: str) -> None:
    for word in TURN_ORDER:
        if word in may_give(text):
            raise ValueError(f"{word} needs a worker on its space, so it can be forced but not granted")
    for message in _faults(rules, text, MOST_STEPS):
        raise ValueError(message)


def _effects(rules: Tables) -> Iterator[Problem]:
    beyond = options_of(rules)[terms.MAX_OPTIONS :]
    for table in EFFECT_TABLES:
        for row in getattr(rules, table):
            key, options = f"{table}.{row.id}.effect", parse_effect(row.effect)
            for word in may_give(row.effect):
                if table not in ONLY_IN.get(word, EFFECT_TABLES):
                    yield Problem(key, f"{word} can only be an effect of {' or '.join(ONLY_IN[word])}")
            for message in _faults(rules, row.effect, terms.MAX_FULL_STEPS if table in IN_FULL else None):
                yield Problem(key, message)
            if len(options) > 1 and any(option in beyond for option in options):
                yield Problem(key, f"all tables together can offer at most {terms.MAX_OPTIONS} different options")


def _spaces(rules: Tables) -> Iterator[Problem]:
    longest = max(setup.rounds for setup in rules.setups)
    for space in rules.spaces:
        effect = may_give(space.effect)
        if space.rounds not in NAMED and not open_rounds(space.rounds, longest):
            yield Problem(f"spaces.{space.id}.rounds", f"it would never open: the last round is {longest}")
        if space.never_fills and space.workers == 0:
            yield Problem(f"spaces.{space.id}.workers", "a space that never fills must cost a worker")
        if space.never_fills and set(effect) - set(ON_ENDLESS_SPACES):
            message = "a space that never fills can only give track, industry, doublers and points"
            yield Problem(f"spaces.{space.id}.effect", message)
        if space.workers != 1 and ("first_place" in effect or "second_place" in effect):
            yield Problem(f"spaces.{space.id}.workers", "a turn-order space costs one worker, which then moves on")


def _board(rules: Tables) -> Iterator[Problem]:
    lines = {line.id: line for line in rules.lines}
    for special in rules.special_spaces:
        line, colour = lines.get(special.line), terms.COLOURS.index(special.colour)
        if line and colour >= line.colours:
            yield Problem(f"special_spaces.{special.id}.colour", f"{line.id} has no {special.colour} track")
        elif line and special.space > line.length - colour:
            message = f"{special.colour} can get no further than space {line.length - colour} of {line.id}"
            yield Problem(f"special_spaces.{special.id}.space", message)
        if special.needs_medal and not special.round_points:
            yield Problem(f"special_spaces.{special.id}.needs_medal", "the medal is only needed for round points")
    for row in rules.colours:
        if row.id == "black" and row.unlock_space > 1:
            yield Problem("colours.black.unlock_space", "black is there from the start: use 0")
        if "transsib" in lines and row.unlock_space > lines["transsib"].length:
            yield Problem(f"colours.{row.id}.unlock_space", "is past the end of the Trans-Siberian")
    start = rules.industry[0]
    if start.gap or any(parse_effect(start.effect)):
        yield Problem(f"industry.{start.id}", "the first step can be no gap and have no effect")
    for step in rules.industry:
        if step.gap and step.points:
            yield Problem(f"industry.{step.id}.points", "a gap scores the value before it: use 0")
    if not 1 <= sum(step.gap for step in rules.industry) <= terms.MAX_GAPS:
        yield Problem("industry", f"must have 1 to {terms.MAX_GAPS} gaps")


def _supplies(rules: Tables) -> Iterator[Problem]:
    numbers = [factory.number for factory in rules.factories]
    if rules.starting_locomotive not in numbers:
        yield Problem("starting_locomotive", f"no factory has the number {rules.starting_locomotive}")
    if rules.extra_locomotive < max(numbers):
        yield Problem("extra_locomotive", f"must be at least {max(numbers)}, the highest tile")
    if rules.removed_end_bonuses > len(rules.end_bonuses):
        yield Problem("removed_end_bonuses", f"there are only {len(rules.end_bonuses)} end-bonus cards")
    for card in rules.end_bonuses:
        for message in _missing_track(rules, card.counts):
            yield Problem(f"end_bonuses.{card.id}.counts", message)
        if (card.more_points or card.more_at_least) and not 0 < card.at_least < card.more_at_least:
            yield Problem(f"end_bonuses.{card.id}.more_at_least", "must be above at_least, and that above 0")
    piles = Counter(engineer.pile for engineer in rules.engineers)
    for setup in rules.setups:
        for column, wanted, there in (("a", setup.a_engineers, piles["A"]), ("b", setup.b_engineers, piles["B"])):
            if wanted > there:
                yield Problem(f"setups.{setup.id}.{column}_engineers", f"that pile has only {there} engineers")
        if setup.a_engineers + setup.b_engineers > terms.MAX_ROUNDS:
            yield Problem(f"setups.{setup.id}.b_engineers", f"the row holds at most {terms.MAX_ROUNDS} engineers")
    if (most := _most_items(rules)) > terms.MAX_ITEMS:
        yield Problem("spaces", f"one game could hand out {most} factories and cards; the limit is {terms.MAX_ITEMS}")


def _most_items(rules: Tables) -> int:
    def items(rows: Iterable[Any], per_repeat: int = 0) -> list[int]:
        worth = {"factory": 1, "locomotive_or_factory": 1, "end_bonus": 1, "repeat": per_repeat}
        return [sum(worth.get(word, 0) * n for word, n in may_give(row.effect).items()) for row in rows]

    actions = (*rules.spaces, *rules.engineers)
    per_repeat = max(items(actions))
    triggers = 2 * sum(step.gap for step in rules.industry) * max(items(rules.factories, per_repeat))
    each_player = triggers + len(rules.tokens) + sum(items((*rules.tokens, *rules.special_spaces, *rules.industry)))
    once = len(rules.engineers) + len(rules.cards) + sum(items((*rules.cards, *rules.start_bonuses)))
    rounds = max(setup.rounds for setup in rules.setups)
    return rounds * sum(items(actions, per_repeat)) + terms.MAX_PLAYERS * each_player + once
