"""Reads Excel 97–2003 workbooks."""

import io
from pathlib import Path

import xlrd
from cell_values import add_number, column_name, sheet_role
from reading import Reading, Role


def read(path: Path, reading: Reading) -> None:
    book = xlrd.open_workbook(path, formatting_info=True, logfile=io.StringIO(), ignore_workbook_corruption=True)
    has_print_area = "print_area" in book.name_map
    for sheet in book.sheets():
        role = sheet_role(reading, sheet.visibility != 0, has_print_area)
        hidden_rows = {index for index, row in sheet.rowinfo_map.items() if row.hidden}
        hidden_columns = {index for index, column in sheet.colinfo_map.items() if column.hidden or not column.width}
        covered = {
            (row, column)
            for top, bottom, left, right in sheet.merged_cells
            for row in range(top, min(bottom, sheet.nrows))
            for column in range(left, right)
            if (row, column) != (top, left)
        }
        for row in range(sheet.nrows):
            for column, cell in enumerate(sheet.row(row)):
                if cell.ctype in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                    continue
                place = f"cell {sheet.name}!{column_name(column)}{row + 1}"
                form = book.format_map.get(book.xf_list[cell.xf_index].format_key)
                code = (form and form.format_str) or "?"
                is_unseen = row in hidden_rows or column in hidden_columns or (row, column) in covered
                is_unseen |= code.replace('""', "").startswith(";;")
                own = max(role, Role.OPTIONAL) if is_unseen else role
                if cell.ctype == xlrd.XL_CELL_TEXT:
                    reading.add_passage(place, cell.value, own)
                elif cell.ctype == xlrd.XL_CELL_ERROR:
                    error = xlrd.error_text_from_code.get(cell.value, "#N/A")
                    reading.error_places.append(place)
                    reading.add_passage(place, error, max(role, Role.OPTIONAL))
                elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
                    reading.add_passage(place, "TRUE" if cell.value else "FALSE", max(role, Role.OPTIONAL))
                else:
                    add_number(reading, place, float(cell.value), code, own)
