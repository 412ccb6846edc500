"""The warm worker, inside LibreOffice: opens `input` and stores it through an export filter."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import cells
import excel_dates
import hidden_shapes
import page_setup
import shape_text
import visible_text
from cropped_pictures import cut_off_crops
from export import store, store_each_sheet, store_html, store_pdf, store_rtf
from export_markdown import store_markdown
from filewright_worker import Refusal, damaged_file, serve
from foreign_parts import convert_parts
from messages import Reply, Request
from office import Office
from office_photos import remove_photo_metadata
from rehearsal import rehearse
from replaced_fonts import Fonts
from saved_values import FormulaRemover, cells_with_errors
from saved_values_ods import remove_ods_formulas
from saved_values_xls import restore_saved_values
from saved_values_xlsx import XlsxSavedValues, known_functions
from unused_layouts import SLIDE_PACKAGES, remove_unused_layouts

INPUT, WITH_SAVED_VALUES = Path("input"), Path("with-saved-values")
SHOWN_AS_TEXT = ("pdf", "html", "csv", "tsv", "md")
WORD_TARGETS = ("docx", "dotx", "doc")
EXCEL_TARGETS = ("xlsx", "xls")
EXCEL_PACKAGES = ("xlsx", "xlsm", "xltx", "xltm")
CALC_FILES = ("ods", "ots", "fods")
EXCEL_FILES = (*EXCEL_PACKAGES, "xlsb", "xls", "xlt")


def prepare_workbook(document: Any, request: Request, services: Any) -> None:
    target, is_from_excel = request["target"], request["format"] in EXCEL_FILES
    if target == "xls":
        cells.check_xls_limits(document)
    if target in SHOWN_AS_TEXT:
        cells.show_booleans(document)
    if request["has_raised_text"] and target in ("html", "csv", "tsv", "md"):
        cells.scripts_to_unicode(document)
    if is_from_excel and target in SHOWN_AS_TEXT:
        excel_dates.round_times(document)
    if "short_date" in request:
        excel_dates.set_short_date(document, request["short_date"])
    if is_from_excel and target not in EXCEL_TARGETS:
        excel_dates.show_early_dates(document, services)
    if not is_from_excel and target in EXCEL_TARGETS:
        excel_dates.early_dates_to_text(document)
    if target in ("pdf", "html", "md"):
        hidden_shapes.remove_from_sheets(document)
    if target == "pdf":
        page_setup.fit_sheets(document, may_grow_paper="paper" not in request)
        cells.shrink_wide_numbers(document)
    if target in ("html", "md"):
        cells.remove_comments(document)
    if target == "html":
        shape_text.keep_below_cells(document)


def prepare_text(document: Any, request: Request, services: Any) -> None:
    format, target = request["format"], request["target"]
    if format in ("doc", "dot"):
        visible_text.keep_paragraphs_apart(document)
    if target in SHOWN_AS_TEXT:
        visible_text.accept_changes(document, services)
    if target == "html":
        visible_text.remove_hidden_content(document)
        visible_text.ruby_to_text(document)
        shape_text.keep_in_html(document)
    if target in (*WORD_TARGETS, "rtf"):
        visible_text.mark_as_hidden(document)
    if target == "rtf":
        shape_text.keep_in_rtf(document)
    if target == "pdf" and format in ("doc", "dot", "rtf"):
        visible_text.skip_hidden_numbers(document)


class Converter:
    def __init__(self, office: Office, services: Any) -> None:
        self._office, self._services = office, services
        self._fonts = Fonts(services)
        self._functions: set[bytes] = set()

    @contextmanager
    def _opened(self, path: Path, request: Request) -> Iterator[Any]:
        # Word's filters rewrite relative links against the folder that they write to.
        base = Path(request["name"]).resolve().as_uri() if request["target"] in WORD_TARGETS else None
        with self._office.opened(path, request["name"], DocumentBaseURL=base, **request["load"]) as document:
            if document and document.supportsService(request["service"]):
                if request["recalculate"]:
                    document.calculateAll()
                yield document
                return
        if "Password" in request["load"]:
            raise Refusal("wrong_password", "That password does not open this file. Check it and try again.")
        raise damaged_file(request["format"].upper())

    def _export(self, document: Any, request: Request) -> Reply:
        target = request["target"]
        if "paper" in request:
            page_setup.set_paper(document, request["paper"])
        if request["service"].endswith("SpreadsheetDocument"):
            prepare_workbook(document, request, self._services)
        elif request["service"].endswith("TextDocument"):
            with visible_text.untracked(document):
                prepare_text(document, request, self._services)
        elif target == "pdf" and request["format"] in ("emf", "wmf"):
            page_setup.crop_to_picture(document)
        if target in ("pdf", "html", "md"):
            cut_off_crops(document, self._office, self._services, request)
        if target == "pdf":
            # The inspector reports fonts inside cells only for XLSX, so other formats are always searched.
            reads_cell_parts = request["has_cell_fonts"] or request["format"] not in EXCEL_PACKAGES
            fonts = self._fonts.replaced_in(document, reads_cell_parts) if request["reports_fonts"] else []
            return store_pdf(document, request) | {"replaced_fonts": fonts}
        if target in ("csv", "tsv"):
            return store_each_sheet(document, request)
        if target == "md":
            return store_markdown(document, request, self._services)
        if target == "html":
            return store_html(document, request)
        output = store_rtf(document, request) if target == "rtf" else store(document, f"output.{target}", request)
        remove_photo_metadata(Path(output["file"]))
        return Reply(outputs=[output])

    def _formula_remover(self, request: Request) -> FormulaRemover | None:
        allows_newer = request["target"] != "xls"
        if request["has_formulas"] and request["format"] in EXCEL_PACKAGES:
            self._functions = self._functions or known_functions(self._services)
            return XlsxSavedValues(INPUT, self._functions, allows_newer, request["recalculate"]).remove_formulas
        if request["has_formulas"] and request["format"] in CALC_FILES:
            return partial(remove_ods_formulas, INPUT, allows_newer)
        return None

    def _convert_with(self, remove_formulas: FormulaRemover, request: Request) -> tuple[Reply, list[str]]:
        replaced = remove_formulas(WITH_SAVED_VALUES, {})
        with self._opened(WITH_SAVED_VALUES if replaced else INPUT, request) as document:
            # A formula can fail in Calc even if Calc supports all its functions.
            errors = cells_with_errors(document)
            more = remove_formulas(retry := Path("retry"), errors) if errors else []
            if len(more) <= len(replaced):
                return self._export(document, request), replaced
        with self._opened(retry, request) as document:
            return self._export(document, request), more

    def _convert_original(self, request: Request) -> tuple[Reply, list[str]]:
        with self._opened(INPUT, request) as document:
            replaced = []
            if request["has_formulas"] and request["format"] in ("xls", "xlt"):
                replaced = restore_saved_values(document, INPUT)
            return self._export(document, request), replaced

    def convert(self, request: Request) -> Reply:
        if request["format"] in SLIDE_PACKAGES and request["target"] == "pdf":
            remove_unused_layouts(INPUT)
        if request["format"] in EXCEL_PACKAGES and request["target"] in ("pdf", "html", "md"):
            hidden_shapes.remove_from_xlsx(INPUT)
        remover = self._formula_remover(request)
        reply, replaced = self._convert_with(remover, request) if remover else self._convert_original(request)
        if replaced:
            reply["replaced_formulas"] = {"count": len(replaced), "cell": replaced[0]}
        return reply


def getComponentFactory(_name: str, services: Any, _key: object) -> None:
    """The entry point that LibreOffice's Python loader calls."""
    office = Office(services)
    converter = Converter(office, services)

    def handle(request: Any) -> Reply | None:
        if "rehearse" in request:
            rehearse(office, request["rehearse"])
        elif "convert_parts" in request:
            convert_parts(office, services, **request["convert_parts"])
        else:
            return converter.convert(request)
        return None

    serve(lambda request: office.on_main_thread(lambda: handle(request)))
    office.end()
