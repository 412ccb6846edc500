"""The content check's warm program. It shares no reader with the engines, so they cannot make the same mistake."""

import json
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from compare import Comparison, compare
from filewright_worker import serve
from reading import Content, Reading, Scope

SOURCE, SOURCE_CONTENT = Path("source"), Path("source.json")


def read(paths: list[Path], reader_name: str, scope: dict[str, Any]) -> Content:
    """Readers are loaded on first use, since some of their libraries are slow to load."""
    module, _, function = reader_name.partition(".")
    reader = getattr(import_module(module), function or "read")
    reading = Reading(Scope(**scope))
    for path in paths:
        reader(path, reading)
    return reading.finish()


def results_of(request: dict[str, Any]) -> list[Path]:
    return [Path(f"result-{index}") for index in range(request["results"])]


def read_source(request: dict[str, Any]) -> None:
    SOURCE_CONTENT.write_text(json.dumps(read([SOURCE], request["reader"], request["scope"])))


def compare_results(request: dict[str, Any]) -> Comparison:
    source = json.loads(SOURCE_CONTENT.read_text())
    result = read(results_of(request), request["reader"], request["scope"])

    def reread(content: Content) -> Content:
        paths, scope = ([SOURCE], "source_scope") if content is source else (results_of(request), "scope")
        return read(paths, "read_pdf.read_with_poppler", request[scope])

    def unseen_on(places: set[str]) -> str:
        from unseen_words import unseen_text

        pages = (int(place.removeprefix("page ")) for place in places)
        return " ".join(unseen_text(SOURCE, request["source_scope"].get("password"), pages))

    return compare(source, result, request["scope"]["source_kind"] == "sheet", reread, unseen_on)


def blank_pages(request: dict[str, Any]) -> list[int]:
    from blank_pages import find_blank_pages

    return find_blank_pages(results_of(request), request["format"], request.get("only_pictures", False))


def pages_with_content(request: dict[str, Any]) -> list[int]:
    from blank_pages import find_pages_with_content

    return find_pages_with_content(SOURCE, request.get("password"), request["pages"])


def load_reader(request: dict[str, Any]) -> None:
    import_module(request["reader"])


TASKS: dict[str, Callable[[Any], object]] = {
    "load": load_reader,
    "read": read_source,
    "compare": compare_results,
    "find_blank": blank_pages,
    "find_content": pages_with_content,
}

serve(lambda request: TASKS[request["task"]](request))
