"""Puts a model, named or in a folder, where the transcriber can load it. Prints its progress from 0 to 1.

Any number of these may run at once, for any number of servers: one does the work and the others wait for it.
"""

import contextlib
import shutil
import sys
import threading
import time
from pathlib import Path

from convert_model import convert_model
from filelock import FileLock
from huggingface_hub import snapshot_download

FILES = ["*config.json", "tokenizer.json", "vocabulary.*", "model.bin", "model.safetensors"]
DOWNLOAD_SHARE = 0.9


def report_growth(folder: Path, total: int) -> None:
    """Watches the disk, which also shows the progress of another process."""
    while True:
        with contextlib.suppress(OSError):
            present = sum(file.stat().st_blocks * 512 for file in folder.rglob("*"))
            print(f"progress {min(present / total, 1) * DOWNLOAD_SHARE:.3f}", flush=True)
        time.sleep(0.25)


def prepare(model: str, destination: Path) -> None:
    download, unfinished, lock = (Path(f"{destination}.{ending}") for ending in ("download", "unfinished", "lock"))
    is_folder = Path(model).is_absolute()
    source = Path(model) if is_folder else download
    if is_folder and not (source / "model.safetensors").exists():
        sys.exit(f"{source} holds neither model.bin nor model.safetensors.")
    if not is_folder:
        total = sum(file.file_size for file in snapshot_download(model, allow_patterns=FILES, dry_run=True))
        threading.Thread(target=report_growth, args=(download, total), daemon=True).start()
    destination.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(lock):
        if destination.exists():
            return
        if not is_folder:
            snapshot_download(model, allow_patterns=FILES, local_dir=download)
        # The destination appears whole or not at all.
        if (source / "model.bin").exists():
            download.rename(destination)
            return
        shutil.rmtree(unfinished, ignore_errors=True)
        convert_model(source, unfinished)
        unfinished.rename(destination)
        shutil.rmtree(download, ignore_errors=True)


prepare(sys.argv[1], Path(sys.argv[2]))
