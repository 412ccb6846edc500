import { contentsOf } from "../../pages.ts";
import { decode, doubtfulData, type Zlib } from "../../syntax/filters.ts";
import {
  type Dictionary,
  dictionariesAt,
  dictionaryAt,
  entry,
  isDictionary,
  itemsAt,
  PdfString,
  Stream,
  textAt,
  type Value,
} from "../../syntax/objects.ts";
import { namesIn, Parser } from "../../syntax/parser.ts";
import { descendants } from "../../syntax/trees.ts";
import { appearancesOf, valuesAt } from "../used-resources.ts";
import { type Bytes, fromArray, numberIn, range, toArray } from "./bytes.ts";

/** Brackets in a string may nest. */
const LITERAL = range(4).reduce((inner) => String.raw`\([^()\\]*(?:(?:\\.|${inner})[^()\\]*)*\)`, "(?!)");
const STRING = String.raw`<[\dA-Fa-f\s]*>|${LITERAL}`;
const STRINGS = new RegExp(STRING, "gs");
const TOKENS = new RegExp(
  [
    String.raw`(?<operand>${STRING}|\[[^\][()<%]*(?:(?:${STRING})[^\][()<%]*)*\])(?<text>\s*(?:Tj|TJ|'|"))?`,
    String.raw`(?<name>/[^\0\t\n\f\r /[\]()<>{}%]*)(?:\s+(?:[-+.\d]+\s*(?=Tf))?(?<operator>Tf|Do|gs))?`,
    String.raw`[qQ]|%[^\r\n]*|BI[\s/].*?ID\s.*?(?:\sEI(?=\s|$)|$)|(?<stray>T[jJf]|['"(])`,
  ].join("|"),
  "gs",
);

export interface FontUse {
  font: Dictionary;
  codeLength: number;
  codes: Set<number>;
  /** A field writes new entries with it. */
  isOpenEnded?: boolean;
  /** Some content leaves it to its surroundings to name this font, so the same codes may be shown in another. */
  isInherited?: boolean;
}

/** A text or a form that is drawn, with the current font. */
type Drawn = { font?: FontUse } & ({ operand: Bytes; at: number } | { form: Stream });

const isForm = (value: Value): value is Stream => value instanceof Stream && value.get("Subtype") === "Form";

function codesIn(string: Bytes, length: number): number[] {
  const text = new Parser(toArray(string)).value();
  const bytes = text instanceof PdfString ? text.bytes : "";
  return range(Math.floor(bytes.length / length)).map((at) => numberIn(bytes, at * length, length));
}

/** Those that a viewer may take to write into a field or a note. */
function fontsOfEntries(writer: Value, defaults: Value): Value[] {
  const scopes = [defaults, entry(writer, "DR"), entry(writer, "AP", "N", "Resources")];
  return [...namesIn(toArray(textAt(writer, "DA")))].flatMap((name) =>
    scopes.map((scope) => entry(scope, "Font", name)),
  );
}

/** Finds the codes that a PDF shows in each font. Hidden layers and each state of a note or field count too. */
export class ShownText {
  readonly fonts = new Map<Value, FontUse>();
  readonly #strings = new Map<FontUse, Set<Bytes>>();
  readonly #seen = new Map<Value, { inherited?: FontUse; borrowed: Value }[]>();
  readonly #contents = new Map<Dictionary, { scopes: Value[]; fonts: Set<FontUse> }>();

  constructor(
    root: Dictionary,
    readonly zlib: Zlib,
  ) {
    const defaults = entry(root, "AcroForm", "DR");
    this.#register(defaults);
    const pages = dictionariesAt(root, "Pages", "Kids");
    for (const page of pages) {
      this.#read(page, []);
      for (const look of dictionariesAt(page, "Annots").flatMap(appearancesOf)) {
        this.#read(look, [defaults, page.get("Resources")]);
      }
    }
    const fields = descendants(dictionariesAt(root, "AcroForm", "Fields"));
    const writers = [root.get("AcroForm"), ...fields, ...pages.flatMap((page) => itemsAt(page, "Annots"))];
    for (const font of writers.flatMap((writer) => fontsOfEntries(writer, defaults))) {
      const use = this.fonts.get(font);
      if (use) use.isOpenEnded = true;
    }
    for (const [use, strings] of this.#strings) {
      for (const string of strings) for (const code of codesIn(string, use.codeLength)) use.codes.add(code);
    }
  }

  /** A standard font is only named, and tells nothing of its use. */
  #useOf(font: Value): FontUse | undefined {
    const tellsOfUse = isDictionary(font) && ["Widths", "ToUnicode", "DescendantFonts"].some((key) => font.has(key));
    if (tellsOfUse && !this.fonts.has(font)) {
      this.fonts.set(font, { font, codeLength: font.get("Subtype") === "Type0" ? 2 : 1, codes: new Set() });
    }
    return this.fonts.get(font);
  }

  /** Returns whether these resources have a font that matters, or can lead to one. */
  #register(resources: Value): boolean {
    const fonts = valuesAt(resources, "Font").filter((font) => this.#useOf(font));
    return (
      fonts.length > 0 || valuesAt(resources, "XObject").some(isForm) || valuesAt(resources, "ExtGState").length > 0
    );
  }

  #contentOf(holder: Dictionary): Bytes {
    const streams = holder instanceof Stream ? [holder] : contentsOf(holder);
    return streams.map((stream) => fromArray(decode(stream, this.zlib))).join("\n");
  }

  *#walk(content: Bytes, scopes: Value[], inherited?: FontUse): Generator<Drawn> {
    const saved: (FontUse | undefined)[] = [];
    let font = inherited;
    for (const { 0: token, index, groups: { operand = "", text, name = "", operator, stray } = {} } of content.matchAll(
      TOKENS,
    )) {
      const find = (kind: string): Value => {
        const key = new Parser(toArray(name)).name();
        return scopes.map((scope) => entry(scope, kind, key)).find(Boolean);
      };
      if (stray && this.fonts.size > 0) throw doubtfulData();
      if (text) yield { font, operand, at: index };
      else if (operator === "Tf") font = this.#useOf(find("Font"));
      else if (token === "q") saved.push(font);
      else if (token === "Q" && saved.length > 0) font = saved.pop();
      else if (operator === "gs" && entry(find("ExtGState"), "Font"))
        font = this.#useOf(itemsAt(find("ExtGState"), "Font")[0]);
      else if (operator === "Do") for (const form of [find("XObject")].filter(isForm)) yield { font, form };
    }
  }

  #read(holder: Dictionary, outer: Value[], inherited?: FontUse): void {
    const own = dictionaryAt(holder, "Resources");
    // Content without resources of its own can mean other fonts in each place where it is drawn.
    const [borrowed, visits = []] = [own ?? outer[0], this.#seen.get(holder)];
    if (visits.some((each) => each.inherited === inherited && each.borrowed === borrowed)) return;
    this.#seen.set(holder, [...visits, { inherited, borrowed }]);
    const scopes = own ? [own, ...outer] : outer;
    if ((this.#register(own) || outer.length > 0) && holder.get("Subtype") !== "Image") {
      const fonts = new Set<FontUse>();
      for (const { font, ...drawn } of this.#walk(this.#contentOf(holder), scopes, inherited)) {
        if ("form" in drawn) this.#read(drawn.form, scopes, font);
        else if (font) {
          const strings = this.#strings.get(font) ?? new Set();
          for (const string of drawn.operand.match(STRINGS) ?? []) strings.add(string);
          this.#strings.set(font, strings);
          font.isInherited ||= !own || font === inherited;
          fonts.add(font);
        }
      }
      this.#contents.set(holder, { scopes, fonts });
    }
    const masks = valuesAt(own, "ExtGState").map((state) => entry(state, "SMask", "G"));
    for (const paint of [...valuesAt(own, "Pattern"), ...masks]) if (paint instanceof Stream) this.#read(paint, scopes);
    // The glyphs of a Type 3 font may be drawn with other fonts.
    for (const font of valuesAt(own, "Font").filter((each) => !this.#seen.has(each))) {
      const resources = dictionaryAt(font, "Resources");
      this.#seen.set(font, []);
      for (const glyph of !resources || this.#register(resources) ? valuesAt(font, "CharProcs") : []) {
        if (glyph instanceof Stream) this.#read(glyph, [resources, ...scopes]);
      }
    }
  }

  /** The new content of each page or form that shows one of these fonts. */
  recoded(newCodes: Map<FontUse, Map<number, number>>): [Dictionary, Bytes][] {
    const known = new Map([...newCodes.keys()].map((font) => [font, new Map<Bytes, Bytes>()]));
    function changed(string: Bytes, font: FontUse): Bytes {
      const digitsOf = (code: number): string =>
        (newCodes.get(font)?.get(code) ?? 0).toString(16).padStart(2 * font.codeLength, "0");
      const written = known.get(font)?.get(string) ?? `<${codesIn(string, font.codeLength).map(digitsOf).join("")}>`;
      known.get(font)?.set(string, written);
      return written;
    }
    const affected = [...this.#contents].filter(([, { fonts }]) => [...fonts].some((font) => newCodes.has(font)));
    return affected.map(([holder, { scopes }]) => {
      const content = this.#contentOf(holder);
      let [written, end] = ["", 0];
      for (const { font, ...drawn } of this.#walk(content, scopes)) {
        if ("form" in drawn || !font || !newCodes.has(font)) continue;
        written += content.slice(end, drawn.at) + drawn.operand.replace(STRINGS, (string) => changed(string, font));
        end = drawn.at + drawn.operand.length;
      }
      return [holder, written + content.slice(end)];
    });
  }
}
