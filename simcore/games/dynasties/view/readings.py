"""How the assumed values might differ in the box."""

from simcore.config.readings import Reading, each, plus, times

READINGS = (
    Reading("crowns score only as a set of four", "crowns_need_all", each(lambda _: True)),
    Reading("countries pay half as much again", "country_tiles.*.[fs]*", times(1.5)),
    Reading("crowns pay half as much again", "country_tiles.*.crown", times(1.5)),
    Reading("yellow cards pay half as much again", "yellow_cards.*.round_?", times(1.5)),
    Reading("green cards pay half as much again", "green_cards.*.[ob]*", times(1.5)),
    Reading("small fields cost one good more", "cities.*.small_cost", plus(1)),
    Reading("players start with one more card", "setups.{players}.start_cards", plus(1)),
    Reading("specials cost one gold more", "action_cards.*.gold", plus(1)),
    Reading("dice that give VP give one more", "die_faces.*.amount", plus(1)),
    Reading("book tiles that give VP give double", "book_tiles.*.amount", times(2)),
    Reading("singles score one VP more", "singles_points", each(plus(1))),
    Reading("upgraders pay 2 VP less", "upgrader_points", plus(-2)),
    Reading("passing fields cost one good more", "pass_costs", each(plus(1))),
)
