/**
 * @typedef {object} Sample
 * @property {string} name
 * @property {string} [content] The input itself or, with `make`, the file `source` that it is made from.
 * @property {string[]} [make]
 * @property {string} to
 * @property {string[]} read Prints what the result holds.
 * @property {RegExp} expected
 */

const TEXT = "Grüße from the harbour, 4711 crates.";
const TEXT_PATTERN = /Grüße\s+from\s+the\s+harbour,\s+4711\s+crates\./;
const PDF_TEXT = ["pdftotext", "result.pdf", "-"];
const POSTSCRIPT =
  "%!PS\n/Helvetica 24 selectfont 72 700 moveto (Four thousand crates left the harbour.) show showpage";
const FFMPEG = ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=2"];
const FFPROBE = ["ffprobe", "-v", "error", "-of", "csv=p=0", "-show_entries", "stream=codec_name:format=duration"];
const ORANGE = ["convert", "-size", "64x48", "xc:#ff8000"];
const SIZE_AND_COLOUR = ["-depth", "8", "-format", "%m %wx%h %[hex:p{9,9}]", "info:"];

/**
 * @param {string} name
 * @param {string} to
 * @param {string[]} read
 * @returns {Sample}
 */
function document(name, to, read) {
  const make = ["pandoc", "--standalone", "--from=markdown", "--metadata=title:Cargo", "source", "-o", name];
  return { name, content: TEXT, make, to, read, expected: TEXT_PATTERN };
}

/**
 * At least one file of each family, chosen so that each of the large engines runs.
 * @type {Sample[]}
 */
export const SAMPLES = [
  document("letter.docx", "pdf", PDF_TEXT),
  document("page.html", "pdf", PDF_TEXT),
  document("book.epub", "fb2", ["pandoc", "result.fb2", "--to=plain"]),
  {
    name: "notes.md",
    content: TEXT,
    to: "docx",
    read: ["pandoc", "result.docx", "--to=plain"],
    expected: TEXT_PATTERN,
  },
  {
    name: "cities.csv",
    content: "city,people\nTromsø,717\n",
    to: "ods",
    read: ["bsdtar", "-xOf", "result.ods", "content.xml"],
    expected: /Tromsø.*office:value="717"/s,
  },
  {
    name: "scan.pdf",
    content: POSTSCRIPT,
    make: ["gs", "-q", "-sDEVICE=pdfimage8", "-r200", "-o", "scan.pdf", "source"],
    to: "md",
    read: ["cat", "result.md"],
    expected: /Four thousand crates left the harbour\./,
  },
  {
    name: "report.pdf",
    content: POSTSCRIPT,
    make: ["ps2pdf", "source", "report.pdf"],
    to: "docx",
    read: ["pandoc", "result.docx", "--to=plain"],
    expected: /Four thousand crates left the harbour\./,
  },
  {
    name: "logo.png",
    make: [...ORANGE, "logo.png"],
    to: "tiff",
    read: ["convert", "result.tiff", ...SIZE_AND_COLOUR],
    expected: /^TIFF 64x48 FF8000/,
  },
  {
    name: "render.exr",
    make: [...ORANGE, "-colorspace", "RGB", "render.exr"],
    to: "png",
    read: ["convert", "result.png", ...SIZE_AND_COLOUR],
    expected: /^PNG 64x48 FF(7F|80)00/,
  },
  {
    name: "tone.wav",
    make: [...FFMPEG, "tone.wav"],
    to: "mp3",
    read: [...FFPROBE, "result.mp3"],
    expected: /^mp3\s+2\.0/,
  },
  {
    name: "clip.avi",
    make: [...FFMPEG, "-f", "lavfi", "-i", "testsrc=d=2:s=160x120", "clip.avi"],
    to: "webm",
    read: [...FFPROBE, "result.webm"],
    expected: /^vp9\s+opus\s+2\.0/,
  },
  {
    name: "film.srt",
    content: `1\n00:00:01,000 --> 00:00:02,500\n${TEXT}\n`,
    to: "vtt",
    read: ["cat", "result.vtt"],
    expected: /^WEBVTT.*00:01\.000 --> (00:)?00:02\.500\nGrüße from/s,
  },
  {
    name: "sans.ttf",
    make: ["cp", "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "sans.ttf"],
    to: "woff",
    read: ["fc-scan", "--format=%{family} %{charset}", "result.woff"],
    expected: /^DejaVu Sans 20-7e /,
  },
  {
    name: "files.zip",
    content: TEXT,
    make: ["bsdtar", "-acf", "files.zip", "source"],
    to: "7z",
    read: ["bsdtar", "-xOf", "result.7z", "source"],
    expected: TEXT_PATTERN,
  },
];
