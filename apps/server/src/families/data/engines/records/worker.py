"""The warm worker for records. It reads `input`, and writes the files that its reply names."""

import re
import shutil
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import IO, TypedDict

from column_types import Ambiguity, Conventions
from filewright_worker import Refusal, errors_mean_damage, serve
from find_tables import OTHER_FIELDS, find_lines, find_tables
from hidden_cells import HiddenCells
from json_data import read_json, write_json
from nest import records_of
from optional_keys import NotRequired
from read_calculated import read_calculated
from read_sheets import read_text_rows, read_workbook
from read_xml import XmlReader
from text_columns import TextColumns
from text_decoding import open_text, wrong_encoding
from values import LongList, Value, long_values, no_content, too_deep
from write_sheets import write_text_table, write_workbook
from write_xml import write_xml
from yaml_data import read_yaml, write_yaml

INPUT = Path("input")
DELIMITERS = {"csv": ",", "tsv": "\t"}
WORKBOOK_READERS = {"xlsx": read_workbook, "fods": read_calculated}
XML_ENCODING = re.compile(rb"""<\?xml[^>]*encoding=["'](?!utf)([\w-]+)""", re.I)
MAX_TABLES = 200


class Request(TypedDict):
    source: str
    # Without a target, the file is only parsed.
    target: NotRequired[str]
    title: str
    encoding: NotRequired[str]
    separator: NotRequired[str]
    conventions: Conventions
    keep_formula_text: NotRequired[bool]
    keep_hidden_cells: NotRequired[bool]


@dataclass
class Reply:
    # The file of each label is `output-0` and so on.
    labels: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    ambiguous: list[Ambiguity] = field(default_factory=list)
    has_formula_text: bool = False
    lacks_hidden_cells: bool = False
    guessed_encoding: str | None = None

    def add_file(self, label: str = "") -> Path:
        self.labels.append(label)
        return Path(f"output-{len(self.labels) - 1}")


def write_data(value: Value, target: str, path: Path) -> None:
    # JSON can hold half of a character, as an escape.
    with path.open("w", encoding="utf-8", newline="", errors="backslashreplace") as file:
        if target == "yaml":
            write_yaml(value, file)
        elif target == "xml":
            write_xml(value, file)
        else:
            write_json(value, file, target == "jsonl")


def write_tables(value: Value, request: Request, reply: Reply, has_prose: bool) -> None:
    target = request["target"]
    found = find_tables(value, target == "xlsx", has_prose)
    if len(found.tables) > MAX_TABLES:
        raise Refusal("limit_exceeded", f"This data has more than {MAX_TABLES} lists of records. Split it up.")
    reply.left_out = found.left_out
    for table in found.tables:
        if target != "xlsx":
            path = reply.add_file(table.name if len(found.tables) > 1 else "")
            keeps_text = request.get("keep_formula_text", False)
            reply.has_formula_text |= write_text_table(
                path, table, request.get("separator", DELIMITERS[target]), keeps_text
            )
        elif request["source"] == "xml" and table.header:
            # XML has only text. As in a file with commas, its point is a decimal point.
            columns = TextColumns(table.header, table.rows, request["conventions"], ",", reads_figures=True)
            table.rows = LongList(map(columns.typed, table.rows))
            reply.ambiguous += columns.ambiguous
    if target == "xlsx":
        write_workbook(str(reply.add_file()), found.tables, request["title"])


def from_sheets(sheets: dict[str, LongList], separator: str | None, request: Request, reply: Reply) -> None:
    target, values = request["target"], dict[str, Value]()
    for name, rows in sheets.items():
        if rows:
            records = records_of(rows, request["conventions"], separator, request["source"] in DELIMITERS)
            values[name] = records.values
            reply.left_out += records.titles
            reply.ambiguous += records.ambiguous
    if not values or (target == "jsonl" and not any(values.values())):
        raise no_content()
    if len(values) == 1 or target == "jsonl":
        for name, value in values.items():
            if value or target != "jsonl":
                write_data(value, target, reply.add_file(name if len(values) > 1 else ""))
        return
    # A workbook that was made from records in an envelope gets that envelope back.
    other = list(values.get(OTHER_FIELDS, ()))
    if len(other) == 1 and isinstance(other[0], dict) and not other[0].keys() & values.keys():
        del values[OTHER_FIELDS]
        values |= other[0]
    write_data(values, target, reply.add_file())


def from_text(file: IO[str], request: Request, reply: Reply) -> None:
    source, target = request["source"], request.get("target")
    if target == "txt":
        with reply.add_file().open("w", encoding="utf-8") as copy:
            return shutil.copyfileobj(file, copy)
    if source in DELIMITERS:
        rows, separator = read_text_rows(
            file, source, request.get("separator"), request["conventions"].get("decimal_mark")
        )
        return from_sheets({"": rows}, separator, request, reply)
    is_for_table = target == "xlsx" or target in DELIMITERS
    xml = XmlReader(for_table=is_for_table)
    if source == "xml":
        value = xml.read(file)
        if is_for_table:
            [value] = value.values()
    else:
        value = read_yaml(file, INPUT.stat().st_size) if source == "yaml" else read_json(file, source == "jsonl")
    if is_for_table:
        write_tables(value, request, reply, xml.has_prose)
    elif target == "jsonl" and value == []:
        raise no_content()
    elif target:
        if target == "jsonl":
            value, reply.left_out = find_lines(value)
        write_data(value, target, reply.add_file())


def convert(request: Request) -> dict[str, object]:
    reply = Reply()
    try:
        with long_values():
            if read := WORKBOOK_READERS.get(request["source"]):
                hidden = HiddenCells(request.get("keep_hidden_cells", False))
                with errors_mean_damage("XLSX"):
                    sheets = {sheet.name: sheet.rows for sheet in read(str(INPUT), hidden)}
                reply.lacks_hidden_cells = hidden.were_left_out
                from_sheets(sheets, None, request, reply)
            else:
                with INPUT.open("rb") as start:
                    declared = XML_ENCODING.search(start.read(200))
                file, reply.guessed_encoding = open_text(
                    INPUT, request.get("encoding"), declared[1].decode() if declared else ""
                )
                with file:
                    from_text(file, request, reply)
    except RecursionError as error:
        raise too_deep() from error
    except UnicodeEncodeError as error:
        message = (
            "A text in this file has half of a character, which is unsupported outside JSON. Remove its \\u escape."
        )
        raise Refusal("unsupported_conversion", message) from error
    except UnicodeError as error:
        raise wrong_encoding(request.get("encoding")) from error
    return asdict(reply)


serve(convert)
