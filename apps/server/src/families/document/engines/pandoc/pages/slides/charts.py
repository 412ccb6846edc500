"""A chart's data as tables, from the values that the chart stores for drawing."""

from dataclasses import dataclass

from dom import Element, name_of
from lxml.builder import E

from .number_formats import spell
from .parts import OFF, attribute, find, find_all

CATEGORIES = ("cat", "xVal")


@dataclass
class Series:
    name: str
    # Each has the texts by the index of their point. Categories may have several levels, the outermost first.
    categories: list[dict[int, str]]
    values: list[dict[int, str]]


def label_of(element: Element | None) -> str:
    """The text of a title or of a series' name, whether it was typed or comes from a cell."""
    typed = ["".join(one.text or "" for one in find_all(line, ".//t")) for line in find_all(element, "tx/rich/p")]
    return " ".join(typed or [one.text or "" for one in find_all(element, "tx//v")]).strip()


def points_of(level: Element, code: str, starts_in_1904: bool) -> dict[int, str]:
    """`code` is empty for texts."""
    points = {}
    for point in find_all(level, "pt"):
        text = point.findtext("{*}v") or point.text or ""
        points[int(point.get("idx", 0))] = spell(text, point.get("formatCode", code), starts_in_1904) if code else text
    return points


def levels_of(data: Element | None, shown_as: str, starts_in_1904: bool) -> list[dict[int, str]]:
    """`shown_as` is the format of the axis or the labels. It counts where the cells have none of their own."""
    levels = []
    for level in () if data is None else data.iter("{*}lvl", "{*}strCache", "{*}strLit", "{*}numCache", "{*}numLit"):
        code = level.findtext("{*}formatCode") or level.get("formatCode") or "General"
        is_numeric = name_of(level).startswith("num") or name_of(data) == "numDim"
        code = (shown_as or code) if code.lower() == "general" else code
        levels.append(points_of(level, code if is_numeric else "", starts_in_1904))
    return levels[::-1]


def read_series(chart: Element, series: Element) -> Series:
    early = find(chart, "date1904")
    starts_in_1904 = early is not None and early.get("val") not in OFF
    # Newer kinds of chart, such as a waterfall, keep their data apart from their series.
    stored = [one for one in find_all(chart, "chartData/data") if one.get("id") == attribute(series, "dataId")]
    categories = next((one for name in CATEGORIES for one in find_all(series, name)), None)
    values = [one for name in ("val", "yVal", "bubbleSize") for one in find_all(series, name)]
    if stored:
        categories, values = find(stored[0], "strDim"), find_all(stored[0], "numDim")
    axis = attribute(chart, ".//dateAx/numFmt", "formatCode") or attribute(chart, ".//catAx/numFmt", "formatCode")
    if not axis and find(chart, ".//dateAx") is not None:
        axis = "yyyy-mm-dd"
    # A percentage in a label may be a share that the chart works out, and not the value.
    labels = attribute(series, "dLbls/numFmt", "formatCode")
    if attribute(series, "dLbls/showPercent") not in ("", *OFF):
        labels = ""
    # LibreOffice stores no format with the values, so only their axis tells that they are percentages.
    scales = [one.get("formatCode", "") for one in find_all(chart, "chart/plotArea/valAx/numFmt")]
    is_stacked = attribute(series.getparent(), "grouping") == "percentStacked"
    if "%" not in labels and scales and all("%" in code for code in scales) and not is_stacked:
        labels = "0.######%"
    return Series(
        label_of(series),
        levels_of(categories, axis, starts_in_1904),
        [level for one in values for level in levels_of(one, labels, starts_in_1904)],
    )


def table_of(group: list[Series], corner: str, unit: str) -> Element:
    categories = group[0].categories
    columns = [(series.name or unit, values) for series in group for values in series.values]
    head = [*[""] * (len(categories) - 1), *[corner][: len(categories)], *(name for name, _ in columns)]
    table = E.table(E.tr(*map(E.th, head)))
    labels = [""] * len(categories)
    for index in sorted({index for points in (*categories, *(values for _, values in columns)) for index in points}):
        # An outer category is stored only with its first point.
        labels = [
            level.get(index, "" if level is categories[-1] else last)
            for level, last in zip(categories, labels, strict=True)
        ]
        table.append(E.tr(*map(E.td, labels), *(E.td(values.get(index, ""), align="right") for _, values in columns)))
    return table


def read_chart(chart: Element) -> list[Element]:
    """Series with the same categories share a table."""
    groups: dict[str, list[Series]] = {}
    for element in (*find_all(chart, "chart/plotArea/*/ser"), *find_all(chart, "chart/plotArea/*/series")):
        if (series := read_series(chart, element)).values:
            groups.setdefault(repr(series.categories), []).append(series)
    axes = [one for name in ("catAx", "dateAx", "valAx") for one in find_all(chart, f"chart/plotArea/{name}")]
    corner, *units = [label_of(find(axis, "title")) for axis in axes] or [""]
    unit = ", ".join(filter(None, units))
    title = label_of(find(chart, "chart/title"))
    caption = E.p(E.b(title), f" ({unit})" if title and unit else unit)
    return [caption, *(table_of(group, corner, unit) for group in groups.values())]
