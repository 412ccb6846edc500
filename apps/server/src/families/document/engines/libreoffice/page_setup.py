"""Paper and scaling, before a document is printed to PDF. Lengths are in hundredths of a millimetre."""

from typing import Any

import uno

PAPERS = {
    "a3": (29700, 42000),
    "a4": (21000, 29700),
    "a5": (14800, 21000),
    "letter": (21590, 27940),
    "legal": (21590, 35560),
}
# A sheet that must shrink below this scale is printed in landscape.
MIN_PORTRAIT_SCALE = 0.8
# Below this scale the paper grows instead, so that the text stays legible.
MIN_SCALE = 0.5
MAX_PAPER_WIDTH = 500_000
MAX_COLUMN_WIDTH = 12_000


def set_paper(document: Any, name: str) -> None:
    for style in document.StyleFamilies.getByName("PageStyles"):
        if style.isInUse():
            style.Width, style.Height = sorted(PAPERS[name], reverse=style.Width > style.Height)


def visible_sheets(document: Any) -> list[Any]:
    return [sheet for sheet in document.Sheets if sheet.IsVisible]


def used_range(sheet: Any) -> Any:
    cursor = sheet.createCursor()
    cursor.gotoEndOfUsedArea(True)
    return cursor


def widen_unsized_columns(sheet: Any) -> None:
    """Exported sheets often have one width for all columns, which cuts off text and prints numbers as ###."""
    columns = used_range(sheet).Columns
    each = list(columns)
    widths = [column.Width for column in each]
    if max(widths) > min(widths) * 1.1 or sheet.DrawPage.Count or not all(column.IsVisible for column in each):
        return
    columns.OptimalWidth = True
    for column, width in zip(each, widths, strict=True):
        column.Width = max(width, min(column.Width, MAX_COLUMN_WIDTH))


def fit_sheets(document: Any, may_grow_paper: bool) -> None:
    """Scales each sheet to the width of one page, unless its author chose a scaling."""
    sheets = visible_sheets(document)
    print_areas = [sheet.PrintAreas for sheet in sheets]
    widths: dict[str, int] = {}
    for sheet, areas in zip(sheets, print_areas, strict=True):
        if areas:
            width = max(sheet.getCellRangeByPosition(a.StartColumn, 0, a.EndColumn, 0).Size.Width for a in areas)
        else:
            widen_unsized_columns(sheet)
            used = used_range(sheet)
            width = max([used.Size.Width, *(shape.Position.X + shape.Size.Width for shape in sheet.DrawPage)])
            # Once any sheet has a print area, Calc skips the sheets that have none.
            if any(print_areas) and has_cells(used):
                sheet.setPrintAreas((used.RangeAddress,))
        widths[sheet.PageStyle] = max(width, widths.get(sheet.PageStyle, 0))
    styles = document.StyleFamilies.getByName("PageStyles")
    for name, width in widths.items():
        fit_width(styles.getByName(name), width, may_grow_paper)


def has_cells(cells: Any) -> bool:
    values_dates_text_and_formulas = 1 | 2 | 4 | 16
    return bool(cells.queryContentCells(values_dates_text_and_formulas).Count)


def fit_width(style: Any, width: int, may_grow_paper: bool) -> None:
    if style.ScaleToPages or style.ScaleToPagesX:
        return
    margins = style.LeftMargin + style.RightMargin
    room = style.Width - margins
    if width * (style.PageScale or 100) / 100 <= room:
        return
    if room < width * MIN_PORTRAIT_SCALE:
        short, long = sorted((style.Width, style.Height))
        needed = min(width * MIN_SCALE + margins, MAX_PAPER_WIDTH) if may_grow_paper else 0
        growth = max(1, needed / long)
        style.IsLandscape = True
        style.Width, style.Height = round(long * growth), round(short * growth)
    style.ScaleToPagesX, style.ScaleToPagesY = 1, 0


def crop_to_picture(document: Any) -> None:
    """Fits the page to the picture, because Draw opens a metafile in the middle of a larger page."""
    page = document.DrawPages.getByIndex(0)
    picture = page.getByIndex(0)
    size = picture.Size
    page.BorderLeft = page.BorderRight = page.BorderTop = page.BorderBottom = 0
    page.Width, page.Height = size.Width, size.Height
    picture.Position, picture.Size = uno.createUnoStruct("com.sun.star.awt.Point"), size
