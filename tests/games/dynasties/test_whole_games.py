"""What must hold throughout whole games, under the default rules and under any that pass the check."""

import random
from collections import Counter
from itertools import product

import numpy as np
import polars as pl
import pytest
from pydantic import ValidationError

from simcore.config.origins import entries
from simcore.games.dynasties.game import GAME
from simcore.games.dynasties.rules import terms
from simcore.games.dynasties.rules.checks import MOST, NARROWED_BY, SHORT_NEEDS, SYMBOL_COLUMNS
from simcore.games.dynasties.rules.schema import DynastiesRules
from simcore.kernel.protocol import NULL
from simcore.simulation.interventions import grant
from simcore.simulation.setup import make_setup
from simcore.simulation.tables import TABLES, play_tables
from tests.games.match import Match

COUNTRIES = terms.COUNTRY_NAMES
VARIANTS = 40


def members(bits):
    return [at for at in range(63) if bits >> at & 1]


def check_position(match):
    state, rules = match.state, match.rules
    players, ships = state.players[: rules.players], state.ships[: rules.ships]
    places = np.vstack([state.bag, players["goods"], ships["goods"]])
    assert (places >= 0).all()
    assert (places.sum(axis=0) == rules.bag).all()
    cards = [card for pile in (state.deck, state.discards, *players["hand"]) for card in members(pile)]
    assert sorted(cards) == list(range(rules.action_card_count))

    gains = state.gains[: state.gain_count]
    gained = gains[gains["kind"] == terms.CARD_ITEM]["thing"].tolist()
    scoring_cards = [*gained, *members(state.undealt_green), *state.pile[: state.pile_size]]
    assert sorted(scoring_cards) == list(range(rules.green_count + rules.yellow_count))
    books = gains[gains["kind"] == terms.BOOK_ITEM]
    used = books[books["played_round"] != NULL]["thing"].tolist()
    tiles = [*used, *(tile for pile in (state.unseen_tiles, *players["books"]) for tile in members(pile))]
    assert sorted(tiles) == list(range(rules.tile_count))
    assert (players["arms"].sum(axis=0) + state.arms_left == rules.arms_per_country).all()

    occupants = state.occupant[: rules.city_count]
    assert (occupants == terms.NEUTRAL).sum() + state.neutrals_left == rules.neutral_figures
    assert members(state.married) == np.flatnonzero((occupants != terms.NOBODY).all(axis=1)).tolist()
    assert state.with_child & ~state.married == 0
    assert players["children"].sum() == len(members(state.with_child))
    for seat, player in enumerate(players):
        cities = np.nonzero(occupants == seat)[0]
        assert cities.tolist() == members(player.cities)  # so never both fields of one
        away = (ships["waiting"] == seat).sum() + player.pass_figure + (state.blue_field == seat)
        assert 0 <= player.supply == rules.figures - len(cities) - player.children.sum() - away
        figures = np.bincount(state.country[cities], minlength=4)
        assert (player.presence == figures + player.children + player.arms * rules.arms_presence).all()
        assert player.score == player.points.sum()


def play_checked(setup, number):
    match, chooser, round_number = Match(setup, 5, number), random.Random(number), 1
    while not match.over:
        offered = match.offered
        assert len(set(offered)) == len(offered) > 0
        if match.decision == "action":
            check_position(match)
            offered = [choice for choice in offered if "pass" not in choice] or offered
        match.play(chooser.choice(offered))
        if match.state.round_number > round_number:
            round_number += 1
            carried = max(len(members(cards)) for cards in match.state.players["scoring_cards"])
            assert carried <= setup.rules.scoring_cards_kept
    check_position(match)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_goods_figures_and_cards_are_conserved(players):
    for number in range(3):
        play_checked(make_setup("dynasties", players=players, bots="random"), number)


@pytest.fixture(scope="module")
def played():
    setup = make_setup("dynasties", bots=["standard", "novice", "weddings", "random", "cards"])
    return setup, play_tables(setup, 2, 0, 600, TABLES[:-1])


def plain_majority(presence, tile):
    levels = sorted({count for count in presence if count}, reverse=True)
    prizes = [tile.first] if levels and presence.count(levels[0]) > 1 else [tile.first, tile.second]
    return [dict(zip(levels, prizes, strict=False)).get(count, 0) for count in presence]


def test_a_plain_scorer_agrees_with_the_final_scoring(played):
    setup, tables = played
    tiles = {tile.id: tile for tile in setup.rules.country_tiles}
    for game, seats in zip(tables["games"].to_dicts(), tables["seats"].iter_slices(5), strict=True):
        crowns = np.zeros(5, int)
        for country in COUNTRIES:
            tile = tiles[game[f"{country}_tile"]]
            presence = sum(seats[f"{country}_{piece}"] for piece in ("figures", "children", "arms")).to_list()
            assert seats[f"{country}_presence"].to_list() == presence
            assert seats[f"{country}_majority"].to_list() == plain_majority(presence, tile)
            crowns += (seats[f"{country}_crowns"].to_numpy() > 0) * tile.crown
        assert seats["points_crowns"].to_list() == crowns.tolist()


def test_points_add_up(played):
    seats, items, rounds = (played[1][name] for name in ("seats", "items", "rounds"))
    assert seats.select(pl.sum_horizontal("^points_.*$")).to_series().equals(seats["score"])
    assert (
        seats.select(pl.sum_horizontal(f"{c}_majority" for c in COUNTRIES)).to_series().equals(seats["points_majority"])
    )
    at_the_end = seats["points_majority"] + seats["points_upgraders"] + seats["points_crowns"]
    assert (rounds.filter(round=3)["score"] + at_the_end).equals(seats["score"])
    sources = {"scoring_card": "cards", "book": "books", "bonus_action": "bonus_actions", "upgrader": "upgraders"}
    for kind, source in sources.items():
        paid = items.filter(kind=kind).group_by("game", "seat").agg(pl.col("points").sum())
        joined = seats.join(paid, on=["game", "seat"], how="left")
        assert joined["points"].fill_null(0).equals(joined[f"points_{source}"])
    cards = items.filter(kind="scoring_card")
    assert (cards["played_round"].is_null() == (cards["points"] == 0)).all()
    assert (
        cards.drop_nulls("played_round")
        .select(pl.col("fulfilled_round").is_between("round", "played_round").all(ignore_nulls=False))
        .item()
    )


def test_choosers_and_splitters_share_everything(played):
    totals = played[1]["seats"].select("^.*_as_.*$").sum().row(0, named=True)
    assert totals["trades_as_chooser"] == totals["trades_as_splitter"] > 0
    assert totals["dice_as_chooser"] + totals["dice_as_splitter"] == 3 * totals["dowries_as_chooser"]
    assert totals["dowries_as_splitter"] == played[1]["moves"].filter(decision="split_dice").height


def test_every_card_tile_face_and_personality_is_exercised(played):
    setup, tables = played
    made = {decision: set(rows["choice"]) for (decision,), rows in tables["moves"].group_by("decision")}
    choices = setup.vocabulary.choices
    assert made.keys() == choices.keys()
    for decision in (
        "action",
        "card",
        "use_die",
        "personality",
        "bonus_action",
        "ship",
        "field",
        "book",
    ):
        assert made[decision] == set(choices[decision])
    assert made["scoring_card"] >= {choice for choice in choices["scoring_card"] if choice.startswith("play")}
    moves = tables["moves"].with_columns(action=pl.col("choice").shift()).filter(decision="card")
    uses = {
        (card.id, action)
        for card in setup.rules.action_cards
        for action in (card.action_1, card.action_2, card.special, "skip")
    }
    assert set(moves.select("choice", "action").rows()) == uses


def test_every_choice_has_words(default_rules):
    for decision, choices in GAME.vocabulary(default_rules).choices.items():
        assert len({GAME.narrate(default_rules, decision, choice) for choice in choices}) == len(choices)
    assert GAME.narrate(default_rules, "field", "princess_spain-2") == "places a princess in Spain 2"
    assert GAME.narrate(default_rules, "action", "use_points-1") == "uses a book tile: Points tile 1 (3 points)"


def mend_action_card(rng, card, cities):
    for suffix in ("", "_2"):
        card[f"city{suffix}"] = rng.choice(cities) if card[f"special{suffix}"] == "gold_place" else ""
    if (card["special"], card["city"]) == (card["special_2"], card["city_2"]) or card["special_2"] == "none":
        card |= {"special_2": "none", "city_2": "", "gold_2": 0}
    elif card["special"] == card["special_2"]:
        card["gold_2"] = card["gold"]
    specials = sum(card[column] != "none" for column in ("special", "special_2"))
    card |= dict.fromkeys(["action_4", "action_3"][:specials], "none")
    if not specials and card["action_1"] == "none":
        card["action_1"] = "trade"


def mend_yellow_card(rng, card):
    if card["goal"] in terms.SHORT_GOALS and rng.random() < 0.5:
        card |= {"of": "none", "number": 1}
        needs = SHORT_NEEDS.get(card["goal"], ())
        takes = (*needs, *SYMBOL_COLUMNS) if card["goal"] == "symbols" else needs
    else:
        card |= {"goal": rng.choice(terms.GOAL_NAMES), "of": rng.choice(terms.COUNTED_NAMES)}
        needs = ("symbol_1",) if card["of"] == "sets" else ()
        takes = [column for column in NARROWED_BY[card["of"]] if rng.random() < 0.6]
    values = {"good": terms.COLOUR_NAMES, "country": COUNTRIES, **dict.fromkeys(SYMBOL_COLUMNS, terms.SYMBOL_NAMES)}
    for column, names in values.items():
        card[column] = rng.choice(names) if column in (*needs, *takes) else "none"
    symbols = [column for column in SYMBOL_COLUMNS if card[column] != "none"]
    if card["of"] not in ("sets", "none"):
        card |= zip(symbols, rng.sample(terms.SYMBOL_NAMES, len(symbols)), strict=True)
    if card["of"] in ("countries", "symbols", "upgraders"):
        card["number"] = 1 if symbols or card["country"] != "none" else rng.randint(1, 4)


def random_rules(rng):
    """Anything that the schema allows, with its limits chosen often."""
    schema = DynastiesRules.model_json_schema()

    def between(low, high):
        return rng.choice([low, high, rng.randint(low, high), rng.randint(low, min(high, low + 4))])

    def value(spec):
        if "enum" in spec:
            return rng.choice(spec["enum"])
        if "$ref" in spec:
            fields = schema["$defs"][spec["$ref"].split("/")[-1]]["properties"]
            return {name: value(field) for name, field in fields.items()}
        if spec["type"] == "array":
            return [value(spec["items"]) for _ in range(between(spec.get("minItems", 0), spec["maxItems"]))]
        if spec["type"] == "integer":
            return between(spec["minimum"], spec["maximum"])
        return {"boolean": rng.random() < 0.5, "string": "", "object": {}}[spec["type"]]

    rules = {name: value(spec) for name, spec in schema["properties"].items()}
    for name, rows in rules.items():
        for number, row in enumerate(rows if isinstance(rows, list) and rows and isinstance(rows[0], dict) else []):
            row["id"] = str(number + 3) if name == "setups" else f"{name}-{number}"
            for suffix in (suffix for suffix in ("", "_2") if f"effect{suffix}" in row):
                row[f"amount{suffix}"] = between(1, MOST.get(row[f"effect{suffix}"], 1))
                if "effect_2" in row and row[f"effect{suffix}"] != "arms":
                    row[f"country{suffix}"] = "any"
    cities = [city["id"] for city in rules["cities"]]
    rules["start_goods"] = [
        min(dealt, held // 5) for dealt, held in zip(rules["start_goods"], rules["bag"], strict=True)
    ]
    for die in range(3):
        rules["die_faces"][die]["die"] = die + 1
    for card in rules["action_cards"]:
        mend_action_card(rng, card, cities)
    rules["green_cards"] = rules["green_cards"] if len(cities) > 1 else []
    for card in rules["green_cards"]:
        card["city_1"], card["city_2"] = rng.sample(cities, 2)
    for card in rules["yellow_cards"]:
        mend_yellow_card(rng, card)
    checked = DynastiesRules.model_validate(rules)
    assert not list(checked.problems())
    return checked


def test_the_random_rules_use_every_column_and_every_goal():
    varied, goals = set(), set()
    for seed in range(VARIANTS):
        rules = random_rules(random.Random(seed))
        goals |= {(card.goal, card.of) for card in rules.yellow_cards}
        varied |= {(key.split(".")[0], key.split(".")[-1], str(value)) for key, value, _ in entries(rules)}
    values = Counter((table, column) for table, column, _ in varied)
    assert min(values.values()) > 1
    assert goals >= set(product(terms.GOAL_NAMES, terms.COUNTED_NAMES))


def play_variant(seed):
    rng = random.Random(seed)
    rules, players = random_rules(rng), rng.randint(3, 5)
    items = [(kind, item) for kind, names in GAME.vocabulary(rules).items.items() for item in names]
    gifts = [grant(seat=rng.randint(1, players), kind=kind, item=item) for kind, item in rng.choices(items, k=seed % 9)]
    bots = ["random", "standard", *rng.choices(["random", "novice", *GAME.plans], k=players - 2)]
    setup = make_setup("dynasties", bots=bots, rules=rules, interventions=gifts)
    seats = play_tables(setup, seed, 0, 6, TABLES)["seats"]
    assert seats.select(pl.sum_horizontal("^points_.*$")).to_series().equals(seats["score"])
    return setup


def test_any_rules_that_pass_the_check_can_be_played():
    for seed in range(VARIANTS):
        setup = play_variant(seed)
        if seed < 6:
            play_checked(setup, seed)


def test_the_longest_chain_of_book_tiles_fits_the_stack(deal):
    """Every placement is a marriage in a book city, and every tile gives five more, and then a second reward."""
    city = {"country": "spain", "symbol": "book", "large": "prince", "large_cost": 0, "small_cost": 0}
    table = deal(
        figures=60,
        tiles_per_city=1,
        cities=[{"id": f"c{number}", **city} for number in range(terms.MAX_CITIES)],
        book_tiles=[
            {"id": f"t{number}", "effect": "place", "amount": 5, "effect_2": "place"}
            for number in range(terms.MAX_TILES)
        ],
        action_cards=[{"id": "card", "action_1": "prince", "action_2": "trade"}],
        green_cards=[],
    )
    table.put(1, *(f"princess_c{number}" for number in range(terms.MAX_CITIES)))
    table.act("prince")
    deepest = 0
    while table.decision != "action":
        table.play(table.offered[0])
        deepest = max(deepest, table.state.depth)
    assert 3 * terms.MAX_TILES <= deepest < terms.MAX_TASKS - 10
    assert table.players["dowries"].sum() == 2 * terms.MAX_CITIES


@pytest.mark.parametrize(
    ("table", "change", "key", "hint"),
    [
        ("action_cards", {"city": "britian-1"}, "action_cards.card-1.city", "'britain-1'"),
        ("action_cards", {"special": "double_trade"}, "action_cards.card-1.city", "gold_place"),
        ("green_cards", {"city_2": "britain-1"}, "green_cards.green-1.city_2", "differ"),
        ("yellow_cards", {"good": "none"}, "yellow_cards.most-black.good", "needs it"),
        ("yellow_cards", {"id": "green-1"}, "yellow_cards.green-1.id", "green card"),
        ("personalities", {"effect": "tax", "amount": 0}, "personalities.ship_goods.amount", "from 1 to 50"),
        ("bonus_actions", {"effect": "upgrader"}, "bonus_actions.points.amount", "must be 1"),
        ("setups", {"id": "2"}, "setups", "3, 4 and 5"),
    ],
)
def test_a_mistake_in_a_row_is_named(default_rules, table, change, key, hint):
    values = default_rules.model_dump()
    values[table][0].update(change)
    (problem,) = DynastiesRules.model_validate(values).problems()
    assert (problem.key, hint in problem.message) == (key, True)


def test_a_die_cannot_roll_the_dice_again(default_rules):
    values = default_rules.model_dump()
    values["die_faces"][0]["effect"] = "dowry"
    with pytest.raises(ValidationError):
        DynastiesRules.model_validate(values)


def test_the_caveat_stays_until_every_assumed_component_is_supplied(default_rules):
    values = default_rules.model_dump()
    assert "stand-in" in GAME.caveat(default_rules).lower()
    for rows in values.values():
        for row in rows if isinstance(rows, list) and isinstance(rows[0], dict) else []:
            row["origin"] = "user"
    assert GAME.caveat(DynastiesRules.model_validate(values))
    values["origins"] |= dict.fromkeys(["pass_costs", "singles_points", "upgrader_points"], "user")
    assert GAME.caveat(DynastiesRules.model_validate(values)) is None
