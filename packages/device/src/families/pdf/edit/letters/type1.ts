import { type Bytes, fromArray, fromHex, present, toArray } from "./bytes.ts";
import { standardName, type Usage, wantedGlyphs } from "./glyph-names.ts";

const [FONT_KEY, GLYPH_KEY] = [55665, 4330];
const ENDING = `\n${`${"0".repeat(64)}\n`.repeat(8)}cleartomark\n`;
const ENCODED = /dup\s+(\d+)\s*\/(\S+)\s+put\s*/g;
const NUMBER = /\xff....|[\xf7-\xfe].|./gs;
/** The operator that builds a letter from two others. */
const ACCENTED = "\x0c\x06";

function ciphered(bytes: Bytes, firstKey: number, way: "encrypt" | "decrypt"): Bytes {
  let key = firstKey;
  return fromArray(
    toArray(bytes).map((byte) => {
      const other = byte ^ (key >> 8);
      key = (((way === "encrypt" ? other : byte) + key) * 52845 + 22719) % 65536;
      return other;
    }),
  );
}

/** Writes a Type 1 font with some of its glyphs. */
export class Type1 {
  readonly #clear: Bytes;
  readonly #start: Bytes;
  readonly #end: Bytes;
  readonly #glyphs = new Map<string, { written: Bytes; program: Bytes }>();

  constructor(data: Bytes) {
    const [, clear = "", cipher = ""] = present(/^(.*?currentfile eexec)[ \t\r\n]+(.*)$/s.exec(data));
    const digits = /^(?:[\da-f]{2}\s*){8,}/i.exec(cipher)?.[0];
    const plain = ciphered(digits ? fromHex(digits) : cipher, FONT_KEY, "decrypt");
    const lists = [...plain.matchAll(/\/CharStrings\s+\d+\s+dict\s+dup\s+begin\s*/g)];
    const list = present(lists.length === 1 ? lists[0] : undefined);
    let at = list.index + list[0].length;
    [this.#clear, this.#start] = [clear, plain.slice(0, at)];
    const [start, end] = [/\/(\S+)\s+(\d+)\s+\S+ /y, /\s*(?:noaccess\s+def|[^\s/]+)\s*/y];
    for (; plain[at] === "/"; at = end.lastIndex) {
      start.lastIndex = at;
      const [, name = "", length] = present(start.exec(plain));
      end.lastIndex = start.lastIndex + Number(length);
      const program = plain.slice(start.lastIndex, present(end.exec(plain)).index);
      this.#glyphs.set(name, { written: plain.slice(at, end.lastIndex), program });
    }
    this.#end = `${present(/^end.*?closefile/s.exec(plain.slice(at)))[0]}\n`;
  }

  #partsOf(name: string): string[] {
    const padding = Number(/\/lenIV\s+(-?\d+)/.exec(this.#start)?.[1] ?? 4);
    const { program } = present(this.#glyphs.get(name));
    const plain = padding < 0 ? program : ciphered(program, GLYPH_KEY, "decrypt").slice(padding);
    const end = plain.slice(0, 40).indexOf(ACCENTED);
    const codes = end < 0 ? [] : (plain.slice(0, end).match(NUMBER) ?? []).slice(-2);
    return codes.map((code) =>
      standardName(code.length === 1 ? code.charCodeAt(0) - 139 : code.charCodeAt(code.length - 1) + 108),
    );
  }

  /** Returns the font's three parts, and the names of its glyphs. */
  written(usage: Usage): { parts: Bytes[]; names: string[] } {
    const encoding = new Map([...this.#clear.matchAll(ENCODED)].map(([, code, name]) => [Number(code), name]));
    const kept = wantedGlyphs([...this.#glyphs.keys()], (code) => encoding.get(code), usage);
    for (const name of kept) for (const part of this.#partsOf(name)) if (this.#glyphs.has(part)) kept.add(part);
    const clear = this.#clear.replace(ENCODED, (line, _, name: string) => (kept.has(name) ? line : ""));
    const names = [...kept].sort();
    const glyphs = names.map((name) => this.#glyphs.get(name)?.written).join("");
    return { parts: [`${clear}\n`, ciphered(this.#start + glyphs + this.#end, FONT_KEY, "encrypt"), ENDING], names };
  }
}
