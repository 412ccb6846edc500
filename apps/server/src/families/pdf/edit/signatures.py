"""Removes digital signatures, which hold only for the original bytes. Viewers would report a forgery."""

from pdf_objects import descendants, dictionaries_in, entry, remove_keys
from pikepdf import Array, Dictionary, Name, Pdf

FIELD_KEYS = ("/FT", "/V", "/T", "/TU", "/Ff", "/Parent", "/Lock", "/SV", "/DA", "/MK", "/H", "/A", "/AA")


def _remove_from(holders: list[Dictionary], key: str, gone: list[Dictionary]) -> None:
    ids = {each.objgen for each in gone}
    for holder in holders:
        items = dictionaries_in(holder, key)
        if any(each.objgen in ids for each in items):
            holder[key] = Array([each for each in items if each.objgen not in ids])


def remove_signatures(pdf: Pdf) -> None:
    """What a signature shows on its page stays, as a stamp. Viewers would draw an emptied field anew."""
    form = entry(pdf.Root, "/AcroForm")
    remove_keys(form, "/SigFlags")
    remove_keys(pdf.Root, "/Perms", "/DSS")
    fields = list(descendants(dictionaries_in(form, "/Fields")))
    signed = [field for field in fields if entry(field, "/V", "/ByteRange") is not None]
    if not signed:
        return
    _remove_from([form], "/Fields", signed)
    _remove_from(fields, "/Kids", signed)
    widgets = list(descendants(signed))
    _remove_from([page.obj for page in pdf.pages], "/Annots", [each for each in widgets if "/AP" not in each])
    for widget in widgets:
        remove_keys(widget, *FIELD_KEYS)
        widget.Subtype = Name.Stamp
