"""A bot profile: a skill, and named weights for each plan that it may follow."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from simcore.bots.protocol import PackedProfile
from simcore.bots.weights import named_weights
from simcore.kernel.records import new_record

Amount = Annotated[float, Field(ge=-10_000, le=10_000, allow_inf_nan=False)]


class Skill(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    noise: float = Field(
        default=0.0, ge=0, le=1000, description="a move's worth is misjudged by up to this many points"
    )
    oversight: float = Field(default=0.0, ge=0, le=1, description="the chance of not seeing a move")
    foresight: float = Field(
        default=1.0, ge=0, le=1, description="the share of later rounds' gains that the bot counts"
    )
    search_budget: int = Field(
        default=0, ge=0, le=100_000, description="play-outs for each searched decision; 0 is no search"
    )
    search_width: int = Field(default=6, ge=2, le=64, description="how many of the best-rated moves are played out")


class Profile(BaseModel):
    """Without plans it plays at random; with several it picks one from the position."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str
    skill: Skill = Skill()
    plans: dict[str, dict[str, tuple[Amount, Amount]]] = {}  # plan -> weight -> (early, late)

    def pack(self, plans: Sequence[str], weights: type) -> PackedProfile:
        packed = new_record(PackedProfile)
        for name, value in self.skill:
            setattr(packed, name, value)
        for index, plan in enumerate(plans):
            if plan not in self.plans:
                continue
            packed.plans[packed.plan_count] = index
            packed.plan_count += 1
            for name, (place, weight) in named_weights(weights).items():
                values = self.plans[plan].get(name, (weight.start, weight.start))
                packed.early[index, place], packed.late[index, place] = values
        return packed
