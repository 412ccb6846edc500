import { OPENDOCUMENT, WORD_PACKAGES } from "../../document/formats.ts";

function byFormat(readers: Record<string, string[]>): Record<string, string> {
  return Object.fromEntries(Object.entries(readers).flatMap(([reader, ids]) => ids.map((id) => [id, reader])));
}

/** Each format's reader in `python/`: a module with `read`, or a module and its function. */
export const SOURCE_READERS = byFormat({
  read_word: WORD_PACKAGES,
  read_doc: ["doc", "dot"],
  read_rtf: ["rtf"],
  read_opendocument: OPENDOCUMENT.filter((id) => id !== "sxw"),
  read_workbook: ["xlsx", "xlsm", "xltx", "xltm"],
  read_xls: ["xls", "xlt"],
  read_slides: ["pptx", "pptm", "ppsx", "ppsm", "potx", "potm"],
  read_ppt: ["ppt", "pps", "pot"],
  read_pdf: ["pdf"],
  "read_plain.read_text": ["txt", "csv", "tsv"],
  "read_plain.read_web_page": ["html"],
  "read_plain.read_markdown": ["md"],
  "read_books.read_epub": ["epub"],
  "read_books.read_kindle": ["mobi", "azw", "azw3"],
  "read_books.read_zipped_html": ["htmlz"],
  "read_books.read_fictionbook": ["fb2"],
  "read_mails.read_eml": ["eml"],
  "read_mails.read_msg": ["msg"],
  "read_subtitles.read_timed_blocks": ["srt", "vtt", "sbv"],
  "read_subtitles.read_substation": ["ass", "ssa"],
  "read_subtitles.read_timed_text": ["ttml"],
});

/** In a result it is enough to find the words, so these readers need not separate markup from text. */
export const RESULT_READERS = {
  ...SOURCE_READERS,
  ...byFormat({
    "read_plain.read_other_markup": "tex rst org textile mediawiki dokuwiki jira docbook ipynb smi".split(" "),
    "read_plain.read_text": ["sub", "lrc"],
  }),
};
