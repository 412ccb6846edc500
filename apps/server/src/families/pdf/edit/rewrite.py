"""Opens and saves a PDF that a tool changes. The result keeps its protection, and has no earlier revisions."""

import unicodedata
from contextlib import suppress
from io import BytesIO
from typing import Any

import pikepdf
from filewright_worker import Refusal
from pdf_file import damaged_pdf
from pikepdf import Encryption, Pdf
from signatures import remove_signatures


def wrong_password() -> Refusal:
    return Refusal("wrong_password", "That password does not open this file. Check it and try again.")


def password_spellings(password: str) -> list[bytes]:
    """AES-256 takes a password as UTF-8, and older ciphers in a Latin encoding."""
    texts = dict.fromkeys([password, unicodedata.normalize("NFKC", password)])
    spellings = []
    for encoding in ("utf-8", "pdfdoc"):
        for text in texts:
            with suppress(UnicodeError):
                spellings.append(text.encode(encoding))
    return list(dict.fromkeys([*spellings, b""]))


def open_to_rewrite(path: str | BytesIO, password: str | None = None) -> Pdf:
    """A password that the file does not need is ignored."""
    for spelling in password_spellings(password or ""):
        try:
            return pikepdf.open(path, password=spelling)
        except pikepdf.PasswordError:
            continue
        except pikepdf.PdfError as error:
            raise damaged_pdf() from error
    raise wrong_password()


def save_rewritten(pdf: Pdf, path: str, protection: Encryption | bool = True, **options: Any) -> None:
    """Writes only the objects that are still in use. `protection` is a new one, or whether to keep the file's own."""
    remove_signatures(pdf)
    encryption = (pdf.is_encrypted and protection) if isinstance(protection, bool) else protection
    pdf.save(path, encryption=encryption, fix_metadata_version=False, **options)
