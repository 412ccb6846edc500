"""Writes an archive. Its entries are in `entries.jsonl`, with safe and unique names."""

import contextlib
import os
import re
import stat
import struct
import subprocess
import tarfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import libarchive
from archive_data import chunks_at, entries_to_pack
from archive_entry import CHUNK, COMMENT, SEVEN_ZIP, Place
from filewright_worker import progress
from libarchive import ffi
from libarchive.entry import new_archive_entry
from read_zip import DOS_FOLDER, UNIX_TIMES
from write_tar import header_of, write_tar

THREADS = os.cpu_count() or 1
TAR_FILTERS = {
    "tar": (None, ""),
    "tar.gz": ("gzip", ""),
    "tar.bz2": ("bzip2", ""),
    "tar.xz": ("xz", f"xz:threads={THREADS}"),
    "tar.zst": ("zstd", f"zstd:threads={THREADS}"),
}
TYPES = {"file": stat.S_IFREG | 0o644, "folder": stat.S_IFDIR | 0o755, "symlink": stat.S_IFLNK | 0o777}
ZIP_YEARS = (315_532_800, 4_354_819_198)
MAX_COMMENT_BYTES = 0xFFFF
# Readers would take these bytes in a comment for the end of the directory.
ZIP_END_MARK = b"PK\x05\x06"
MAX_USEFUL_RATIO = 0.98
PROGRESS_STEP = 2**20


class Packing:
    def __init__(self, request: dict[str, Any]) -> None:
        self.file = open(os.devnull, "rb")  # noqa: SIM115
        self.entries = entries_to_pack()
        self.output: str = request["output"]
        self.password: str | None = request.get("password")
        self.total, self.done = sum(entry["size"] for entry in self.entries), 0

    def chunks(self, entry: dict[str, Any]) -> Iterator[bytes]:
        if entry["kind"] != "file":
            return
        # Usually the data of all entries is in one file.
        if self.file.name != entry["place"]["file"]:
            self.file.close()
            self.file = open(entry["place"]["file"], "rb")  # noqa: SIM115
        for chunk in chunks_at(self.file, entry["place"], entry["size"]):
            self.done += len(chunk)
            if self.done % PROGRESS_STEP < len(chunk):
                progress(self.done / self.total)
            yield chunk

    def close(self) -> None:
        self.file.close()


def mode_of(entry: dict[str, Any]) -> int:
    usual = TYPES[entry["kind"]]
    return stat.S_IFMT(usual) | int(entry.get("mode", usual & 0o777))


def is_compressible(place: Place, size: int) -> bool:
    """Tests eight samples. Photos and videos don't compress, and storing them is many times faster."""
    method, packed_size, _ = place.get("zip", (zipfile.ZIP_STORED, size, 0))
    if method == zipfile.ZIP_DEFLATED:
        return packed_size < size * MAX_USEFUL_RATIO
    with open(place["file"], "rb") as file:
        starts = range(place.get("start", 0), place.get("start", 0) + size, size // 8)
        sample = b"".join(os.pread(file.fileno(), 16_384, start) for start in starts)
    return len(zlib.compress(sample, 1)) < len(sample) * MAX_USEFUL_RATIO


def write_zip(packing: Packing) -> None:
    with zipfile.ZipFile(packing.output, "w") as archive:
        for entry in packing.entries:
            is_folder, size = entry["kind"] == "folder", entry["size"]
            modified = int(entry.get("modified", time.time()))
            date = time.gmtime(min(max(modified, ZIP_YEARS[0]), ZIP_YEARS[1]))[:6]
            info = zipfile.ZipInfo(entry["name"] + "/" * is_folder, date)
            # Programs read `date` as local time, unless the exact time is there too.
            if 0 <= modified < 2**31:
                info.extra = struct.pack("<HHBI", UNIX_TIMES, 5, 1, modified)
            info.external_attr = mode_of(entry) << 16 | DOS_FOLDER * is_folder
            info.file_size = size
            if size and (size < CHUNK or is_compressible(entry["place"], size)):
                info.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(info, "w") as data:
                for chunk in packing.chunks(entry):
                    data.write(chunk)
                if entry["kind"] == "symlink":
                    data.write(entry["target"].encode())


def add_zip_comments(packing: Packing) -> None:
    """Comments are in the ZIP's directory, which is written again. libarchive writes none."""
    comment = Path(COMMENT).read_bytes() if Path(COMMENT).exists() else b""
    if comment or any("comment" in entry for entry in packing.entries):
        with zipfile.ZipFile(packing.output, "a") as archive:
            archive.comment = comment[:MAX_COMMENT_BYTES].replace(ZIP_END_MARK, b"")
            for info, entry in zip(archive.infolist(), packing.entries, strict=True):
                info.comment = entry.get("comment", "").encode("latin-1")


def tar_pieces(packing: Packing) -> Iterator[bytes]:
    now = time.time()
    for entry in packing.entries:
        yield header_of(entry, stat.S_IMODE(mode_of(entry)), int(entry.get("modified", now)))
        yield from packing.chunks(entry)
        yield bytes(-entry["size"] % tarfile.BLOCKSIZE)


def write_protected_zip(packing: Packing) -> None:
    """Calls libarchive directly. The binding takes twice as long, and writes every link as a hard link."""
    options = "encryption=aes256,hdrcharset=UTF-8"
    writing = libarchive.file_writer(packing.output, "zip", options=options, passphrase=packing.password)
    with writing as archive, new_archive_entry() as header:
        for entry in packing.entries:
            ffi.entry_clear(header)
            ffi.entry_update_pathname_utf8(header, entry["name"].encode())
            ffi.entry_set_mode(header, mode_of(entry))
            ffi.entry_set_size(header, entry["size"])
            ffi.entry_set_mtime(header, int(entry.get("modified", time.time())), 0)
            if entry["kind"] == "symlink":
                ffi.libarchive.archive_entry_copy_symlink(ffi.c_archive_entry_p(header), entry["target"].encode())
            ffi.write_header(archive._pointer, header)
            for chunk in packing.chunks(entry):
                ffi.write_data(archive._pointer, chunk, len(chunk))


def write_file(entry: dict[str, Any], path: str) -> None:
    place = entry["place"]
    if "start" not in place:
        os.rename(place["file"], path)
        return
    with open(place["file"], "rb") as source, open(path, "wb") as file:
        file.writelines(chunks_at(source, place, entry["size"]))


def write_7z(packing: Packing) -> None:
    """7-Zip packs only real folders. Every name has been made safe and unique."""
    for entry in packing.entries:
        path = os.path.join("tree", entry["name"])
        os.makedirs(path if entry["kind"] == "folder" else os.path.dirname(path), exist_ok=True)
        if entry["kind"] == "file":
            write_file(entry, path)
            if "mode" in entry:
                os.chmod(path, entry["mode"] | stat.S_IRUSR)
        elif entry["kind"] == "symlink":
            os.symlink(entry["target"], path)
    # Afterwards, since placing a file changes its folder's time.
    for entry in packing.entries:
        if "modified" in entry:
            os.utime(os.path.join("tree", entry["name"]), (entry["modified"], entry["modified"]), follow_symlinks=False)
    protection = ["-p", "-mhe=on"] if packing.password else []
    command = [SEVEN_ZIP, "a", "-t7z", "-snl", "-bso0", "-bsp1", *protection, f"../{packing.output}", "."]
    with subprocess.Popen(command, cwd="tree", stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as program:
        assert program.stdin and program.stdout
        # Some versions ask for a new password twice.
        if packing.password:
            program.stdin.write(f"{packing.password}\n".encode() * 2)
        program.stdin.close()
        while printed := program.stdout.read(CHUNK):
            for percent in re.findall(rb"\x08 *(\d{1,2})%", printed)[-1:]:
                progress(int(percent) / 100)
    if program.returncode:
        raise subprocess.CalledProcessError(program.returncode, command)


def pack(request: dict[str, Any]) -> None:
    target = request["target"]
    with contextlib.closing(Packing(request)) as packing:
        if target == "7z":
            write_7z(packing)
        elif target != "zip":
            write_tar(packing.output, tar_pieces(packing), *TAR_FILTERS[target])
        elif packing.password:
            write_protected_zip(packing)
        else:
            write_zip(packing)
        if target == "zip":
            add_zip_comments(packing)
