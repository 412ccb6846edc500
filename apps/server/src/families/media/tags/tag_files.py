"""Reads a recording's tags, and writes them into the fields of another."""

import contextlib
import struct
from typing import Any

import tags_ape
import tags_asf
import tags_ffmpeg
import tags_id3
import tags_mp4
import tags_vorbis
from chapters import sort_id3_chapters
from media_file import is_cover
from mutagen import MutagenError
from mutagen.aiff import AIFF
from mutagen.apev2 import APEv2File
from mutagen.asf import ASF
from mutagen.dsf import DSF
from mutagen.flac import FLAC
from mutagen.id3 import ID3FileType
from mutagen.mp4 import MP4
from mutagen.oggflac import OggFLAC
from mutagen.oggopus import OggOpus
from mutagen.oggspeex import OggSpeex
from mutagen.oggvorbis import OggVorbis
from mutagen.wave import WAVE
from tag_names import FIELDS
from tag_values import Picture, Tags

ID3, APE = (ID3FileType, tags_id3), (APEv2File, tags_ape)
# For each demuxer: mutagen's class and our module for each kind of tag that a file may have, the usual one first.
KINDS: dict[str, list[tuple[Any, Any]]] = {
    **dict.fromkeys(("mp3", "aac"), [ID3, APE]),
    **dict.fromkeys(("wv", "tta", "ape", "mpc", "mpc8", "tak"), [APE, ID3]),
    "wav": [(WAVE, tags_id3)],
    "aiff": [(AIFF, tags_id3)],
    "dsf": [(DSF, tags_id3)],
    "flac": [(FLAC, tags_vorbis), ID3],
    "ogg": [(kind, tags_vorbis) for kind in (OggVorbis, OggOpus, OggFLAC, OggSpeex)],
    "mov": [(MP4, tags_mp4)],
    "asf": [(ASF, tags_asf)],
}
# These have further fields, which only FFmpeg reads.
MORE_FIELDS = ("wav", "aiff", "mov")
READER_OF_MUXER = {"ipod": "mov", "mp4": "mov", "3gp": "mov", "3g2": "mov", "opus": "ogg"}


def _own_tags(path: str, demuxer: str) -> Tags | None:
    found = None
    for kind, module in KINDS.get(demuxer, []):
        # A broken tag is no reason to refuse the file, and mutagen raises errors of any class for one.
        with contextlib.suppress(Exception):
            if (tags := kind(path).tags) is not None:
                found = module.read(tags) | (found or {})
                if demuxer == "ogg":
                    break
    return found


def read_tags(path: str, container: Any, demuxer: str) -> Tags:
    """Returns the standard tags in their usual order, and then the custom ones."""
    is_theora = demuxer == "ogg" and not all(map(is_cover, container.streams.video))
    tags = None if is_theora else _own_tags(path, demuxer)
    if tags is None or demuxer in MORE_FIELDS:
        tags = tags_ffmpeg.read(container, demuxer) | (tags or {})
    return {name: tags[name] for name in (*FIELDS, *tags) if name in tags}


def write_tags(path: str, muxer: str, tags: Tags, pictures: list[Picture]) -> None:
    """Skips a file that mutagen cannot tag, such as a WAV of over 4 GiB. Verify then reports the missing tags."""
    kind, module = KINDS[READER_OF_MUXER.get(muxer, muxer)][0]
    with contextlib.suppress(MutagenError, struct.error):
        file = (OggOpus if muxer == "opus" else kind)(path)
        if file.tags is None:
            file.add_tags()
        module.write(file if module is tags_vorbis else file.tags, tags, pictures)
        # Windows and many car players read no later ID3 than 2.3.
        file.save(**({"v2_version": 3} if module is tags_id3 else {}))
        if module is tags_id3 and file.tags.getall("CHAP"):
            sort_id3_chapters(path)
