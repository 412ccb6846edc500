"""AES-256 makes a password slow to check on purpose. The parts of a split share one key, which opens them at once."""

from io import BytesIO

import pikepdf
from pikepdf import Pdf

FIRST_SLOW_REVISION = 6
# What leads from the passwords to the key, and the restrictions.
LOCK_KEYS = ("/U", "/UE", "/O", "/OE", "/Perms")


def _lock_of(pdf: Pdf) -> list[bytes]:
    return [bytes(pdf.trailer.Encrypt[key]) for key in LOCK_KEYS]


class FileKey:
    def __init__(self, pdf: Pdf) -> None:
        self._key, self._lock = pdf.encryption.encryption_key.hex(), _lock_of(pdf)

    def open(self, file: str | BytesIO) -> Pdf:
        return pikepdf.open(file, password=self._key, hex_password=True)

    def decrypt(self, path: str, output: str) -> bool:
        """Returns whether the file has the same passwords and restrictions as the original."""
        with self.open(path) as pdf:
            pdf.save(output, fix_metadata_version=False)
            return pdf.is_encrypted and _lock_of(pdf) == self._lock


def key_of(pdf: Pdf) -> FileKey | None:
    return FileKey(pdf) if pdf.is_encrypted and pdf.encryption.R >= FIRST_SLOW_REVISION else None
