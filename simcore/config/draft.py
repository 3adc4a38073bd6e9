"""Rules while they are being changed: what changed, where that was written, and what becomes of its origin."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from simcore.config.csv_file import GivenRow
from simcore.config.mistakes import Mistakes, Place, quoted
from simcore.config.origins import least_certain
from simcore.config.schema import Labels, Origin, Row, RuleSet
from simcore.config.shape import Spec, folded, match, shape_of, span, specs_of
from simcore.config.typed import InvalidValue, tidy, typed

REFUSED: Any = object()
SWITCH = {"type": "boolean"}
ORIGIN, NAME = specs_of(Row)["origin"], specs_of(Row)["name"]


class Draft:
    """A change that is refused leaves the old value, so that checking can go on."""

    def __init__(self, base: RuleSet, mistakes: Mistakes, *, shipped: bool = False) -> None:
        self.base, self.mistakes, self.shape = base, mistakes, shape_of(type(base))
        self.shipped = shipped  # a shipped variant's origins are taken as it states them
        self.is_old_export = False  # an export of version 0.1 states origins that are no longer those of its base
        self.values = base.model_dump()
        self.origins: dict[str, Origin] = self.values["origins"]
        self.stated: dict[str, Origin] = {}  # the origins that the file gives, by key
        self.places: dict[str, Place] = {}
        self.refused: set[str] = set()
        self.rows_lost = False
        self._cell_places: Mapping[str, Place] = {}  # of the row being read, where its cells have their own lines

    def read(self, value: Any, spec: Spec, place: Place, key: str = "") -> Any:
        try:
            return typed(value, spec)
        except InvalidValue as invalid:
            self.mistakes.add(place, str(invalid))
            self.refused.add(key)
            return REFUSED

    def _origin(self, old: Origin, stated: Origin | None, changed: bool) -> Origin:
        if stated is None:
            return "user" if changed or old == "assumed" else old
        # An export states the old origins, and whoever edits a value rarely edits its origin too.
        return "user" if changed and stated == old and not self.shipped else stated

    def state_origin(self, key: str, origin: Any, place: Place) -> None:
        """Of a value, or of one cell of a row. Origins are stated first, and settled last."""
        first, _, rest = key.partition(".")
        row, _, last = rest.rpartition(".")
        name, table = match(key, self.shape.values), match(first, self.shape.tables)
        if table and row and (column := match(last, self.shape.tables[table].rule_columns)):
            name = f"{table}.{(self.find_row(table, row) or {'id': row})['id']}.{column}"
        if name is None:
            self.mistakes.unknown(place, "value", key, self.shape.values)
        elif (found := self.read(origin, ORIGIN, place)) is not REFUSED:
            self.stated[name] = found

    def set_name(self, key: str, name: Any, place: Place) -> None:
        """Of a decision, a choice or whatever else is no row. An empty name gives the game's own back."""
        key, names = match(key, self.values["names"]) or key, self.values["names"]
        if (found := self.read(name, NAME, place)) is not REFUSED:
            names.pop(key, None)
            names.update({key: found} if found else {})
            self.places[f"names.{key}"] = place

    def set_value(self, name: str, value: Any, place: Place) -> None:
        if (found := self.read(value, self.shape.values[name], place, name)) is not REFUSED:
            old = self.values[name]
            changed = found != (list(old) if isinstance(old, tuple) else old)
            origin = self._origin(self.origins.get(name, "published"), self.stated.pop(name, None), changed)
            if name in self.origins or origin != "published":
                self.origins[name] = origin
            self.values[name], self.places[name] = found, place

    def set_entry(self, name: str, position: str, value: Any, place: Place) -> None:
        """One entry of a list, counted from 1."""
        entries = list(self.values[name])
        positions = [str(index + 1) for index in range(len(entries))]
        if position not in positions:
            self.mistakes.add(place, f"{name} has the entries 1 to {len(entries)}, and no entry {quoted(position)}.")
        elif (found := self.read(value, self.shape.values[name]["items"], place, name)) is not REFUSED:
            entries[int(position) - 1] = found
            self.set_value(name, entries, place)

    def find_row(self, table: str, name: object) -> dict[str, Any] | None:
        rows = {row["id"]: row for row in self.values[table]}
        whole = re.sub(r"^(\d+)[.,]0+$", r"\1", tidy(str(name)))  # a spreadsheet takes such an id for a number
        return rows.get(match(name, rows) or match(whole, rows) or "")

    def _cells(self, table: str, key: str, given: Mapping[str, Any], old: Mapping[str, Any], place: Place) -> Any:
        columns, cells = self.shape.tables[table].columns, {}
        for heading, value in given.items():
            column = match(heading, columns)
            here = self._cell_places.get(heading) or place.at(heading)
            if column is None:
                self.mistakes.unknown(here, f"column of {table}", heading, columns)
                self.refused.add(key)
                continue
            if isinstance(value, str) and not value and "default" in columns[column]:
                default = columns[column]["default"]
                if column == "origin":
                    continue
                # A number or a yes that was there and is gone may be a slip.
                value = default if default in ("none", "nothing") or old.get(column, default) == default else value
            if (found := self.read(value, columns[column], here, key)) is not REFUSED:
                respelled = isinstance(found, str) and found.casefold() == tidy(str(old.get(column))).casefold()
                cells[column] = old[column] if respelled and column in old and column != "name" else found
                self.places[f"{key}.{column}"] = here
        return cells

    def _changed_row(self, table: str, old: dict[str, Any], given: Mapping[str, Any], place: Place, whole: bool) -> Any:
        key, columns = f"{table}.{old['id']}", self.shape.tables[table].rule_columns
        cells = self._cells(table, key, given, old, place)
        self.places[key] = place
        row, was = {**old, **cells}, {column: self.origins.get(f"{key}.{column}", old["origin"]) for column in columns}
        changed = {column for column in columns if row[column] != old[column]}
        stated = {column: self.stated.pop(f"{key}.{column}", None) for column in columns}
        # Whoever corrects a row of a spreadsheet has the component in hand, and so vouches for all of the row.
        edited = any(stated[column] in (None, was[column]) for column in changed)
        vouched = whole and (edited or "origin" not in cells)
        restated = cells.get("origin") not in (None, old["origin"]) and not (self.is_old_export and edited)
        for column in columns:
            supplied = vouched or (column in cells and "origin" not in cells)
            if self.shipped and "origin" in cells:
                origin = cells["origin"] if column in cells else was[column]
            elif restated:
                origin = cells["origin"]
            else:
                origin = "user" if column in changed or (supplied and was[column] == "assumed") else was[column]
            # An origin that an export stated for the cell does not undo what was done to the row since.
            if own := stated[column]:
                still_true = (column not in changed or self.shipped) and least_certain([own, origin]) == origin
                origin = own if own != was[column] or still_true else origin
            self.origins[f"{table}.{row['id']}.{column}"] = origin
        return row

    def _new_row(self, table: str, name: object, given: Mapping[str, Any], place: Place, advice: str = "") -> Any:
        key, shape = f"{table}.{tidy(str(name))}", self.shape.tables[table]
        cells = self._cells(table, key, {**given, "id": name}, {}, place)
        if missing := [column for column in shape.required[1:] if match(column, given) is None]:
            self.mistakes.add(place, f"the row {quoted(name)} lacks {', '.join(missing)}. {advice}".strip())
        if any(column not in cells for column in shape.required):
            self.rows_lost = True
            return None
        self.places[key] = place
        for column in shape.rule_columns:
            self.origins.pop(f"{key}.{column}", None)
        return {**{column: spec.get("default") for column, spec in shape.columns.items()}, **cells}

    def change_row(
        self, table: str, name: str, given: Mapping[str, Any], place: Place, cell_places: Mapping[str, Place]
    ) -> None:
        """Change some of its cells; or with `add` or `remove`, add or remove it."""
        self._cell_places = cell_places
        switches = {folded(key): value for key, value in given.items() if folded(key) in ("add", "remove")}
        add, remove = (self.read(switches.get(key, False), SWITCH, place) is True for key in ("add", "remove"))
        cells = {key: value for key, value in given.items() if folded(key) not in switches}
        rows, old = self.values[table], self.find_row(table, name)
        self.places.setdefault(table, Place(place.file, column=table))
        if add and old is not None:
            self.mistakes.add(place, f"{table} already has a row {old['id']!r}.")
        elif add:
            rows.extend(filter(None, [self._new_row(table, name, cells, place)]))
        elif old is None:
            names = [row["id"] for row in rows]
            self.mistakes.unknown(place, f"row of {table}", name, names, "A new row needs add = true.")
        elif remove:
            rows.remove(old)
        else:
            rows[rows.index(old)] = self._changed_row(table, old, cells, place, whole=False)

    def set_table(self, table: str, given: Sequence[GivenRow], place: Place, *, inherit: bool) -> None:
        """All of its rows, in order. With `inherit`, a column that is left out keeps its old values."""
        shape, self._cell_places = self.shape.tables[table], {}
        if len(given) > shape.most:
            self.mistakes.add(place, f"has {len(given)} rows, and {table} takes {span(shape.least, shape.most)}.")
            self.rows_lost = True
            return
        rows: dict[str, dict[str, Any]] = {}
        for here, cells in given:
            heading = match("id", cells)
            name = self.read(cells.get(heading or "id", ""), shape.columns["id"], here.at("id"))
            if name is REFUSED:
                self._cells(table, "", {key: cells[key] for key in cells if key != heading}, {}, here)
                self.rows_lost = True
                continue
            rest, old = {key: cells[key] for key in cells if key != heading}, self.find_row(table, name)
            here = here if here.row else here.at(name)
            if old is not None and (inherit or all(match(column, cells) for column in shape.required)):
                row = self._changed_row(table, old, rest, here, whole=True)
            else:
                advice = f"A list is the whole table: to change one row, write [{table}.{name}]." if old else ""
                row = self._new_row(table, name, rest, here, advice)
            if row is not None and rows.setdefault(folded(row["id"]), row) is not row:
                self.mistakes.add(here.at("id"), f"{quoted(name)} names an earlier row too.")
        self.values[table], self.places[table] = list(rows.values()), place

    def _place(self, key: str) -> Place:
        """Of a value; failing that of its row, or of its table."""
        table, row = key.partition(".")[0], key.rpartition(".")[0]
        if found := self.places.get(key):
            return found
        found = self.places.get(row) or self.places.get(table)
        if found and found.row:
            return found.at(key.rpartition(".")[2])
        return Place(found.file, found.line, column=key) if found else Place(column=key)

    def settle_origins(self) -> None:
        self.origins.update(self.stated)
        self.stated = {}
        settled = {name: origin for name, origin in self.origins.items() if name in self.shape.values}
        for name, table in self.shape.tables.items():
            for row in self.values[name]:
                keys = [f"{name}.{row['id']}.{column}" for column in table.rule_columns]
                cells = {key: self.origins.get(key, row["origin"]) for key in keys}
                row["origin"] = least_certain(cells.values() or [row["origin"]])
                settled.update({key: origin for key, origin in cells.items() if origin != row["origin"]})
        self.values["origins"] = self.origins = settled

    def _report(self, error: ValidationError) -> None:
        """What a game's own validators refuse, such as the wording of an effect."""
        old, bad_rows = self.base.model_dump(), set()
        for detail in error.errors():
            name, *rest = [str(part) for part in detail["loc"]] or [""]
            key, message = name, detail["msg"].removeprefix("Value error, ")
            if name in self.shape.tables and rest:
                bad_rows.add((name, int(rest[0])))
                key = ".".join([name, self.values[name][int(rest[0])]["id"], *rest[1:2]])
                self.refused.add(key.rpartition(".")[0] if rest[1:] else key)
            elif name in old:
                if name in self.shape.tables:
                    table, self.rows_lost = self.shape.tables[name], True
                    message = f"has {len(self.values[name])} rows, and {name} takes {span(table.least, table.most)}."
                self.values[name] = old[name]
                self.refused.add(name)
            self.mistakes.add(self._place(key), message)
        for name, index in sorted(bad_rows, reverse=True):
            if self.values[name] is not old[name]:
                before = [row for row in old[name] if row["id"] == self.values[name][index]["id"]]
                self.values[name][index : index + 1] = before
                self.rows_lost |= not before

    def _validated(self) -> RuleSet | None:
        for attempt in range(2):
            try:
                return type(self.base).model_validate(self.values)
            except ValidationError as error:
                if attempt == 0:
                    self._report(error)
        return None

    def _check_names(self, rules: RuleSet, labels: Labels) -> RuleSet:
        known, names = [f"{group}.{key}" for group, named in labels.items() for key in named], {}
        for key, name in rules.names.items():
            if spelled := match(key, known):
                names[spelled] = name
            elif place := self.places.get(f"names.{key}"):
                self.mistakes.unknown(place, "thing to name", key, known, "`simcore rules` lists them.")
        return rules.model_copy(update={"names": names})

    def finish(self, labels: Callable[[Any], Labels] | None = None) -> RuleSet:
        """`labels` gives all that can be named under the finished rules."""
        self.settle_origins()
        for name in self.shape.tables:
            if len({folded(row["id"]) for row in self.values[name]}) < len(self.values[name]):
                self.mistakes.add(self._place(name), "two of its rows have the same id.")
        rules = self._validated()
        # With rows missing, the checks across values would blame the wrong ones.
        for problem in rules.problems() if rules is not None and not self.rows_lost else ():
            if not self.refused & {problem.key, problem.key.rpartition(".")[0]}:
                self.mistakes.add(self._place(problem.key), problem.message)
        if rules is not None and rules.names and labels and not self.mistakes.found:
            rules = self._check_names(rules, labels(rules))
        self.mistakes.refuse()
        assert rules is not None
        return rules
