import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { useServer } from "../../../../../test/harness.ts";
import { ffmpeg, halves, probe, saved, TONE } from "../../../../../test/media.ts";

const server = useServer();

const ID = "f151cb94-c909-46a8-ad99-fb77391abfb8";
const TAGS = {
  title: "Été = 東京; #1",
  artist: "AC/DC;Zoë",
  album_artist: "Various",
  composer: "Ives",
  genre: "Folk;Sea shanty",
  date: "2011-09-27",
  track: "3",
  tracktotal: "12",
  disc: "1",
  disctotal: "2",
  comment: "live",
  lyrics: "heave\naway",
  bpm: "120.5",
  isrc: "NLB931100460",
  compilation: "1",
  artistsort: "DC, AC",
  replaygain_track_gain: "-6.50 dB",
  musicbrainz_trackid: ID,
  musicbrainz_albumid: ID,
  harbour: "Bergen",
};
const metadata = (tags: Record<string, string>) =>
  Object.entries(tags).flatMap(([name, value]) => ["-metadata", `${name}=${value}`]);

/** FFmpeg cannot write a name twice, so the second values go under names of the same length, which are then changed. */
async function taggedSong() {
  const cover = await ffmpeg("cover.png", "-f lavfi -i testsrc=s=80x60 -frames:v 1");
  const tags = metadata({ ...TAGS, artist: "AC/DC", artis2: "Zoë", genre: "Folk", genr2: "Sea shanty" });
  const path = await ffmpeg(
    "song.flac",
    TONE,
    ["-i", cover],
    "-map 0 -map 1 -c:v copy -disposition:v attached_pic",
    tags,
  );
  const bytes = (await readFile(path, "latin1")).replace("artis2=", "artist=").replace("genr2=", "genre=");
  return saved("song.flac", Buffer.from(bytes, "latin1"));
}
const song = taggedSong();
const allButLossless = (warnings: string[]) => warnings.filter((code) => code !== "lossless_lost");

test.each([
  ["mp3", { track: "3/12", disc: "1/2", tsrc: TAGS.isrc, "lyrics-eng": TAGS.lyrics, artist: "AC/DC; Zoë" }],
  ["aiff", { track: "3/12", tbpm: "120.5", "musicbrainz album id": ID }],
  ["wav", { title: TAGS.title, artist: "AC/DC; Zoë" }],
  ["m4a", { track: "3/12", disc: "1/2", lyrics: TAGS.lyrics, sort_artist: "DC, AC", genre: "Folk; Sea shanty" }],
  ["wma", { "wm/lyrics": TAGS.lyrics, "wm/isrc": TAGS.isrc, "musicbrainz/track id": ID }],
  ["opus", { artist: TAGS.artist, r128_track_gain: "-2944" }],
  ["wv", { track: "3/12", year: TAGS.date, "album artist": "Various" }],
  ["mka", { track: "3", total_parts: "12", artist: "AC/DC; Zoë" }],
])("every tag and the cover reach the fields of %s, and come back", async (target, fields) => {
  const there = await server.convert(await song, target);
  expect((await probe(there.path)).tags).toMatchObject(fields);
  const back = await server.convert(there.path, "flac");
  expect(await probe(back.path)).toMatchObject({ tags: TAGS, cover: { width: 80 } });
  expect(allButLossless([...there.warnings, ...back.warnings])).toEqual([]);
});

test("an MP3 has its lyrics and comment in their own frames, and in no other", async () => {
  const { content } = await server.convert(await song, "mp3");
  for (const frame of ["USLT", "COMM", "UFID", "TSRC"]) expect(content.includes(frame), frame).toBe(true);
  const copies = ["latin1", "utf16le"].map(
    (code) => content.toString("hex").split(Buffer.from("heave", code as BufferEncoding).toString("hex")).length - 1,
  );
  expect(copies).toEqual([0, 1]);
});

test("a film's tags arrive, and those that a container has no field for are named", async () => {
  const tags = {
    title: "Été",
    artist: "Zoë",
    album: "Ports",
    date: "2011",
    comment: "live",
    composer: "Ives",
    isrc: TAGS.isrc,
  };
  const film = await ffmpeg("film.mkv", halves("64x48", 0.3), TONE, "-t 0.3 -c:a aac", metadata(tags));
  for (const target of ["mp4", "mov", "3gp", "ogv"]) {
    const { path, warnings } = await server.convert(film, target);
    expect({ tags: (await probe(path)).tags, warnings }).toMatchObject({ tags, warnings: [] });
  }
  const { path, job } = await server.convert(film, "avi");
  expect((await probe(path)).tags).toMatchObject({ title: "Été", artist: "Zoë", date: "2011" });
  expect(job.warnings).toMatchObject([{ code: "audio_tags_lost", params: { tags: "COMPOSER, ISRC" } }]);
  expect((await probe((await server.convert(path, "flac")).path)).tags).toMatchObject({ album: "Ports" });
});

test("chapters are in the order of their times, and move with a cut", async () => {
  const chapter = (start: number, title: string) =>
    `[CHAPTER]\nTIMEBASE=1/10\nSTART=${start}\nEND=${start + 3}\ntitle=${title}\n`;
  const list = await saved(
    "c.txt",
    `;FFMETADATA1\n${chapter(6, "Three")}${chapter(0, "One")}${chapter(3, "Le deuxième")}`,
  );
  const book = await ffmpeg("book.mp3", TONE, ["-i", list], "-metadata artist=Ann");
  for (const target of ["opus", "wav", "aiff", "mp3", "m4b"]) {
    const { path, warnings } = await server.convert(book, target, { trim_start: 0.4 });
    expect({ ...(await probe(path)), warnings }, target).toMatchObject({
      chapters: ["Le deuxième", "Three"],
      chapterStarts: [0, expect.closeTo(0.2, 1)],
      tags: { artist: "Ann" },
      warnings: [],
    });
  }
});
