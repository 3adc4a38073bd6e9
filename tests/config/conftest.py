"""A small rule set, so that these tests do not change when a game's numbers do."""

from functools import partial
from typing import Annotated, Literal

import pytest
from pydantic import Field, field_validator

from simcore.config.export import export_rules
from simcore.config.load import load_rules
from simcore.config.schema import Problem, Row, RuleSet


class Card(Row):
    gold_cost: int = Field(ge=-2, le=9)
    effect: str
    pile: Literal["A", "B"] = "A"
    shared: bool = False

    @field_validator("effect")
    @classmethod
    def known_words(cls, effect):
        if "purple" in effect:
            raise ValueError("there is no purple track.")
        return effect


class Rules(RuleSet):
    prizes: list[Annotated[int, Field(ge=0, le=200)]] = Field(min_length=2, max_length=2, description="First, second")
    draw: int = Field(ge=0, le=5000)
    mode: Literal["draft", "none"]
    open_hands: bool
    cards: list[Card] = Field(min_length=1, max_length=6)

    def problems(self):
        if self.prizes[1] > self.prizes[0]:
            yield Problem("prizes", "second place pays more than first.")
        for card in self.cards:
            if card.shared and card.gold_cost == 0:
                yield Problem(f"cards.{card.id}.gold_cost", "a shared card cannot be free.")


DEFAULTS = """
format = 1
game = "cards"
prizes = [40, 20]
draw = 3
mode = "draft"
open_hands = false
cards = [
  { id = "4", gold_cost = 1, effect = "2 black", origin = "published" },
  { id = "13", gold_cost = 2, effect = "1 industry + 1 black", pile = "B", origin = "assumed", note = "so, so" },
  { id = "zoë", gold_cost = -1, effect = "1 gray", shared = true, origin = "secondary" },
]
[origins]
prizes = "published"
draw = "assumed"
mode = "published"
open_hands = "assumed"
"""


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    (folder / "rules.toml").write_text(DEFAULTS, "utf-8")
    (folder / "variants").mkdir()
    variant = 'description = "The other reading"\nopen_hands = true\n[origins]\nopen_hands = "assumed"\n'
    (folder / "variants" / "open-hands.toml").write_text(variant)
    return folder


@pytest.fixture
def load(folder):
    return partial(load_rules, Rules, folder)


@pytest.fixture
def exported(load, folder, tmp_path):
    export_rules(load(), folder, tmp_path / "mine")
    return tmp_path / "mine"


@pytest.fixture
def edit(exported):
    def edit(name, old, new):
        text = (exported / name).read_text("utf-8")
        assert old in text
        (exported / name).write_text(text.replace(old, new, 1), "utf-8")

    return edit
