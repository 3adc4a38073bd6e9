import matplotlib
import matplotlib.style
import numpy as np
import polars as pl
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

from simcore import InputError, plots

CARDS = pl.DataFrame(
    {
        "card": ["Tokens", "Flat", "Tokens", "Flat"],
        "round": [2, 2, 1, 1],
        "rate": [0.3, 0.1, 0.4, 0.2],
        "rate_low": [0.25, 0.05, 0.35, 0.15],
        "rate_high": [0.35, 0.15, 0.45, 0.25],
        "low": [9.0] * 4,
        "high": [9.0] * 4,
    }
)
PLOTS = {
    "intervals": lambda frame, **more: plots.intervals(frame, "rate", "round", series="card", **more),
    "lines": lambda frame, **more: plots.lines(frame, "round", "rate", series="card", **more),
    "heatmap": lambda frame, **more: plots.heatmap(frame, "round", "card", "rate", **more),
    "histogram": lambda frame, **more: plots.histogram(frame, "rate", series="card", **more),
}
every_plot = pytest.mark.parametrize("plot", PLOTS.values(), ids=PLOTS)


def texts(axes):
    return [text.get_text() for text in axes.figure.findobj(Text)]


def test_intervals_draw_each_estimate_with_its_own_limits_in_the_frames_order():
    axes = plots.intervals(CARDS.filter(round=2).to_pandas(), "rate", "card", percent=True, fair=0.25)
    assert [label.get_text() for label in axes.get_yticklabels()] == ["Tokens", "Flat"]
    assert axes.lines[0].get_xydata().tolist() == [[30, 0], [10, 1]]
    assert [ends[:, 0].tolist() for ends in axes.collections[0].get_segments()] == [[25, 35], [5, 15]]
    assert (axes.lines[1].get_xdata()[0], axes.get_xlabel()) == (25, "Rate (%)")


def test_lines_run_along_x_and_series_differ_in_more_than_colour():
    first, second = PLOTS["lines"](CARDS.lazy()).lines
    assert first.get_xydata().tolist() == [[1, 0.4], [2, 0.3]]
    assert first.get_marker() != second.get_marker()
    assert first.get_linestyle() != second.get_linestyle()


def test_a_note_takes_the_place_of_a_cells_value_and_colour():
    cells = CARDS.with_columns(note=pl.Series(["rare", None, None, None]))
    axes = plots.heatmap(cells, "round", "card", "rate", note="note", percent=True, fair=0)
    written = {text.get_position(): text.get_text() for text in axes.texts}
    assert written == {(1, 0): "rare", (1, 1): "+10.0\n±5.0", (0, 0): "+40.0\n±5.0", (0, 1): "+20.0\n±5.0"}
    assert axes.collections[0].get_array().mask.tolist() == [[False, True], [False, False]]


@pytest.mark.parametrize("values", [range(90), range(-40, 41, 20), [7]])
def test_evenly_spread_whole_numbers_give_even_bars(values):
    shares = plots.histogram(pl.DataFrame({"swing": list(values)}), "swing").patches[0].get_data().values
    assert shares.tolist() == pytest.approx([100 / len(shares)] * len(shares))


@every_plot
def test_the_users_axes_and_style_are_used_and_no_setting_changes(plot):
    with matplotlib.style.context("dark_background"), matplotlib.rc_context({"axes.titlesize": 21}):
        before, mine = dict(matplotlib.rcParams), Figure().subplots()
        assert plot(CARDS, ax=mine, title="Mine", footer="4 games") is mine
        own = plot(CARDS, title="Mine")
        assert dict(matplotlib.rcParams) == before
    assert (mine.get_title(), "4 games" in texts(mine), mine.figure.get_figheight()) == ("Mine", True, 4.8)
    assert (own.title.get_size(), own.title.get_color(), own.get_facecolor()) == (21, "white", (0, 0, 0, 1))


def test_series_take_the_users_colours():
    with matplotlib.rc_context({"axes.prop_cycle": "cycler(color=['red', 'green'])"}):
        assert [line.get_color() for line in PLOTS["intervals"](CARDS).lines] == ["red", "green"]


@every_plot
def test_names_stay_text_and_long_words_stay_on_the_figure(plot):
    names = {"Tokens": "$\\nonsense$", "Flat": "_hidden"}
    axes = plot(CARDS.with_columns(pl.col("card").replace(names)), title="A long finding " * 9, footer="Rules. " * 40)
    assert axes._repr_png_().startswith(b"\x89PNG")
    assert set(names.values()) <= set(texts(axes))
    drawn, (width, height) = axes.figure.get_tightbbox(), axes.figure.get_size_inches()
    assert 0 <= drawn.x0 < drawn.x1 <= width
    assert 0 <= drawn.y0 < drawn.y1 <= height


def test_a_title_set_afterwards_takes_the_same_place():
    axes = PLOTS["lines"](CARDS, title="One")
    before = axes.title.get_window_extent()
    assert axes.set_title("Another").get_window_extent().p0 == pytest.approx(before.p0, abs=1)


@every_plot
@pytest.mark.parametrize("frame", [CARDS.clear(), CARDS.with_columns(rate=None)], ids=["no rows", "no values"])
def test_a_frame_with_nothing_in_it_says_so(plot, frame):
    assert "No game gave a case" in texts(plot(frame))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: plots.intervals(CARDS, "rat", "card"), "rate"),
        (lambda: plots.intervals(CARDS, "card", "round"), "must hold numbers"),
        (lambda: plots.intervals(CARDS, "rate", "card"), "one row for each card"),
        (lambda: plots.intervals(pl.DataFrame({"a": range(121), "b": 1}), "b", "a"), "room for 120"),
        (lambda: plots.heatmap(pl.DataFrame({"a": range(3000), "b": 1}), "a", "b", "b"), "at most 2,000"),
        (lambda: plots.histogram(pl.DataFrame({"a": range(19)}), "a", series="a"), "18 series"),
        (lambda: plots.histogram(CARDS, "rate", bins=0), "bins"),
        (lambda: plots.lines(CARDS, "card", "rate"), "must hold numbers"),
        (lambda: PLOTS["lines"](CARDS, ax=Figure()), "one matplotlib Axes"),
    ],
)
def test_bad_input_is_refused_by_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_equal_steps_of_a_heat_map_look_equal_on_both_sides_of_the_fair_value():
    cells = pl.DataFrame({"round": range(9), "card": "a", "rate": np.linspace(-1, 1, 9) + 5})
    mesh = plots.heatmap(cells, "round", "card", "rate", fair=5).collections[0]
    colours = mesh.to_rgba(cells["rate"].to_numpy())[:, :3]
    # CIE lightness, from a formula that the scale does not use.
    light = 116 * (((colours + 0.055) / 1.055) ** 2.4 @ [0.2126, 0.7152, 0.0722]) ** (1 / 3) - 16
    assert np.diff(light) == pytest.approx([12.3] * 4 + [-12.3] * 4, abs=0.6)
