"""Random rules that pass the check, made from a game's schema alone, and a way to play them that notices a hang."""

import random
import re
import threading

import polars as pl

from simcore.bots.files import load_profile
from simcore.config.load import load_rules
from simcore.config.shape import shape_of
from simcore.errors import InputError
from simcore.games.russian_railroads.rules.checks import EFFECT_TABLES
from simcore.games.russian_railroads.rules.words import COUNTED, RATE_WORDS, WORDS
from simcore.simulation.setup import make_setup
from simcore.simulation.tables import TABLES, play_tables

HANG_SECONDS = 60  # far beyond any game: a guard, not a measure of speed
# What the shipped tables do not use, by column.
MORE_TEXTS = {
    "effect": [
        "3 point per rouble + 1 black per 2 doublers up to 3",
        "2 rouble per engineer + 1 worker per factory + 200 point per income",
        "1 industry per white_track + 1 locomotive_or_factory per token + 1 temporary_worker per rouble",
        "1 any per transsib_reach + 1 doubler per turn_order + -4 point per industry",
    ]
    * 8,
    "rounds": ["1", "2..4", "3..last", "1 + 3 + 10"] * 8,
}


def _text(dice, known):
    """Texts are small languages, so new ones are made from the pieces of those that the game ships."""
    text = dice.choice(known)
    if dice.random() < 0.6:
        parts = [part for text in known for part in text.split(" + ")]
        count = dice.choice([1, 2, 3, 4, 6])
        text = " + ".join(dice.choices(parts, k=count) if dice.random() < 0.7 else [dice.choice(parts)] * count)
    if dice.random() < 0.3:
        text = " or ".join([text, *dice.choices(known, k=dice.choice([1, 1, 3]))])
    if dice.random() < 0.4:
        text = re.sub(r"\d+", lambda _: str(dice.choice([0, 1, 2, 2, 2, 3, 4, 4, 8, 8, 99])), text)
    return text


def _value(dice, spec, known):
    if "enum" in spec:
        return dice.choice(spec["enum"])
    if spec["type"] == "boolean":
        return dice.random() < 0.5
    if spec["type"] == "integer":
        least, most = spec["minimum"], spec["maximum"]  # every number must state its limits
        return dice.choice([least, most, min(least + 1, most), dice.randint(least, most)])
    if spec["type"] == "array":
        count = dice.choice([spec.get("minItems", 0), spec["maxItems"]])
        entries = [_value(dice, spec["items"], known) for _ in range(count)]
        return dice.choice([entries, sorted(entries), sorted(entries)[::-1], entries[:1] * count])
    return _text(dice, known)


def _change(dice, rules, texts):
    shape = shape_of(type(rules))
    if dice.random() < 0.35:
        name = dice.choice(list(shape.values))
        return name, _value(dice, shape.values[name], texts[name])
    name = dice.choice(list(shape.tables))
    table, rows = shape.tables[name], [row.model_dump() for row in getattr(rules, name)]
    kind = dice.choice(["cell", "cell", "column", "remove", "add", "shuffle"])
    if kind in ("cell", "column") and rows and table.rule_columns:
        column = dice.choice(table.rule_columns)
        value = _value(dice, table.columns[column], texts[column])
        for row in rows if kind == "column" else dice.sample(rows, dice.choice([1, 1, (len(rows) + 1) // 2])):
            row[column] = value
    elif kind == "remove" and rows:
        kept = dice.choice([table.least, len(rows) - 1, dice.randint(0, len(rows))])
        rows = [rows[index] for index in sorted(dice.sample(range(len(rows)), kept))]
    elif kind == "add" and rows:
        free = [name for name in map(str, range(1, 1000)) if all(row["id"] != name for row in rows)]
        for new in free[: dice.choice([1, table.most - len(rows)])]:
            row = {**dice.choice(rows), "id": new}
            if "number" in row:  # such a number is a second id
                row["number"] = max(other["number"] for other in rows) + 1
            rows.append(row)
    else:
        dice.shuffle(rows)
    return name, rows


def _as_far_as_allowed(game, rules, name, value):
    """Rows that the check objects to are put back, so that a whole table can go to an extreme."""
    try:
        return load_rules(game.schema, game.folder, rules, {name: value})
    except InputError as error:
        if name not in shape_of(game.schema).tables:
            return rules
        old = {row.id: row.model_dump() for row in getattr(rules, name)}
        rows = [old.get(row["id"]) if f"{name}.{row['id']}." in str(error) else row for row in value]
        return rules if rows == value else _as_far_as_allowed(game, rules, name, list(filter(None, rows)))


def random_variant(game, seed, start=None):
    """A walk from the default rules, or from `start`, that keeps each change which the check lets through."""
    dice, rules = random.Random(seed), load_rules(game.schema, game.folder, start)
    shape = shape_of(game.schema)
    texts = {name: [getattr(rules, name)] for name in shape.values}
    for name, table in shape.tables.items():
        for column in table.rule_columns:
            texts.setdefault(column, []).extend(str(getattr(row, column)) for row in getattr(rules, name))
    for column, more in MORE_TEXTS.items():
        texts[column] = [*texts.get(column, []), *more]
    for _ in range(dice.choice([4, 15, 40, 80])):
        rules = _as_far_as_allowed(game, rules, *_change(dice, rules, texts))
    return rules


def railroads_effect(dice):
    """Any words in any form. The check refuses many."""

    def part():
        if dice.random() < 0.3:
            word = dice.choice([word for word in RATE_WORDS if WORDS[word].most > 1])
            return f"{dice.choice([1, WORDS[word].most])} {word} per {dice.choice(list(COUNTED))}"
        word = dice.choice(list(WORDS))
        return f"{dice.choice([1, 1, WORDS[word].most])} {word}"

    sides = dice.choice([1, 1, 2, 4])
    return " or ".join(" + ".join(part() for _ in range(dice.choice([1, 1, 2, 3]))) for _ in range(sides))


def railroads_house_rules(game, seed):
    """Random effects on many components at once, and cards that count anything."""
    dice, rules = random.Random(seed), load_rules(game.schema, game.folder)
    for name in (*dice.sample(EFFECT_TABLES, len(EFFECT_TABLES)), "end_bonuses"):
        rows = [row.model_dump() for row in getattr(rules, name)]
        for row in dice.sample(rows, min(len(rows), 6)):
            row |= {"effect": railroads_effect(dice)} if "effect" in row else {"counts": dice.choice(list(COUNTED))}
            row |= {"rounds": dice.choice(MORE_TEXTS["rounds"])} if "rounds" in row else {}
        rules = _as_far_as_allowed(game, rules, name, rows)
    return rules


def play_guarded(setup, seed, games):
    """Compiled code releases the GIL, so a thread can be waited for. A write outside an array raises IndexError."""
    outcome = []

    def play():
        try:
            outcome.append(play_tables(setup, seed, 0, games, TABLES))
        except Exception as error:
            outcome.append(error)

    thread = threading.Thread(target=play, daemon=True)
    thread.start()
    thread.join(HANG_SECONDS)
    assert outcome, "the game does not end"
    if isinstance(outcome[0], Exception):
        raise outcome[0]
    return outcome[0]


def check_variant(game, rules, players, seed, games=3):
    search = load_profile(game, "search")
    hasty = search.model_copy(update={"skill": search.skill.model_copy(update={"search_budget": 4})})
    for bots in ("random", "standard", [hasty, "novice", "random", "standard", "random"][:players]):
        setup = make_setup(game.name, players=players, bots=bots, rules=rules)
        tables = play_guarded(setup, seed, games)
        seats, moves = tables["seats"], tables["moves"]
        assert seats.height == games * players
        assert (seats.select(pl.sum_horizontal(r"^points_.*$")).to_series() == seats["score"]).all()
        assert tables["rounds"].height == games * players * setup.rounds
        assert moves.select(pl.col("offered").list.contains(pl.col("choice")).all()).item()
        for decision, choice in moves.select("decision", "choice").unique().iter_rows():
            assert game.narrate(rules, decision, choice)
