"""A bot profile: a skill, and named weights for each plan that it may follow."""

from collections.abc import Sequence
from math import ceil
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, model_serializer

from simcore.bots.layers import LEANING_STEPS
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


class Learned(BaseModel):
    """A network, and how the bot plays by it."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    digest: str = Field(pattern=r"^[0-9a-f]{16}$", description="the checksum of the weights")
    temperature: float = Field(
        default=0.3, ge=0, le=10, description="how much it varies its play: 0 never, 1 as much as in training"
    )
    plan: str = Field(default="", description="the plan that it leans towards, if any")
    leaning: float = Field(default=1.0, ge=0, le=1, description="how strongly, in steps of 0.25")
    search_turns: int = Field(
        default=0,
        ge=0,
        le=1000,
        description="with search, the network judges a play-out after so many turns; 0 is never",
    )
    weights: Any = Field(default=None, exclude=True)  # `Weights`; they are stored in a file of their own


class Profile(BaseModel):
    """Without plans it plays at random; with several it picks one from the position. A network only consults them."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str
    skill: Skill = Skill()
    plans: dict[str, dict[str, tuple[Amount, Amount]]] = {}  # plan -> weight -> (early, late)
    network: Learned | None = None

    @model_serializer(mode="wrap")
    def _as_stored(self, dump: Any) -> Any:
        """No key stands for a network that it lacks. A run's folder is named by these values."""
        return {key: value for key, value in dump(self).items() if value is not None}

    def with_weights(self, weights: Any) -> "Profile":
        """The same bot with another network, or with its first."""
        learned = Learned(**{**dict(self.network or {}), "digest": weights.digest, "weights": weights})
        return self.model_copy(update={"network": learned})

    def pack(self, plans: Sequence[str], weights: type) -> PackedProfile:
        packed = new_record(PackedProfile)
        for name, value in self.skill:
            setattr(packed, name, value)
        if learned := self.network:
            packed.consults, packed.temperature = bool(self.plans), learned.temperature
            packed.is_format_1, packed.search_turns = learned.weights.heading.format == 1, learned.search_turns
            if learned.plan:
                packed.leans_to, packed.leaning_steps = plans.index(learned.plan), ceil(learned.leaning * LEANING_STEPS)
        for index, plan in enumerate(plans):
            if plan not in self.plans:
                continue
            packed.plans[packed.plan_count] = index
            packed.plan_count += 1
            for name, (place, weight) in named_weights(weights).items():
                values = self.plans[plan].get(name, (weight.start, weight.start))
                packed.early[index, place], packed.late[index, place] = values
        return packed
