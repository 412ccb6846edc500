"""Vorbis comments, as in FLAC, Ogg and Opus."""

import base64
from typing import Any

from chapters import Chapter
from mutagen import flac
from mutagen.oggopus import OggOpus
from tag_values import Picture, Tags, collect, number_in

# Opus counts gain in 256ths of a decibel, towards a level five decibels under ReplayGain's.
OPUS_GAINS = {"R128_TRACK_GAIN": "REPLAYGAIN_TRACK_GAIN", "R128_ALBUM_GAIN": "REPLAYGAIN_ALBUM_GAIN"}
OPUS_STEPS, OPUS_OFFSET = 256, 5
# Players differ in which of these names they read, so both are written.
ALIASES = {"TRACKTOTAL": "TOTALTRACKS", "DISCTOTAL": "TOTALDISCS"}
KEPT = ("ENCODER", "WAVEFORMATEXTENSIBLE_CHANNEL_MASK")
LARGEST_FLAC_BLOCK = 2**24 - 1


def read(comments: Any) -> Tags:
    tags = collect(comments)
    # FFmpeg writes a comment under this name.
    if "DESCRIPTION" in tags and "COMMENT" not in tags:
        tags["COMMENT"] = tags.pop("DESCRIPTION")
    for key, name in OPUS_GAINS.items():
        if key in comments and (steps := number_in(comments[key][0])) is not None:
            tags[name] = [f"{steps / OPUS_STEPS + OPUS_OFFSET:.2f} dB"]
    return tags


def _block(picture: Picture) -> Any:
    block = flac.Picture()
    block.data, block.mime, block.type, block.desc, block.width, block.height = picture
    block.depth = 24
    return block


def write(file: Any, tags: Tags, pictures: list[Picture]) -> None:
    comments = file.tags
    comments[:] = [(key, value) for key, value in comments if key.upper() in KEPT]
    allowed = {name: values for name, values in tags.items() if name.isascii()}
    comments.update(allowed | {alias: tags[name] for name, alias in ALIASES.items() if name in tags})
    for key, name in OPUS_GAINS.items() if isinstance(file, OggOpus) else ():
        if name in tags and (gain := number_in(tags[name][0])) is not None and abs(gain) < 100:
            comments[key] = str(round((gain - OPUS_OFFSET) * OPUS_STEPS))
    for block in map(_block, pictures):
        if not isinstance(file, flac.FLAC):
            comments.append(("METADATA_BLOCK_PICTURE", base64.b64encode(block.write()).decode()))
        elif len(block.write()) <= LARGEST_FLAC_BLOCK:
            file.add_picture(block)


def chapter_comments(chapters: list[Chapter]) -> Tags:
    comments: Tags = {}
    for number, chapter in enumerate(chapters):
        minutes, ms = divmod(round(chapter.start * 1000), 60_000)
        comments[f"CHAPTER{number:03}"] = [f"{minutes // 60:02}:{minutes % 60:02}:{ms / 1000:06.3f}"]
        comments[f"CHAPTER{number:03}NAME"] = [chapter.title]
    return comments
