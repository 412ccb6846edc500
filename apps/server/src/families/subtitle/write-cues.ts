import type { Cue, Emphasis, Span } from "./cue.ts";

const FILM_RATE = 23.976;
const TTML_STYLES: Record<Emphasis, string> = {
  i: 'tts:fontStyle="italic"',
  b: 'tts:fontWeight="bold"',
  u: 'tts:textDecoration="underline"',
};

const pad = (value: number, digits = 2): string => String(Math.floor(value)).padStart(digits, "0");
const milliseconds = (seconds: number): number => Math.round(seconds * 1000);
const escapeMarkup = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function clock(seconds: number, point = ".", hourDigits = 2): string {
  const ms = milliseconds(seconds);
  return `${pad(ms / 3_600_000, hourDigits)}:${pad((ms / 60_000) % 60)}:${pad((ms / 1000) % 60)}${point}${pad(ms % 1000, 3)}`;
}

const spansOf = ({ text, spans }: Cue): Span[] => spans ?? [{ text, emphasis: [] }];

function tagged(cue: Cue, quote: (text: string) => string): string {
  return spansOf(cue)
    .map(({ text, emphasis }) => emphasis.reduce((inner, tag) => `<${tag}>${inner}</${tag}>`, quote(text)))
    .join("");
}

/** For formats in which a line lasts until the next entry: whether this cue needs an empty entry to end it. */
const endsInPause = (cue: Cue, next: Cue | undefined): boolean => !next || next.start > cue.end;

function srt(cues: Cue[]): string {
  const timing = ({ start, end }: Cue): string => `${clock(start, ",")} --> ${clock(end, ",")}`;
  return cues.map((cue, index) => `${index + 1}\n${timing(cue)}\n${tagged(cue, String)}\n\n`).join("");
}

function vtt(cues: Cue[]): string {
  const blocks = cues.map((cue) => `${clock(cue.start)} --> ${clock(cue.end)}\n${tagged(cue, escapeMarkup)}\n\n`);
  return `WEBVTT\n\n${blocks.join("")}`;
}

function sbv(cues: Cue[]): string {
  return cues.map(({ start, end, text }) => `${clock(start, ".", 1)},${clock(end, ".", 1)}\n${text}\n\n`).join("");
}

function ttml(cues: Cue[]): string {
  const span = ({ text, emphasis }: Span): string => {
    const words = escapeMarkup(text).replaceAll("\n", "<br/>");
    return emphasis.length ? `<span ${emphasis.map((tag) => TTML_STYLES[tag]).join(" ")}>${words}</span>` : words;
  };
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<tt xmlns="http://www.w3.org/ns/ttml" xmlns:tts="http://www.w3.org/ns/ttml#styling" xml:lang="">',
    "<body><div>",
    ...cues.map(
      (cue) => `<p begin="${clock(cue.start)}" end="${clock(cue.end)}">${spansOf(cue).map(span).join("")}</p>`,
    ),
    "</div></body>",
    "</tt>\n",
  ].join("\n");
}

function smi(cues: Cue[]): string {
  const sync = (time: number, words: string): string => `<SYNC Start=${milliseconds(time)}><P Class=CC>${words}\n`;
  const entries = cues.map(
    (cue, index) =>
      sync(cue.start, tagged(cue, escapeMarkup).replaceAll("\n", "<br>")) +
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
    `${stamp(cue.start)}${cue.text.replaceAll("\n", " ")}\n${endsInPause(cue, cues[index + 1]) ? `${stamp(cue.end)}\n` : ""}`;
  return cues.map(entry).join("");
}

function sub(cues: Cue[], frameRate: number): string {
  const frame = (seconds: number): string => `{${Math.round(seconds * frameRate)}}`;
  const lines = cues.map(({ start, end, text }) => `${frame(start)}${frame(end)}${text.replaceAll("\n", "|")}\n`);
  return `{1}{1}${frameRate}\n${lines.join("")}`;
}

function txt(cues: Cue[]): string {
  return cues.map(({ text }) => `${text.replaceAll("\n", " ")}\n`).join("");
}

const WRITERS = { srt, vtt, ttml, sbv, sub, smi, lrc, txt };

type CueFormat = keyof typeof WRITERS;
export const CUE_FORMATS = Object.keys(WRITERS) as CueFormat[];

/** The text of a subtitle file. `txt` is the words alone, a line for each cue. */
export function writeCues(cues: Cue[], format: CueFormat, frameRate: number = FILM_RATE): string {
  return WRITERS[format](cues, frameRate);
}
