"""Copies the tags that give screen readers a document's headings, reading order and picture descriptions."""

from typing import Any

from object_copier import Copier
from pdf_objects import dictionaries_in, entries_of, entry, items_of, name_tree
from pikepdf import Array, Dictionary, Name, Object, Pdf, String
from read_structure_tree import Content, Tag, tagged_content

REBUILT_KEYS = {"/K", "/P", "/Pg", "/ID", "/Ref"}
# In a tag that spans pages, these may quote a page that is left out.
TEXT_KEYS = {"/ActualText", "/Alt", "/E", "/T"}
MOST_MARKS_ON_A_PAGE = 1_000_000

Run = tuple[Copier, list[int]]


def _runs(pages: list[tuple[Copier, int]]) -> list[Run]:
    """Groups the pages that are still in their own order. The tags of each group are copied together."""
    runs: list[Run] = []
    for copier, page in pages:
        if runs and runs[-1][0] is copier and runs[-1][1][-1] < page:
            runs[-1][1].append(page)
        else:
            runs.append((copier, [page]))
    return runs


class _TreeWriter:
    def __init__(self, result: Pdf, copiers: list[Copier]) -> None:
        self._result = result
        self._root = result.make_indirect(Dictionary(Type=Name.StructTreeRoot))
        # Files use the same ids, so those of later files get a prefix.
        self._prefixes = {copier: f"{n + 1}-".encode() if n else b"" for n, copier in enumerate(copiers)}
        self._ids: dict[bytes, Dictionary] = {}
        self._parents: list[Any] = []
        self._marks: dict[tuple[int, int], list[Any]] = {}
        self._referring: list[tuple[Copier, Dictionary, Dictionary]] = []
        self._top: list[Dictionary] = []
        for copier in copiers:
            if copier.first is copier:
                self._copy_maps(copier)

    def _copy_maps(self, copier: Copier) -> None:
        own = entry(copier.source.root, "/StructTreeRoot")
        for key in ("/RoleMap", "/ClassMap"):
            for name, value in entries_of(entry(own, key)):
                if key not in self._root:
                    self._root[key] = Dictionary()
                if name not in self._root[key] and (copy := copier.copy(value)) is not None:
                    self._root[key][name] = copy
        if spaces := [copier.copy(space) for space in dictionaries_in(own, "/Namespaces")]:
            self._root.Namespaces = Array([*dictionaries_in(self._root, "/Namespaces"), *spaces])

    def _copy_element(self, copier: Copier, tag: Tag) -> Dictionary:
        original, prefix = tag.element, self._prefixes[copier]
        is_whole = len(tag.pages) == 1 or all(page in copier.first.pages for page in tag.pages)
        element = copier.fill(
            copier.reserve(original), original, REBUILT_KEYS if is_whole else REBUILT_KEYS | TEXT_KEYS
        )
        if isinstance(own_id := entry(original, "/ID"), String) and (new_id := prefix + bytes(own_id)) not in self._ids:
            element.ID, self._ids[new_id] = String(new_id), element
        if "/Ref" in original:
            self._referring.append((copier, original, element))
        if prefix:
            self._avoid_clashes(copier, element)
        return element

    def _avoid_clashes(self, copier: Copier, element: Dictionary) -> None:
        prefix = self._prefixes[copier]
        for attributes in dictionaries_in(element, "/A"):
            if ids := [bytes(each) for each in items_of(entry(attributes, "/Headers")) if isinstance(each, String)]:
                attributes.Headers = Array([String(prefix + each.removeprefix(prefix)) for each in ids])
        roles = entry(copier.source.root, "/StructTreeRoot", "/RoleMap")
        kind = entry(element, "/S")
        role = entry(roles, kind) if isinstance(kind, Name) else None
        if role is not None and role != entry(self._root, "/RoleMap", kind):
            element.S = copier.copy(role)

    def _mark(self, holder: Object, number: Any, element: Dictionary) -> None:
        """Records the tag of marked content, so that a viewer finds it from the page."""
        if not isinstance(number, int) or not 0 <= number < MOST_MARKS_ON_A_PAGE:
            return
        if (marks := self._marks.get(holder.objgen)) is None:
            holder.StructParents = len(self._parents)
            self._parents.append(marks := self._marks.setdefault(holder.objgen, []))
        marks += [None] * (number + 1 - len(marks))
        marks[number] = element

    def _copy_item(self, copier: Copier, content: Content, element: Dictionary) -> Any:
        item, page = content.item, copier.pages[content.page]
        if isinstance(item, int):
            self._mark(page, item, element)
            if "/Pg" not in element:
                element.Pg = page
            return item if element.Pg.objgen == page.objgen else Dictionary(Type=Name.MCR, Pg=page, MCID=item)
        if not isinstance(item, Dictionary):
            return None
        copy = copier.fill(Dictionary(Pg=page), item, without=("/Pg",))
        if "/MCID" in copy:
            self._mark(copy.Stm if "/Stm" in copy else page, copy.MCID, element)
        elif "/Obj" in copy:
            copy.Obj.StructParent = len(self._parents)
            self._parents.append(element)
        else:
            return None
        return copy

    def add(self, copier: Copier, pages: list[int]) -> None:
        by_page = copier.source.index(tagged_content)
        copies: dict[Tag, tuple[Dictionary, list[Any]]] = {}

        def copy_of(tag: Tag) -> tuple[Dictionary, list[Any]]:
            if tag not in copies:
                element = self._copy_element(copier, tag)
                element.P, siblings = copy_of(tag.parent) if tag.parent else (self._root, self._top)
                siblings.append(element)
                copies[tag] = element, []
                if not tag.parent and "/Lang" not in element and "/Lang" in copier.source.root:
                    element.Lang = copier.copy(copier.source.root.Lang)
            return copies[tag]

        for content in sorted((each for page in pages for each in by_page.get(page, [])), key=lambda each: each.order):
            element, kids = copy_of(content.tag)
            if (item := self._copy_item(copier, content, element)) is not None:
                kids.append(item)
        for element, kids in copies.values():
            if kids:
                element.K = kids[0] if len(kids) == 1 else Array(kids)

    def _join_documents(self) -> Dictionary:
        """A file has one document, so those of several files or runs become its parts."""
        if len(self._top) == 1:
            return self._top[0]
        document = Dictionary(Type=Name.StructElem, S=Name.Document, P=self._root, K=Array(self._top))
        document = self._result.make_indirect(document)
        for element in self._top:
            element.P = document
            if entry(element, "/S") == Name.Document:
                element.S = Name.Part
        return document

    def finish(self) -> None:
        if not self._top:
            return
        for copier, original, element in self._referring:
            element.Ref = Array([copy for each in items_of(original.Ref) if (copy := copier.copy_of(each)) is not None])
        make = self._result.make_indirect
        parents = [make(Array(each)) if isinstance(each, list) else each for each in self._parents]
        self._root.K = self._join_documents()
        self._root.ParentTree = make(Dictionary(Nums=Array([part for pair in enumerate(parents) for part in pair])))
        self._root.ParentTreeNextKey = len(parents)
        if self._ids:
            self._root.IDTree = name_tree(self._result, self._ids)
        self._result.Root.StructTreeRoot = self._root
        self._result.Root.MarkInfo = Dictionary(Marked=True)


def write_structure_tree(result: Pdf, pages: list[tuple[Copier, int]]) -> None:
    """The reading order follows the new order of the pages."""
    copiers = list(dict.fromkeys(copier for copier, _ in pages))
    if not any(copier.source.index(tagged_content) for copier in copiers):
        return
    writer = _TreeWriter(result, copiers)
    for copier, run in _runs(pages):
        writer.add(copier, run)
    writer.finish()
