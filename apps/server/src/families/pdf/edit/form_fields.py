"""Copies a form's fields along with its pages."""

from itertools import count

from object_copier import Copier
from pdf_objects import descendants, dictionaries_in, entries_of, entry, items_of
from pikepdf import Array, Dictionary, Pdf
from source_pdf import Source


def _terminal_fields(source: Source) -> list[Dictionary]:
    return [each for each in descendants(dictionaries_in(source.root, "/AcroForm", "/Fields")) if "/Kids" not in each]


def _unseen_fields(source: Source) -> list[Dictionary]:
    """These belong to no page. Scripts keep values in them."""
    return [field for field in source.index(_terminal_fields) if "/Rect" not in field]


class FieldCopies:
    """The fields that the copied widgets belong to."""

    def __init__(self, copier: Copier, widgets: list[tuple[Dictionary, Dictionary]]) -> None:
        self.copier = copier
        self.roots: list[Dictionary] = []
        unseen = copier.source.index(_unseen_fields) if widgets or not copier.leaves_pages_out else []
        self._fields = [(field, copier.reserve(field)) for field in unseen]
        self._count = len(widgets) + len(unseen)
        for field, copy in [*widgets, *self._fields]:
            self._reserve_ancestors(field, copy)

    def _reserve_ancestors(self, field: Dictionary, copy: Dictionary) -> None:
        while isinstance(parent := entry(field, "/Parent"), Dictionary):
            if self.copier.copy_of(parent) is not None:
                return
            field, copy = parent, self.copier.reserve(parent)
            self._fields.append((field, copy))
        self.roots.append(copy)

    def fill(self) -> None:
        for field, copy in self._fields:
            self.copier.fill(copy, field)

    @property
    def is_whole_form(self) -> bool:
        return self._count >= len(self.copier.source.index(_terminal_fields))


def _rename_clashes(roots: list[Dictionary], taken: set[str]) -> bool:
    """Fields with the same name share one value, so a name that an earlier file uses gets a number."""
    names = {str(root.T) for root in roots if "/T" in root}
    clashes = names & taken
    taken |= names
    if clashes:
        suffix = next(f"_{n}" for n in count(2) if not any(f"{name}_{n}" in taken for name in names))
        for root in roots:
            if "/T" in root and str(root.T) in clashes:
                root.T = str(root.T) + suffix
                taken.add(str(root.T))
    return bool(clashes)


def write_form(result: Pdf, copies: list[FieldCopies]) -> bool:
    """Returns whether the form's logic is lost: its XFA part, or fields that its scripts may need."""
    form = Dictionary(Fields=Array(), DR=Dictionary(Font=Dictionary()))
    taken: set[str] = set()
    calculated = []
    is_logic_lost = False
    for fields in copies:
        copier, root = fields.copier, fields.copier.source.root
        is_logic_lost |= entry(root, "/AcroForm", "/XFA") is not None
        if not fields.roots:
            continue
        is_renamed = _rename_clashes(fields.roots, taken)
        order = items_of(entry(root, "/AcroForm", "/CO"))
        has_scripts = bool(order) or entry(root, "/Names", "/JavaScript") is not None
        is_logic_lost |= has_scripts and (is_renamed or not fields.is_whole_form)
        calculated += [copy for field in order if (copy := copier.copy_of(field)) is not None]
        form.Fields.extend(fields.roots)
        for key in ("/DA", "/Q"):
            if (default := entry(root, "/AcroForm", key)) is not None:
                for holder in (form, *fields.roots):
                    if key not in holder:
                        holder[key] = copier.copy(default)
        for name, font in entries_of(entry(root, "/AcroForm", "/DR", "/Font")):
            if name not in form.DR.Font and font is not None:
                form.DR.Font[name] = copier.shared(font)
        if entry(root, "/AcroForm", "/NeedAppearances") is True:
            form.NeedAppearances = True
    if calculated:
        form.CO = Array(calculated)
    if len(form.Fields) > 0:
        result.Root.AcroForm = result.make_indirect(form)
    return is_logic_lost
