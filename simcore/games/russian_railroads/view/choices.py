"""What `worth` must know about choices, beyond their names."""

from simcore.games.russian_railroads.view.names import GRANTED

DECLINING = {"end_bonus": "ten_points"}  # the choice with which the others are compared
ALSO_OFFERED_BY = {"action": ("move_on", "repeat")}  # doing without a space means doing without it there too
NEVER_RESTOCKED = ("token", "card", "end_bonus")  # only a game's first pick has them all, not each round's
OWN_SUPPLY = ("token",)  # what is passed over is there next time, so only doing without it for good shows its worth
ONLY_FROM_GRANTS = tuple(GRANTED)  # ordinary games never offer them
