import { type Paint, paintClass, paintFont, ttmlRegion, vttSettings } from "./colours-and-places.ts";
import type { Cue, Emphasis, Span } from "./cue.ts";

const FILM_RATE = 23.976;
const TTML = "http://www.w3.org/ns/ttml";
const TTML_STYLES: Record<Emphasis, string> = {
  i: 'tts:fontStyle="italic"',
  b: 'tts:fontWeight="bold"',
  u: 'tts:textDecoration="underline"',
};

/** These formats have no escapes. Each pattern finds text that a player would mistake for markup. */
const MARKUP = {
  srt: /(?<=<)(?=\s*\/?\s*(?:[ibus]|br|font|span|ruby|rt|[cv]|\d+:[\d:.]+)\b[^<>\n]*>)|(?<=\{)(?=\\|[ycfsp]:|\/?[ibu]\})|(?<=^\s*\d+:[\d:.,]+\s*-)(?=-*\s*>)/gim,
  sbv: /(?<=\[)(?=br\])|^(?=\d+:\d+:[\d.]+,\d)/gim,
  lrc: /^(?=\[-?\d)|(?<=[[<])(?=\d+:\d)/g,
  sub: /(?<=\{)(?=[a-z]:)|^(?=\/)/gim,
};
const WORD_JOINER = "\u2060";

/** Breaks up what looks like markup, with a character that has no width. */
const guard =
  (format: keyof typeof MARKUP) =>
  (text: string): string =>
    text.replace(MARKUP[format], WORD_JOINER);

const pad = (value: number, digits = 2): string => String(Math.floor(value)).padStart(digits, "0");
const milliseconds = (seconds: number): number => Math.round(seconds * 1000);
const escapeMarkup = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function clock(seconds: number, point = ".", hourDigits = 2): string {
  const ms = milliseconds(seconds);
  return `${pad(ms / 3_600_000, hourDigits)}:${pad((ms / 60_000) % 60)}:${pad((ms / 1000) % 60)}${point}${pad(ms % 1000, 3)}`;
}

const spansOf = ({ text, spans }: Cue): Span[] => spans ?? [{ text, emphasis: [] }];

/** For formats with no field for a speaker: the name goes before the words, unless they begin with it. */
function withNames(cue: Cue): Span[] {
  return spansOf(cue).flatMap((span) => {
    const isNamed = !span.speaker || span.text.toLowerCase().startsWith(`${span.speaker.toLowerCase()}:`);
    return isNamed ? span : [{ text: `${span.speaker}: `, emphasis: [] }, span];
  });
}

const plain = (cue: Cue): string =>
  withNames(cue)
    .map(({ text }) => text)
    .join("");

/** Writes each speaker's part of a cue with `write`, and joins the parts. */
function writeTurns(cue: Cue, write: (spans: Span[], speaker?: string) => string): string {
  const turns: Span[][] = [];
  for (const span of spansOf(cue)) {
    if (span.speaker || turns.length === 0) turns.push([]);
    turns.at(-1)?.push(span);
  }
  return turns.map((spans) => write(spans, spans[0]?.speaker)).join("");
}

function tagged(spans: Span[], quote: (text: string) => string, paint: Paint = paintFont): string {
  const write = ({ text, emphasis, colour }: Span): string => {
    const words = emphasis.reduce((inner, tag) => `<${tag}>${inner}</${tag}>`, quote(text));
    return colour ? paint(words, colour) : words;
  };
  return spans.map(write).join("");
}

/** For formats in which a line lasts until the next entry: whether this cue needs an empty entry to end it. */
const endsInPause = (cue: Cue, next: Cue | undefined): boolean => !next || next.start > cue.end;

function srt(cues: Cue[]): string {
  const timing = ({ start, end }: Cue): string => `${clock(start, ",")} --> ${clock(end, ",")}`;
  return cues.map((cue, index) => `${index + 1}\n${timing(cue)}\n${tagged(withNames(cue), guard("srt"))}\n\n`).join("");
}

function vtt(cues: Cue[]): string {
  const turn = (spans: Span[], speaker?: string): string => {
    const words = tagged(spans, escapeMarkup, paintClass);
    return speaker ? `<v ${escapeMarkup(speaker)}>${words.replace(/\n?$/, "</v>$&")}` : words;
  };
  const blocks = cues.map(
    (cue) => `${clock(cue.start)} --> ${clock(cue.end)}${vttSettings(cue.place)}\n${writeTurns(cue, turn)}\n\n`,
  );
  return `WEBVTT\n\n${blocks.join("")}`;
}

function sbv(cues: Cue[]): string {
  const timing = ({ start, end }: Cue): string => `${clock(start, ".", 1)},${clock(end, ".", 1)}`;
  return cues.map((cue) => `${timing(cue)}\n${guard("sbv")(plain(cue))}\n\n`).join("");
}

function ttml(cues: Cue[]): string {
  const span = ({ text, emphasis, colour }: Span): string => {
    const words = escapeMarkup(text).replaceAll("\n", "<br/>");
    const styles = [...emphasis.map((tag) => TTML_STYLES[tag]), ...(colour ? [`tts:color="${colour}"`] : [])];
    return styles.length ? `<span ${styles.join(" ")}>${words}</span>` : words;
  };
  const speakers = [...new Set(cues.flatMap((cue) => spansOf(cue).flatMap(({ speaker }) => speaker ?? [])))];
  const ids = new Map(speakers.map((speaker, index) => [speaker, `speaker${index + 1}`]));
  const agents = [...ids].map(
    ([speaker, id]) =>
      `<ttm:agent xml:id="${id}" type="person"><ttm:name type="full">${escapeMarkup(speaker)}</ttm:name></ttm:agent>`,
  );
  const turn = (spans: Span[], speaker?: string): string => {
    const words = spans.map(span).join("");
    return speaker ? `<span ttm:agent="${ids.get(speaker)}">${words}</span>` : words;
  };
  // Once a document has regions, a line without one is not shown.
  const places = cues.some(({ place }) => place) ? [...new Set(cues.map(({ place }) => place))] : [];
  const head = [
    ...(agents.length > 0 ? ["<metadata>", ...agents, "</metadata>"] : []),
    ...(places.length > 0 ? ["<layout>", ...places.map((place) => ttmlRegion(place).element), "</layout>"] : []),
  ];
  const paragraph = (cue: Cue): string => {
    const region = places.length > 0 ? ` region="${ttmlRegion(cue.place).id}"` : "";
    return `<p begin="${clock(cue.start)}" end="${clock(cue.end)}"${region}>${writeTurns(cue, turn)}</p>`;
  };
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<tt xmlns="${TTML}" xmlns:tts="${TTML}#styling" xmlns:ttm="${TTML}#metadata" xml:lang="">`,
    ...(head.length > 0 ? ["<head>", ...head, "</head>"] : []),
    "<body><div>",
    ...cues.map(paragraph),
    "</div></body>",
    "</tt>\n",
  ].join("\n");
}

function smi(cues: Cue[]): string {
  const sync = (time: number, words: string): string => `<SYNC Start=${milliseconds(time)}><P Class=CC>${words}\n`;
  const entries = cues.map(
    (cue, index) =>
      sync(cue.start, tagged(withNames(cue), escapeMarkup).replaceAll("\n", "<br>")) +
      (endsInPause(cue, cues[index + 1]) ? sync(cue.end, "&nbsp;") : ""),
  );
  const head = '<HEAD><STYLE TYPE="text/css"><!-- .CC { Name: Captions; } --></STYLE></HEAD>';
  return `<SAMI>\n${head}\n<BODY>\n${entries.join("")}</BODY>\n</SAMI>\n`;
}

function lrc(cues: Cue[]): string {
  const stamp = (seconds: number): string => {
    const hundredths = Math.round(seconds * 100);
    return `[${pad(hundredths / 6000)}:${pad((hundredths / 100) % 60)}.${pad(hundredths % 100)}]`;
  };
  const entry = (cue: Cue, index: number): string =>
    `${stamp(cue.start)}${guard("lrc")(plain(cue).replaceAll("\n", " "))}\n${endsInPause(cue, cues[index + 1]) ? `${stamp(cue.end)}\n` : ""}`;
  return cues.map(entry).join("");
}

function sub(cues: Cue[], frameRate: number): string {
  const frame = (seconds: number): string => `{${Math.round(seconds * frameRate)}}`;
  // A bar breaks the line, so one in the text becomes a character that looks the same.
  const words = (cue: Cue): string => guard("sub")(plain(cue)).replaceAll("|", "∣").replaceAll("\n", "|");
  const lines = cues.map((cue) => `${frame(cue.start)}${frame(cue.end)}${words(cue)}\n`);
  return `{1}{1}${frameRate}\n${lines.join("")}`;
}

function txt(cues: Cue[]): string {
  return cues.map((cue) => `${plain(cue).replaceAll("\n", " ")}\n`).join("");
}

const WRITERS = { srt, vtt, ttml, sbv, sub, smi, lrc, txt };

type CueFormat = keyof typeof WRITERS;
export const CUE_FORMATS = Object.keys(WRITERS) as CueFormat[];

/** The text of a subtitle file. `txt` is the words alone, a line for each cue. */
export function writeCues(cues: Cue[], format: CueFormat, frameRate: number = FILM_RATE): string {
  return WRITERS[format](cues, frameRate);
}
