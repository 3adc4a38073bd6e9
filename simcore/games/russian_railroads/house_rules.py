"""Random house rules, from the whole rules language, for a network to learn on."""

from collections.abc import Callable
from random import Random
from typing import Any

from simcore.games.russian_railroads.features.counts import USUAL
from simcore.games.russian_railroads.rules.checks import ON_ENDLESS_SPACES
from simcore.games.russian_railroads.rules.terms import COLOURS, COUNTS, MAX_CARDS, MAX_ENGINEERS, MAX_SPACES

Values = dict[str, Any]
COMMON = (*COLOURS, "black", "gray", "any", "black_or_gray", "industry", "industry", "doubler", "rouble")
RARE = (
    *("locomotive_or_factory", "locomotive", "factory", "temporary_worker", "doubler_industry_or_black", "end_bonus"),
    *("worker", "token", "card", "second_marker", "medal", "revaluation", "extra_locomotive", "black_worker"),
)
COUNTED = [count for count in COUNTS if count not in ("petersburg_white", "kiev_natural", "kiev_white", "majority")]


def _count(dice: Random) -> tuple[str, int]:
    """With its usual size. Those that the printed cards count come up most."""
    count = dice.choice(COUNTED[: dice.choice([9, 24, len(COUNTED)])])
    return count, int(USUAL[COUNTS.index(count)])


def _points(dice: Random) -> int:
    return dice.choice([-1] + [1] * 15) * round(dice.choice([4, 4, 8, 8, 20, 20, 60, 100]) * dice.random() + 1)


def _part(dice: Random, size: int) -> str:
    kind = dice.random()
    if kind < 0.25:
        return f"{_points(dice)} point"
    if kind < 0.37 and (counted := _count(dice))[0] != "flat":
        count, usual = counted
        if dice.random() < 0.3:
            return f"1 {dice.choice(COMMON)} per {max(1, usual // 2)} {count} up to {size + 1}"
        each = max(1, usual // 8)
        return f"{max(1, round(abs(_points(dice)) * each / usual))} point per {each} {count}"
    if kind < 0.5:
        return f"1 {dice.choice(RARE[: dice.choice([6, 6, len(RARE)])])}"
    return f"{dice.randint(1, size)} {dice.choice(COMMON)}"


def random_effect(dice: Random, size: int = 2) -> str:
    sides = (
        " + ".join(_part(dice, size) for _ in range(dice.choice([1, 1, 2]))) for _ in range(dice.choice([1] * 6 + [2]))
    )
    return " or ".join(sides)


def _scaled(dice: Random, number: int) -> int:
    return max(0, round(number * dice.choice([0, 0.5, 0.75, 1.25, 1.5, 2]) + dice.choice([0, 0, 1])))


def _row(dice: Random, rules: Values, table: str, most: int) -> Values:
    """One of a table's rows, or a copy of one as a new row."""
    rows = rules[table]
    row: Values = dice.choice(rows)
    if dice.random() < 0.5 and len(rows) < most:
        row = {**row, "id": f"new_{table}_{dice.getrandbits(20)}"}
        rows.append(row)
    return row


def _new_space(dice: Random, rules: Values) -> None:
    workers, effect = dice.choice([1, 1, 1, 2, 2, 3]), random_effect(dice, dice.choice([2, 3]))
    endless = dice.random() < 0.1 and all(
        word in (*ON_ENDLESS_SPACES, "+") or word.isdigit() for word in effect.split()
    )
    space = {"id": f"new_{dice.getrandbits(20)}", "workers": workers, "roubles": int(dice.random() < 0.15)}
    space |= {
        "effect": effect,
        "never_fills": endless,
        "rounds": dice.choice(["all"] * 6 + ["last", "1..3", "4..last"]),
    }
    rules["spaces"][MAX_SPACES - 1 :] = [space]


def _change_space(dice: Random, rules: Values) -> None:
    space = dice.choice([space for space in rules["spaces"] if "place" not in space["effect"]])
    kind, (amount, _, rest) = dice.random(), space["effect"].partition(" ")
    if kind < 0.35:
        space["workers"] = max(1, space["workers"] + dice.choice([-1, 1]))
    elif kind < 0.55 and rest.split()[0] in COMMON:
        space["effect"] = f"{max(1, int(amount) + dice.choice([-1, 1]))} {rest}"
    elif kind < 0.7 and "repeat" not in rest:
        space["effect"] += f" + {_points(dice)} point"
    elif kind < 0.8 and not space["never_fills"]:
        space["roubles"] = 1 - min(1, space["roubles"])
    else:
        rules["spaces"].remove(space)


def _change_engineers(dice: Random, rules: Values) -> None:
    engineers, kind = rules["engineers"], dice.random()
    if kind < 0.6:
        row = _row(dice, rules, "engineers", MAX_ENGINEERS)
        if sum(other["number"] == row["number"] for other in engineers) > 1:
            row["number"] = 1 + max(other["number"] for other in engineers)
        row["effect"] = random_effect(dice)
        return
    column, piled = "pile" if kind < 0.85 else "number", [row for row in engineers if row["pile"] != "card"]
    for row, value in zip(piled, dice.sample([row[column] for row in piled], len(piled)), strict=True):
        row[column] = value


def _change_factories(dice: Random, rules: Values) -> None:
    first, second = dice.sample(rules["factories"], 2)
    first["effect"], second["effect"] = second["effect"], dice.choice([first["effect"], random_effect(dice)])


def _change_gift(dice: Random, rules: Values) -> None:
    table, size = dice.choice([("tokens", 5), ("cards", 3), ("start_bonuses", 1), ("start_bonuses", 2)])
    _row(dice, rules, table, MAX_CARDS)["effect"] = random_effect(dice, size)


def _change_end_bonus(dice: Random, rules: Values) -> None:
    (count, usual), points = _count(dice), dice.randint(8, dice.choice([30, 60]))
    card: Values = {
        "counts": count,
        "points": max(1, round(points / usual)),
        "at_least": 0,
        "more_points": 0,
        "more_at_least": 0,
    }
    if count != "flat" and (usual > points or dice.random() < 0.5):
        card |= {"points": points, "at_least": min(90, max(1, round(usual * dice.uniform(0.5, 1.8))))}
        if dice.random() < 0.2:
            card |= {"more_points": points * 3 // 2, "more_at_least": card["at_least"] + dice.randint(1, 3)}
    _row(dice, rules, "end_bonuses", MAX_CARDS).update(card)


def _change_board(dice: Random, rules: Values) -> None:
    kind, colour, special = dice.randrange(8), dice.choice(rules["colours"][1:]), dice.choice(rules["special_spaces"])
    if kind == 0:
        more = dice.choice([-2, -1, 1, 2, 3])
        colour["points"], colour["revalued_points"] = (
            max(0, colour[key] + more) for key in ("points", "revalued_points")
        )
    elif kind == 1:
        colour["unlock_space"] = max(0, min(15, colour["unlock_space"] + dice.choice([-3, -2, -1, 1, 2])))
    elif kind == 2:
        special["space"] = max(1, special["space"] + dice.choice([-2, -1, 1]))
    elif kind == 3:
        special |= dice.choice([{"effect": random_effect(dice)}, {"round_points": dice.randint(1, 25)}])
    elif kind == 4:
        line = dice.choice(rules["lines"])
        line |= dice.choice([{"end_points": dice.randint(0, 40)}, {"length": line["length"] + dice.randint(1, 2)}])
    elif kind == 5:
        factor = dice.uniform(0.5, 1.8)
        for step in rules["industry"]:
            step["points"] = round(step["points"] * factor)
    elif kind == 6:
        dice.choice([step for step in rules["industry"][1:] if not step["gap"]])["effect"] = random_effect(dice)
    else:
        rules["industry"].insert(
            dice.randint(1, 8), {**rules["industry"][4], "id": f"new_{dice.getrandbits(20)}", "gap": False}
        )
        points = sorted(step["points"] for step in rules["industry"] if not step["gap"])
        for step in rules["industry"]:
            step["points"] = 0 if step["gap"] else points.pop(0)


def _change_value(dice: Random, rules: Values) -> None:
    name = dice.choice(
        ["engineer_majority", "engineer_majority", "pass_points", "doubler_supply", "declined_card_points"]
    )
    scaled = [_scaled(dice, points) for points in rules[name]] if isinstance(rules[name], list) else None
    rules.update(
        dice.choice(
            [
                *[{name: sorted(scaled, reverse=name != "pass_points") if scaled else _scaled(dice, rules[name])}] * 6,
                *[{"seat_handicap": sorted(dice.randint(0, dice.choice([20, 60])) for _ in range(4))}] * 3,
                {"start_bonus_mode": dice.choice(["random", "none"])},
                {"doubler_spaces": dice.randint(4, 12), "black_worker_steps": dice.randint(0, 2)},
                {"removed_end_bonuses": dice.randint(0, 4), "majority_needs_engineer": dice.random() < 0.5},
                {
                    name: dice.random() < 0.5
                    for name in ("repeat_any_piece", "repeat_shared_space", "repeat_black_step")
                },
                {"starting_locomotive": dice.randint(1, 3), "engineer_workers": dice.choice([1, 1, 2])},
            ]
        )
    )


def _change_setup(dice: Random, rules: Values) -> None:
    column, change = (
        dice.choice(["rounds", "workers", "roubles", "tiles_per_pile", "public_engineers"]),
        dice.choice([-1, 1]),
    )
    for setup in rules["setups"]:
        setup[column] = max(0, setup[column] + change)
        setup["b_engineers"] += change * (column == "rounds")


CHANGES: dict[Callable[[Random, Values], None], int] = {
    _new_space: 4,
    _change_space: 4,
    _change_engineers: 3,
    _change_factories: 2,
    _change_gift: 3,
    _change_end_bonus: 6,
    _change_board: 4,
    _change_value: 3,
    _change_setup: 1,
}


def change_rules(dice: Random, rules: Values) -> None:
    """A few changes or many, in the plain values of some rules. They may not pass the check."""
    for change in dice.choices(list(CHANGES), list(CHANGES.values()), k=dice.choice([2, 4, 6, 9, 14])):
        change(dice, rules)
