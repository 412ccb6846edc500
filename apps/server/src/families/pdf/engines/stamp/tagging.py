"""Keeps a tagged PDF's structure true when content is added to a page, or replaces a field."""

from form_model import Widget
from page_view import dictionary_of, number_of
from pdf_objects import entry, items_of
from pikepdf import Array, Dictionary, Name, NumberTree, Pdf, Stream


class Tags:
    def __init__(self, pdf: Pdf) -> None:
        self._pdf = pdf
        self._root = dictionary_of(pdf.Root.get("/StructTreeRoot"))
        self._parents = None
        if isinstance(tree := self._root.get("/ParentTree"), Dictionary):
            self._root.ParentTree = tree = tree if tree.is_indirect else pdf.make_indirect(tree)
            self._parents = NumberTree(tree)
            keys = (key + 1 for key in self._parents)
            self._next_key = max(int(number_of(self._root.get("/ParentTreeNextKey"))), max(keys, default=0))

    def add(self, page: Dictionary, content: Stream | Dictionary, role: Name, description: str | None = None) -> None:
        """Tags an XObject or an annotation, at the end of the document."""
        if self._parents is None:
            return
        top = items_of(self._root.get("/K"))
        parent = top[0] if len(top) == 1 and isinstance(top[0], Dictionary) and top[0].is_indirect else self._root
        reference = Dictionary(Type=Name.OBJR, Obj=content, Pg=page)
        element = self._pdf.make_indirect(Dictionary(Type=Name.StructElem, S=role, P=parent, Pg=page, K=reference))
        if description:
            element.Alt = description
        parent.K = Array([*items_of(entry(parent, "/K")), element])
        content.StructParent = self._next_key
        self._parents[self._next_key] = element
        self._root.ParentTreeNextKey = self._next_key = self._next_key + 1

    def replace(self, widget: Widget, xobject: Stream | None) -> bool:
        """Gives a field's tag to its picture on the page. Returns whether it had a tag."""
        key = widget.annotation.get("/StructParent")
        if self._parents is None or not isinstance(key, int) or key not in self._parents:
            return False
        element = dictionary_of(self._parents[key])
        kids = items_of(element.get("/K"))
        own = widget.annotation.objgen
        kept = [kid for kid in kids if getattr(entry(kid, "/Obj"), "objgen", None) != own]
        if xobject is None:
            del self._parents[key]
        else:
            xobject.StructParent = key
            kept.append(Dictionary(Type=Name.OBJR, Obj=xobject, Pg=widget.page))
            element.A = Dictionary(O=Name.PrintField, Role=Name.tv)
        element.K = Array(kept)
        return True
