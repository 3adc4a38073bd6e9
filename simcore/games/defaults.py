"""What a game gets for the parts that it leaves out."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

from simcore.kernel.compiler import inlined
from simcore.kernel.records import Ints, Labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class NoColumns:
    unused: Annotated[Ints, 1, Labels((None,))]


@inlined
def _nothing(*arguments: Any) -> int:
    return 0


# No tie is broken, nothing can be granted or gained, and the tables have only the columns of every game.
ENGINE = dict.fromkeys(
    ("tie_break", "grant", "grant_effect", "write_game", "write_seat", "write_round", "write_items"), _nothing
)


def no_effects(packed: Any, text: str) -> None:
    raise ValueError("this game has no words for effects")


def draw_nothing(axes: "Axes", rules: Any, seat: Mapping[str, Any], last_round: Mapping[str, Any]) -> None:
    axes.set_axis_off()
