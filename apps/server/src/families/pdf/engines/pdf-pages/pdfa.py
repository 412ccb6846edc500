"""Readies a PDF for Ghostscript, and completes the PDF/A file that it writes with what it leaves out."""

import mimetypes
from collections import defaultdict
from typing import Any

import pikepdf
from carried_marks import draw_marks, restore_marks
from object_copier import Copier
from pdf_objects import dictionaries_in, entry, name_tree, remove_keys, tree_entries
from pikepdf import Array, Dictionary, Name, Pdf, Stream, String
from PIL import ImageCms
from read_structure_tree import tagged_content
from restored_letters import restore_letters
from source_pdf import Source
from structure_tree import write_structure_tree

# Flags of an annotation.
PRINTED, NOT_SHOWN = 4, 1 | 2 | 32
DESCRIPTION_KEYS = ("/Title", "/Author", "/Subject", "/Keywords")


def _annotations_of(pdf: Pdf) -> list[Dictionary]:
    return [each for page in pdf.pages for each in dictionaries_in(page.obj, "/Annots")]


def prepare_pdfa(request: dict[str, Any]) -> bool:
    """PDF/A allows only annotations that print, and Ghostscript drops the others. Returns whether there is a note."""
    with pikepdf.open("file.pdf") as pdf:
        annotations = _annotations_of(pdf)
        for annotation in annotations:
            flags = int(entry(annotation, "/F") or 0)
            if not flags & NOT_SHOWN:
                annotation.F = flags | PRINTED
            if entry(annotation, "/Subtype") == Name.FileAttachment:
                # Its file joins the document's other files, and its text stays as a note.
                annotation.Subtype = Name.Text
                remove_keys(annotation, "/FS", "/Name")
        remove_keys(entry(pdf.Root, "/Names"), "/EmbeddedFiles")
        if request["withTags"]:
            draw_marks(pdf)
        pdf.save("result.pdf", fix_metadata_version=False)
        return any(entry(each, "/Subtype") == Name.Text for each in annotations)


def _declare_srgb(pdf: Pdf) -> None:
    profile = pdf.make_stream(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(), N=3)
    pdf.Root.OutputIntents = [
        Dictionary(
            Type=Name.OutputIntent, S=Name.GTS_PDFA1, OutputConditionIdentifier="sRGB", DestOutputProfile=profile
        )
    ]


def _attach_files(original: Pdf, pdf: Pdf) -> bool:
    """PDF/A-3 wants each file's type, and its relation to the document. Returns whether there is a file."""
    listed = [file for _, file in tree_entries(entry(original.Root, "/Names", "/EmbeddedFiles"), "/Names")]
    files: dict[bytes, Dictionary] = {}
    for file in listed + [entry(annotation, "/FS") for annotation in _annotations_of(original)]:
        content = next((each for key in ("/F", "/UF") if isinstance(each := entry(file, "/EF", key), Stream)), None)
        if content is None:
            continue
        name = next((str(each) for key in ("/UF", "/F") if isinstance(each := entry(file, key), String)), "attachment")
        copy = pdf.copy_foreign(content)
        copy.Type = Name.EmbeddedFile
        if "/" not in str(copy.get("/Subtype", ""))[1:]:
            copy.Subtype = Name("/" + (mimetypes.guess_type(name)[0] or "application/octet-stream"))
        relation = Name(str(file.get("/AFRelationship", Name.Unspecified)))
        attached = Dictionary(Type=Name.Filespec, F=name, UF=name, EF=Dictionary(F=copy), AFRelationship=relation)
        if isinstance(description := entry(file, "/Desc"), String):
            attached.Desc = str(description)
        key = bytes(String(name))
        files[bytes(String(f"{name}_{len(files)}")) if key in files else key] = pdf.make_indirect(attached)
    if files:
        pdf.Root.Names = pdf.Root.get("/Names", Dictionary())
        pdf.Root.Names.EmbeddedFiles, pdf.Root.AF = name_tree(pdf, files), Array(list(files.values()))
    return bool(files)


def _by_kind(page: Dictionary) -> dict[str, list[Dictionary]]:
    annotations = defaultdict(list)
    for annotation in dictionaries_in(page, "/Annots"):
        annotations[str(entry(annotation, "/Subtype"))].append(annotation)
    return annotations


def _restore_tags(original: Pdf, pdf: Pdf) -> bool:
    """Returns whether all of them could be joined to their content again."""
    source = Source(original)
    items = (content.item for contents in source.index(tagged_content).values() for content in contents)
    # Ghostscript makes a form object part of its page, where the numbers of its marks would clash.
    if len(pdf.pages) != len(source.pages) or any(entry(item, "/Stm") is not None for item in items):
        return False
    copier = Copier(source, pdf)
    for index, (before, page) in enumerate(zip(original.pages, pdf.pages, strict=True)):
        if (content := restore_marks(before, page)) is None:
            return False
        page.Contents = pdf.make_stream(content)
        page.Tabs = Name.S
        copier.pages[index] = page.obj
        copier.adopt(before.obj, page.obj)
        written = _by_kind(page.obj)
        for kind, annotations in _by_kind(before.obj).items():
            if len(annotations) == len(written[kind]):
                for annotation, copy in zip(annotations, written[kind], strict=True):
                    copier.adopt(annotation, copy)
    write_structure_tree(pdf, [(copier, index) for index in copier.pages])
    return True


def complete_pdfa(request: dict[str, Any]) -> dict[str, bool]:
    with pikepdf.open("original.pdf") as original, pikepdf.open("file.pdf") as pdf:
        if request["withTags"] and not _restore_tags(original, pdf):
            return {"isPdfA": False, "lacksTags": True}
        _declare_srgb(pdf)
        restore_letters(original, pdf)
        if isinstance(language := entry(original.Root, "/Lang"), String):
            pdf.Root.Lang = str(language)
        # Ghostscript drops a title or an author with letters beyond Latin-1.
        texts = {key: entry(original.trailer, "/Info", key) for key in DESCRIPTION_KEYS}
        description = {key: str(text) for key, text in texts.items() if isinstance(text, String) and str(text)}
        with pdf.open_metadata(set_pikepdf_as_editor=False) as metadata:
            is_pdfa = bool(metadata.pdfa_status)
            metadata.load_from_docinfo(Dictionary(description))
            if _attach_files(original, pdf):
                metadata["pdfaid:part"] = "3"
        pdf.save("result.pdf", fix_metadata_version=False)
        return {"isPdfA": is_pdfa, "lacksTags": False}
