"""Reading effects and rounds as designers write them, and refusing what could be misread or never end."""

import pytest
from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st

from simcore.config.export import export_rules
from simcore.errors import InputError
from simcore.games import get_game
from simcore.games.russian_railroads.rules.effect_text import effect_in_words, parse_effect, tidy_effect
from simcore.games.russian_railroads.rules.rounds_text import open_rounds, tidy_rounds
from simcore.games.russian_railroads.rules.terms import COUNTS
from simcore.games.russian_railroads.rules.words import COUNTED, SINGULARS, WORDS
from simcore.simulation.setup import game_rules, make_setup

GAME = get_game("russian-railroads")


@pytest.mark.parametrize(
    ("written", "tidy", "words"),
    [
        ("3 Points per Roubles", "3 point per rouble", "3 points per rouble"),
        ("2 points for each factory + black", "1 black + 2 point per factory", "1 black step and 2 points per factory"),
        (
            "2 black or 1 industry+rouble",
            "2 black or 1 industry + 1 rouble",
            "2 black steps, or 1 industry step and 1 rouble",
        ),
        ("black per 2 doubler up to 3", "1 black per 2 doublers up to 3", "1 black step per 2 doublers up to 3"),
        (
            "3 black − 5 points or nothing",
            "3 black - 5 point or nothing",
            "3 black steps and a loss of 5 points, or nothing",
        ),
        ("-8 points + 1 rouble", "-8 point + 1 rouble", "1 rouble and a loss of 8 points"),
        ("2 black or grey", "2 black_or_gray", "2 black or gray steps"),
        ("2 black or -8 points", "2 black or -8 point", "2 black steps or a loss of 8 points"),
        ("2 black or 2 gray", "2 black or 2 gray", "2 black steps or 2 gray steps"),
        ("locomotive or factory", "1 locomotive_or_factory", "1 locomotive or factory"),
    ],
)
def test_an_effect_is_stored_in_one_spelling_and_told_in_players_words(written, tidy, words):
    assert (tidy_effect(written), effect_in_words(tidy)) == (tidy, words)


PARTS = st.builds(
    "{} {}{}".format,
    st.sampled_from(["", "1", "2", "-2"]),
    st.sampled_from([*WORDS, *["point"] * 20]),
    st.sampled_from(["", "", " per rouble", " per 2 kiev gray", " per industry_1 up to 2"]),
)


@given(st.lists(st.lists(PARTS, min_size=1, max_size=2).map(" + ".join), min_size=1, max_size=2).map(" or ".join))
@settings(suppress_health_check=[HealthCheck.filter_too_much])
def test_an_effect_means_the_same_once_it_is_stored(text):
    try:
        options = parse_effect(text)
    except ValueError:
        reject()
    assert parse_effect(tidy_effect(text)) == options


def test_cards_and_effects_count_from_one_list():
    assert set(COUNTS) - set(COUNTED) == {"flat", "majority"}
    for each in ("", "2 "):
        read = [parse_effect(tidy_effect(f"1 point per {each}{SINGULARS[count]}"))[0][0].counts for count in COUNTED]
        assert read == list(COUNTED)
    pieces = [parse_effect(f"3 point per {words}")[0][0].counts for words in ("locomotive", "2 locomotives")]
    assert pieces == ["locomotive_count"] * 2


@pytest.mark.parametrize(
    ("written", "rounds"),
    [
        ("3..5", [3, 4, 5]),
        ("3 - 5", [3, 4, 5]),
        ("3,0", [3]),
        ("5..", [5, 6]),
        ("..2", [1, 2]),
        ("2+4..9", [2, 4, 5, 6]),
        ("7..last", []),
        ("Last", [6]),
        ("Not last", [1, 2, 3, 4, 5]),
    ],
)
def test_the_rounds_of_a_space_in_a_game_of_six(written, rounds):
    assert open_rounds(tidy_rounds(written), 6) == rounds


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("spaces.doubler.effect", "3 point per rubel", "Did you mean 'rouble'"),
        ("spaces.doubler.effect", "3 point pre rouble", "Did you mean 'per'"),
        ("spaces.doubler.effect", "2 black ro 1 gray", "Did you mean 'or'"),
        ("spaces.doubler.effect", "2 black or 1 indutsry", "Did you mean 'industry'"),
        ("spaces.doubler.effect", "2 gray or brown", "write it as 'or 1 brown'"),
        ("spaces.doubler.effect", "2 black or", "on each side"),
        ("spaces.doubler.effect", "1 rouble + (1 black or 1 gray)", "no brackets"),
        ("spaces.doubler.effect", "1 black + 1 gray or 1 gray + 1 black", "are the same"),
        ("spaces.doubler.effect", "1 black or 2 black or 3 black or 4 black or 5 black", "at most 4 options"),
        ("spaces.doubler.effect", " + ".join(["1 point per token"] * 4), "at most 3 times"),
        ("spaces.doubler.effect", "1 point per rouble per factory", "one count"),
        ("spaces.doubler.effect", "1 point per 0 roubles", "from 1 to 100"),
        ("spaces.doubler.effect", "1 rouble per rouble up to 9", "at most 8 rouble"),
        ("spaces.doubler.effect", "token per factory", "only once"),
        ("spaces.doubler.effect", "2 black - 1 rouble", "only points can be taken away"),
        ("spaces.doubler.effect", "1 point per kiev_white", "kiev has no white track"),
        ("spaces.doubler.effect", "1 point or 6 black", "has 6 track steps"),
        ("spaces.doubler.effect", "1 point or first_place", "cannot be one side"),
        ("spaces.doubler.effect", "1 point or repeat + 1 black", "cannot be joined"),
        ("tokens.track.effect", "1 point or repeat", "can only be an effect of"),
        ("spaces.black_or_gray.effect", "1 black or 1 rouble", "never fills"),
        ("spaces.black_or_gray.effect", "1 temporary_worker per factory", "never fills"),
        ("spaces.doubler.rounds", "lst", "Did you mean 'last'"),
        ("spaces.doubler.rounds", "5..3", "from an earlier round to a later one"),
        ("spaces.doubler.rounds", "3.5", "no range such as 3..5"),
        ("spaces.doubler.rounds", "8..9", "would never open"),
        ("end_bonuses.flat.counts", "rubles", "Did you mean 'roubles'"),
        ("end_bonuses.flat.counts", "kiev_natural", "kiev has no natural track"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(key, value, message):
    with pytest.raises(InputError, match=message) as refusal:
        game_rules(GAME, overrides={key: value})
    assert key in str(refusal.value)


def test_the_options_of_all_tables_are_limited():
    def with_options(rows):
        effects = (" or ".join(f"{4 * row + n} points" for n in range(1, 5)) for row in range(rows))
        return {f"engineers.engineer_{row}.effect": effect for row, effect in enumerate(effects, 1)}

    assert len(make_setup(GAME.name, bots="random", overrides=with_options(12)).vocabulary.choices["option"]) == 4 + 48
    with pytest.raises(InputError, match=r"engineer_13\.effect.*at most 50 different options"):
        game_rules(GAME, overrides=with_options(13))


def test_an_export_writes_the_new_words_and_a_mistake_in_it_is_named_by_file_row_and_column(tmp_path):
    changes = {"spaces.black_2.effect": "-2 point per rouble or 2 black", "spaces.black_3.rounds": "3..5"}
    rules = game_rules(GAME, overrides=changes | {"end_bonuses.flat.counts": "white_track"})
    export_rules(rules, GAME.folder, tmp_path)
    assert game_rules(GAME, tmp_path) == rules
    spaces = tmp_path / "spaces.csv"
    spaces.write_text(spaces.read_text().replace("per rouble", "per rubel").replace("3..5", "3..55"))
    with pytest.raises(InputError) as refusal:
        game_rules(GAME, tmp_path)
    assert "spaces.csv, row 2, column effect: unknown count 'rubel'. Did you mean 'rouble'?" in str(refusal.value)
    assert "spaces.csv, row 3, column rounds: '3..55'" in str(refusal.value)
