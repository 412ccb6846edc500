"""Encrypts a PDF with AES-256, or as another PDF is encrypted."""

from contextlib import suppress
from typing import Any

from assemble import Assembler, whole
from pdf_standards import PDF_A, claim_of, withdraw_claim
from pikepdf import Encryption, Job, PasswordError, Permissions
from rewrite import password_spellings, save_rewritten, wrong_password

AES_256 = 6


def protect(request: dict[str, Any]) -> dict[str, object]:
    allowed = set(request["allow"])
    permissions = Permissions(
        # Screen readers may always read.
        accessibility=True,
        extract="copy" in allowed,
        modify_annotation="annotate" in allowed,
        modify_assembly="assemble" in allowed,
        modify_form="fill" in allowed,
        modify_other="edit" in allowed,
        print_lowres="print" in allowed,
        print_highres="print" in allowed,
    )
    with Assembler([request], None) as assembler:
        source = assembler.sources[0]
        assembler.read(whole(source))
        # PDF/A forbids encryption.
        was_pdfa = bool(claim_of(source.pdf, PDF_A))
        withdraw_claim(source.pdf, PDF_A)
        encryption = Encryption(owner=request["owner"], user=request["user"], R=AES_256, allow=permissions)
        save_rewritten(source.pdf, "result.pdf", encryption)
        assembler.check(whole(source), "result.pdf", request["user"])
    return {"pdfa": was_pdfa}


def copy_protection(request: dict[str, Any]) -> None:
    """Only qpdf's own job can copy an encryption without knowing the owner's password."""
    for spelling in password_spellings(request.get("password") or ""):
        model = {"copyEncryption": "model.pdf", "encryptionFilePassword": spelling.hex(), "passwordMode": "hex-bytes"}
        with suppress(PasswordError):
            Job({"inputFile": "file.pdf", "outputFile": "result.pdf", "noWarn": "", **model}).run()
            return
    raise wrong_password()
