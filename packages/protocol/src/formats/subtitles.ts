import { type Format, formatsOf } from "./format.ts";

/** These signatures are matched after all but ASCII is removed from a file's start, so they work in every encoding. */
export const SUBTITLE_FORMATS: Format[] = formatsOf("subtitle", {
  srt: [
    "SubRip",
    "application/x-subrip",
    {
      signatures: [/^(?:\d+\s+)?\d+:\d+:\d+[,.]\d+ *--> *\d/],
      subtitle: { emphasis: true, colours: "any", cueLine: /^\d+:\d+[\d:,.]+ *-+>/m },
    },
  ],
  vtt: [
    "WebVTT",
    "text/vtt",
    {
      signatures: ["WEBVTT"],
      subtitle: { emphasis: true, colours: "basic", layout: "regions", cueLine: /^\d+:\d+[\d:,.]+ *-->/m },
    },
  ],
  ass: [
    "Advanced SubStation Alpha",
    "text/x-ssa",
    { signatures: [/^\[Script Info\]/i], subtitle: { emphasis: true, colours: "any", layout: "tags" } },
  ],
  // It also has the signature of ASS.
  ssa: [
    "SubStation Alpha",
    "text/x-ssa",
    {
      signatures: [/^\[Script Info\].*?ScriptType: *v4\.00(?!\+)/is],
      signaturePriority: 1,
      subtitle: { emphasis: true, colours: "any", layout: "tags" },
    },
  ],
  ttml: [
    "Timed Text (TTML, DFXP)",
    "application/ttml+xml",
    {
      extensions: ["ttml", "dfxp", "itt"],
      signatures: [/^(?:<\?[^>]*>\s*|<!--[^>]*>\s*)*<(?:\w+:)?tt\s/],
      subtitle: { emphasis: true, colours: "any", layout: "regions" },
    },
  ],
  sbv: ["YouTube captions", "text/x-sbv", { signatures: [/^\d+:\d\d:\d\d\.\d{3},\d+:\d\d:\d\d\.\d{3}\s*[\r\n]/] }],
  sub: ["MicroDVD", "text/x-microdvd", { signatures: [/^\{\d+\}\{\d*\}/], subtitle: { countsFrames: true } }],
  smi: [
    "SAMI",
    "application/x-sami",
    {
      extensions: ["smi", "sami"],
      signatures: [/^(?:<!--[^>]*>\s*)*<SAMI>/i],
      subtitle: { emphasis: true, colours: "any", oneCueAtATime: true },
    },
  ],
  lrc: [
    "Timed lyrics",
    "text/x-lrc",
    {
      signatures: [/^(?:\[[a-z#]+:[^\r\n]*\s+)*\[\d+:\d\d[.:]\d{1,3}\]/i],
      subtitle: { oneCueAtATime: true, cueLine: /^\[\d+:\d\d[\d.:]*\]/m },
    },
  ],
  subviewer: [
    "SubViewer",
    "text/x-subviewer",
    { extensions: ["sub"], signatures: [/^\[INFORMATION\]|^\d\d:\d\d:\d\d\.\d\d,\d\d:\d\d:\d\d\.\d\d\s*[\r\n]/] },
  ],
  mpl2: ["MPL2", "text/x-mpl2", { extensions: ["mpl"], signatures: [/^\[\d+\]\[\d*\].*[\r\n]+(?:\[\d+\]\[\d*\]|$)/] }],
  scc: ["Scenarist captions", "text/x-scc", { signatures: ["Scenarist_SCC"] }],
});
