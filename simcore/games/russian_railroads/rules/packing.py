"""From checked rules to the record that the engine reads."""

from collections import Counter

import numpy as np

from simcore.games.russian_railroads.rules import bag as bags
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.checks import check_granted, options_of
from simcore.games.russian_railroads.rules.effect_packing import pack_effect, pack_option
from simcore.games.russian_railroads.rules.effect_text import Option, may_give, parse_effect
from simcore.games.russian_railroads.rules.rounds_text import open_rounds
from simcore.games.russian_railroads.rules.rulebook import FEW, FEW_KINDS, Action, GrantedEffect, Rules
from simcore.games.russian_railroads.rules.schema import RailroadsRules
from simcore.games.russian_railroads.rules.tables import SetUp
from simcore.games.russian_railroads.rules.words import BAG_WORDS
from simcore.kernel.records import new_record

NOT_REPEATABLE = {"first_place", "second_place", "temporary_worker", "repeat"}
CONDITIONAL = {"card_engineer", "repeat", "doubler_industry_or_black"}
SIMPLE = {*BAG_WORDS, "point", "first_place", "second_place"} - CONDITIONAL
# Each of these draws on room that no other effect uses.
INDEPENDENT = {*terms.COLOURS, "industry"}
# The kinds whose room each of these draws on too.
NARROWER = {"black_or_gray": ("black", "gray"), "any": (*terms.COLOURS, "black_or_gray")}
NARROWER["locomotive_or_factory"] = ("locomotive", "factory")
Choices = list[Option | None]  # of the `option` decision


def setup_for(rules: RailroadsRules, players: int) -> SetUp:
    return next(setup for setup in rules.setups if setup.id == str(players))


def pack_rules(rules: RailroadsRules, players: int) -> Rules:
    packed = new_record(Rules)
    packed.players = players
    for name, value in (*setup_for(rules, players), *rules):
        if isinstance(value, int) and name in Rules.__annotations__:
            setattr(packed, name, value)
    for name in ("engineer_majority", "pass_points", "seat_handicap"):
        getattr(packed, name)[: len(getattr(rules, name))] = getattr(rules, name)
    packed.start_bonus_mode = terms.START_BONUS_MODES.index(rules.start_bonus_mode)
    options = options_of(rules)
    for choice, option in enumerate(options, terms.MAX_SIDES):
        pack_option(packed.options[choice], option)
    choices: Choices = [*[None] * terms.MAX_SIDES, *options]
    _pack_lines(packed, rules)
    _pack_specials(packed, rules, choices)
    _pack_payers(packed)
    _pack_actions(packed, rules, choices)
    _pack_industry(packed, rules, choices)
    _pack_cards(packed, rules, choices)
    return packed


def pack_granted(granted: GrantedEffect, rules: RailroadsRules, text: str) -> None:
    """Raise ValueError, with the cause, for what cannot be granted."""
    check_granted(rules, text)
    options = parse_effect(text)
    pack_effect(granted.effect, text, options)
    for packed, option in zip(granted.options, options, strict=False):
        pack_option(packed, option)


def _pack_lines(packed: Rules, rules: RailroadsRules) -> None:
    for row in rules.lines:
        line = terms.LINES.index(row.id)
        packed.length[line], packed.colours[line] = row.length, row.colours
        packed.slots[line], packed.end_points[line] = row.locomotives, row.end_points
        packed.all_slots |= ((1 << row.locomotives) - 1) << (line * terms.SLOTS)
    for track in rules.colours:
        colour = terms.COLOURS.index(track.id)
        packed.unlock_space[colour] = track.unlock_space
        packed.track_points[:, colour] = track.points, track.revalued_points
        packed.unlocked_colours[track.unlock_space :] |= 1 << colour
        packed.may_lay[track.unlock_space :, :, colour] = colour < packed.colours
    packed.open_markers[:] = packed.may_lay.reshape(-1, terms.FIRST_MARKER) @ (1 << np.arange(terms.FIRST_MARKER))
    for colour in range(terms.WHITE, terms.BLACK, -1):
        packed.next_unlock[: packed.unlock_space[colour] + 1] = colour
    packed.track_rises[:] = np.diff(packed.track_points, prepend=0)


def _pack_specials(packed: Rules, rules: RailroadsRules, choices: Choices) -> None:
    for index, place in enumerate(rules.special_spaces):
        special = packed.specials[index]
        special.line, special.colour = terms.LINES.index(place.line), terms.COLOURS.index(place.colour)
        special.space, special.reach = place.space, place.space * place.needs_locomotive
        special.round_points, special.needs_medal = place.round_points, place.needs_medal
        special.doubles_line = place.doubles_line
        pack_effect(special.effect, place.effect, choices)
        packed.line_specials[special.line] |= 1 << index
        packed.track_specials[special.line, special.colour] |= 1 << index
        packed.round_specials |= (place.round_points > 0 or place.doubles_line) << index
        packed.doubling_specials |= place.doubles_line << index
        packed.shifting_specials |= (place.doubles_line | special.effect.varies) << index
        packed.built_specials[special.line, special.colour, special.space :] |= 1 << index
        packed.reached_specials[special.reach :] |= 1 << index
        packed.paying_specials[special.needs_medal :] |= 1 << index
        packed.star_points[index // 8] += place.round_points * (np.arange(256) >> index % 8 & 1)


def _pack_payers(packed: Rules) -> None:
    def pay(choice: int, *kinds: int) -> None:
        for kind in kinds:
            packed.paid_choices[kind] |= 1 << choice
            packed.payers[choice] |= 1 << (bags.BITS * kind)

    for first in range(0, terms.FIRST_MARKER, terms.COLOUR_COUNT):
        for colour in range(terms.COLOUR_COUNT):
            pay(first + colour, colour, bags.ANY_COLOUR)
        pay(first + terms.BLACK, bags.BLACK_OR_GRAY, bags.AGAIN)
        pay(first + terms.GRAY, bags.BLACK_OR_GRAY)
    for marker in (terms.FIRST_MARKER, terms.SECOND_MARKER):
        pay(marker, bags.INDUSTRY, bags.AGAIN)
    pay(terms.TAKE_DOUBLER, bags.AGAIN)
    pay(terms.TAKE_LOCOMOTIVE, bags.LOCOMOTIVE, bags.TILE)
    for factory in range(terms.NEW_FACTORY, terms.EFFECT_CHOICES):
        pay(factory, bags.FACTORY, bags.TILE)


def _pack_action(packed: Rules, index: int, workers: int, roubles: int, text: str, choices: Choices) -> Action:
    action, words, options, bit = packed.actions[index], set(may_give(text)), parse_effect(text), 1 << index
    action.workers, action.roubles = workers, roubles
    action.repeatable = not words & NOT_REPEATABLE
    action.shows_black = bool(words & {"black", "black_or_gray"})
    pack_effect(action.effect, text, choices)
    packed.affordable[workers + roubles :, roubles:] |= bit
    if (workers, roubles) == (1, 0) and not words & {"first_place", "second_place"}:
        packed.move_on_actions |= bit
    if any(part.counts for option in options for part in option):
        packed.counting_actions |= bit
    if len(options) > 1:  # each option has its own needs
        packed.choosing_actions |= bit
    else:
        _pack_needs(packed, bit, Counter({part.word: part.amount for part in options[0] if not part.counts}))
    return action


def _pack_needs(packed: Rules, bit: int, amounts: Counter[str]) -> None:
    for kind, word in enumerate(BAG_WORDS):
        packed.needs_more[kind, : sum(amounts[each] for each in (word, *NARROWER.get(word, ())))] |= bit
    packed.needs_more_doublers[: amounts["doubler"]] |= bit
    black = sum(amounts[word] for word in ("black", "black_or_gray", "any", "doubler_industry_or_black"))
    for colour, word in enumerate(terms.COLOURS):
        if amounts[word]:
            packed.locked_actions[: max(0, packed.unlock_space[colour] - black)] |= bit
    for place, word in enumerate(("first_place", "second_place")):
        packed.claiming_actions[place] |= bit if amounts[word] else 0
    packed.hiring_actions |= bit if amounts["hire"] else 0
    if not set(amounts) & CONDITIONAL:
        packed.plain_actions |= bit
    bagged = set(amounts) & set(BAG_WORDS)
    if bagged <= INDEPENDENT and len(bagged - {"industry"}) <= 1:
        packed.rigid_actions |= bit


def _pack_actions(packed: Rules, rules: RailroadsRules, choices: Choices) -> None:
    packed.space_count, packed.action_count = len(rules.spaces), len(rules.spaces) + len(rules.engineers)
    for index, space in enumerate(rules.spaces):
        _pack_action(packed, index, space.workers, space.roubles, space.effect, choices).never_fills = space.never_fills
        if packed.players >= space.min_players:
            packed.open_spaces[open_rounds(space.rounds, packed.rounds)] |= 1 << index
    for index, engineer in enumerate(rules.engineers, len(rules.spaces)):
        action = _pack_action(packed, index, rules.engineer_workers, 0, engineer.effect, choices)
        action.number, action.pile = engineer.number, terms.ENGINEER_PILES.index(engineer.pile)
        packed.engineer_piles[action.pile, packed.pile_sizes[action.pile]] = index
        packed.pile_sizes[action.pile] += 1
    for index, text in enumerate([row.effect for row in rules.spaces] + [row.effect for row in rules.engineers]):
        _sort_for_bots(packed, packed.actions[index], 1 << index, set(may_give(text)))


def _sort_for_bots(packed: Rules, action: Action, bit: int, words: set[str]) -> None:
    effect, gives = action.effect, action.gives
    amounts = (effect.bag >> bags.BITS * np.arange(bags.KINDS)) & bags.MOST
    gives.doublers, gives.industry, gives.first_place = effect.doubler, amounts[bags.INDUSTRY], effect.first_place
    gives.any_kind, gives.tiles = effect.bag != 0, effect.bag & bags.TILES != 0
    gives.pieces = min(1, effect.rouble + effect.temporary_worker)
    kinds = np.flatnonzero(amounts).tolist()
    for at, kind in enumerate(kinds[:FEW_KINDS]):
        action.kinds[at], action.amounts[at] = kind, amounts[kind]
    for colour in [kind for kind in kinds if terms.BROWN <= kind <= terms.WHITE][:1]:
        action.rich_colour, gives.rich_steps = colour, amounts[colour]
        packed.rich_actions[colour] |= bit
    if words <= SIMPLE and not effect.varies and len(kinds) <= FEW_KINDS and max(amounts) <= FEW:
        packed.simple_actions |= bit
    packed.giving_actions[[word in words for word in BAG_WORDS]] |= bit
    packed.repeating_actions |= bit * ("repeat" in words)
    packed.black_actions |= bit * action.shows_black
    packed.endless_actions |= bit * action.never_fills
    packed.cheap_actions |= bit * ((action.workers, action.roubles) == (1, 0))


def _pack_industry(packed: Rules, rules: RailroadsRules, choices: Choices) -> None:
    for index, step in enumerate(rules.industry):
        packed.industry_points[index] = packed.industry_points[index - 1] if step.gap else step.points
        packed.gap_at[index] = packed.gaps if step.gap else terms.NOTHING
        packed.gaps += step.gap
        packed.industry_limit[packed.gaps] = index
        pack_effect(packed.industry_effects[index], step.effect, choices)
        packed.rewarding_steps |= any(parse_effect(step.effect)) << index
    for index, factory in enumerate(rules.factories):
        packed.tile_row[factory.number], packed.tile_number[index] = index, factory.number
        packed.piled_tiles |= factory.in_piles << factory.number
        pack_effect(packed.factories[factory.number], factory.effect, choices)


def _pack_cards(packed: Rules, rules: RailroadsRules, choices: Choices) -> None:
    packed.token_count, packed.card_count = len(rules.tokens), len(rules.cards)
    packed.start_bonus_count, packed.end_bonus_count = len(rules.start_bonuses), len(rules.end_bonuses)
    for table in ("tokens", "cards", "start_bonuses"):
        for effect, gift in zip(getattr(packed, table), getattr(rules, table), strict=False):
            pack_effect(effect, gift.effect, choices)
    for card, row in zip(packed.end_bonuses, rules.end_bonuses, strict=False):
        card.counts, card.points, card.at_least = terms.COUNTS.index(row.counts), row.points, row.at_least
        card.more_points, card.more_at_least = row.more_points, row.more_at_least
    packed.goal_cards = sum(1 << index for index, row in enumerate(rules.end_bonuses) if row.at_least)
