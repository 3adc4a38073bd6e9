import pytest

import simcore

RAILROADS = "russian-railroads"
COMPONENTS = {
    RAILROADS: {
        **{"action": "spaces", "engineer": "engineers", "token": "tokens", "card": "cards", "factory": "factories"},
        **{"special_space": "special_spaces", "start_bonus": "start_bonuses", "end_bonus": "end_bonuses"},
    },
    "dynasties": {
        **{"card": "action_cards", "city": "cities", "personality": "personalities", "book": "book_tiles"},
        **{"die_face": "die_faces", "bonus_action": "bonus_actions", "scoring_card": "yellow_cards"},
        "keep_card": "green_cards",
    },
}


@pytest.mark.parametrize("game", COMPONENTS)
def test_every_component_explains_itself(game):
    position = simcore.new_game(game).play_bots("standard", until=[2])
    view = position.view
    for group, table in COMPONENTS[game].items():
        for row in getattr(position.setup.rules, table):
            assert view.tip((group, row.id)).title == row.label
    assert all(view.tip(("action", choice)) for choice in view.vocabulary.choices["action"])
    assert all(tip.text.endswith(".") and "_" not in tip.text for tip in view.tips.values())
    spots = [spot for stack in view.scene(position.state, position.scores, None) for one in stack for spot in one.spots]
    assert [spot.moves for spot in spots if not view.tip(*spot.moves)] == []


@pytest.mark.parametrize(
    ("game", "overrides", "key", "words"),
    [
        (RAILROADS, {"spaces.gray_2.workers": 3}, ("action", "gray_2"), "Pay 3 workers for 2 gray steps."),
        (RAILROADS, {"colours.gray.points": 2}, ("action", "gray_2"), "Gray track scores 2 points each round"),
        (RAILROADS, {"special_spaces.kiev_medal.round_points": 9}, ("token", "kiev_medal"), "pays 9 points"),
        (RAILROADS, {"engineer_majority": [9, 4]}, ("action", "hire"), "score 9 and 4 points"),
        ("dynasties", {"wreath_points": 7}, ("city", "spain-3"), "wreath city gives 7 points"),
        (
            "dynasties",
            {"majority_percent": 200},
            ("country_tiles", "tile-1"),
            "32 points and the second most 16",
        ),
        ("dynasties", {"yellow_cards.married-1.round_2": 9}, ("keep_card", "married-1"), "3 / 9 / 1 points, by round"),
    ],
)
def test_an_explanation_follows_the_house_rules(game, overrides, key, words):
    assert words in simcore.new_game(game, overrides=overrides).view.tip(key).text


def test_an_engineer_is_offered_by_its_effect():
    view = simcore.new_game(RAILROADS, overrides={"engineers.engineer_5.effect": "2 roubles"}).view
    assert view.by_effect("engineer", "engineer_5") == "2 roubles (Engineer 5)"
