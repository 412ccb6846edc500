import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as zlib from "../../../libraries/pako.ts";
import { openPdf, parsePdf, reading } from "../open.ts";
import { concatenate, decode } from "./filters.ts";
import { Dictionary, entriesAt, entry, indirect, PdfString, Stream, textAt, type Value } from "./objects.ts";
import { Parser } from "./parser.ts";
import { writePdf } from "./writer.ts";

const latin1 = (text: string) => Buffer.from(text, "latin1");
const streamOf = (data: Uint8Array, Filter?: Value) => Object.assign(new Stream({ Filter }), { data });
const open = (text: string) => reading(async () => openPdf(await parsePdf(latin1(text))));

function plain(value: Value): unknown {
  if (Array.isArray(value)) return value.map(plain);
  if (value instanceof Stream) return [...value.data];
  return value instanceof Dictionary ? entriesAt(value).map(([key, item]) => [key, plain(item)]) : value;
}

/** Appends these objects and their table, as a program does when it saves a change. Null deletes an object. */
function revised(file: string, objects: Record<number, string | null>) {
  const before = /(\d+)\n%%EOF\n$/.exec(file)?.[1];
  let table = "xref\n";
  for (const [number, body] of Object.entries(objects)) {
    table += `${number} 1\n${`${file.length}`.padStart(10, "0")} 00000 ${body ? "n" : "f"} \n`;
    if (body) file += `${number} 0 obj\n${body}\nendobj\n`;
  }
  return `${file}${table}trailer\n<</Root 1 0 R${before ? `/Prev ${before}` : ""}>>\nstartxref\n${file.length}\n%%EOF\n`;
}

const FIRST = revised("%PDF-1.4\n", {
  1: "<</Type/Catalog/Pages 2 0 R/Lang 5 0 R/Note 6 0 R>>",
  2: "<</Type/Pages/Kids[3 0 R]/Count 1/Rotate 90>>",
  3: "<</Type/Page/Contents 4 0 R>>",
  4: "<</Length 3>>stream\nq Q\nendstream",
  5: "(old)",
  6: "(deleted)",
});
const SECOND = revised(FIRST, { 5: "(new)", 6: null });

test("what is written is read back the same, with either kind of table", async () => {
  const bytes = fc.uint8Array({ maxLength: 8 }).map((each) => String.fromCharCode(...each));
  const { value } = fc.letrec<{ value: Value }>((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.boolean(),
      fc.tuple(fc.integer(), fc.nat(12)).map(([digits, places]) => Number(`${digits}e-${places}`)),
      bytes,
      bytes.map((each) => new PdfString(each)),
      fc.uint8Array().map((data) => streamOf(data)),
      fc.array(tie("value"), { maxLength: 4 }),
      fc
        .tuple(bytes, tie("value"), fc.boolean())
        .map(([key, item, isIndirect]) => (isIndirect ? indirect() : new Dictionary()).set(key, item)),
    ),
  }));
  const property = fc.asyncProperty(
    value,
    fc.string({ unit: "grapheme" }),
    fc.constantFrom("1.4", "1.7"),
    async (Value, text, version) => {
      const root = indirect({ Value, Text: PdfString.of(text) });
      const { trailer, isRebuilt } = await parsePdf(concatenate(writePdf({ version, root, zlib })));
      expect([plain(entry(trailer, "Root", "Value")), textAt(trailer, "Root", "Text"), isRebuilt]).toEqual([
        plain(Value),
        text,
        false,
      ]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test("escapes, comments and short forms are read as the standard says", () => {
  const value = new Parser(
    latin1("[(a(b)\\)\\101\\\r\nc\\n) <4 a4> /A#20b %note\n-.5 +3. null <</K>>]"),
  ).value() as Value;
  expect(plain(value)).toEqual([new PdfString("a(b))Ac\n"), new PdfString("J@"), "A b", -0.5, 3, undefined, []]);
  expect(new PdfString("\x84\xa0\xe9").text).toBe("—€é");
});

test("the newest revision counts, and pages inherit", async () => {
  const { root, pages, file } = await open(`Sent by a web server\n${SECOND}\0\0`);
  expect([textAt(root, "Lang"), root.has("Note"), pages[0].get("Rotate"), file.isRebuilt]).toEqual([
    "new",
    false,
    90,
    false,
  ]);
});

test("wrong offsets and lengths are mended", async () => {
  const { root, pages, file } = await open(SECOND.replace("q Q", "q q Q Q"));
  expect([textAt(root, "Lang"), file.isRebuilt]).toEqual(["new", true]);
  expect(`${(pages[0].get("Contents") as Stream).data}`.trim()).toBe("q q Q Q");
});

test.for([
  ["is cut off in its last revision", SECOND.slice(0, FIRST.length + 20)],
  ["has lost a page", revised(FIRST, { 3: null })],
  ["has fewer pages than it says", FIRST.replace("Count 1", "Count 2")],
  ["has lost a page's content", FIRST.replace(/4 0 obj.*?endobj/s, (object) => "\0".repeat(object.length))],
  ["has a circle of pages", revised(FIRST, { 2: "<</Type/Pages/Kids[2 0 R]/Count 1>>" })],
])("a file that %s is damaged", async ([, text]) => {
  await expect(open(text)).rejects.toMatchObject({ code: "damaged_file" });
});

test("faulty syntax is left to a server", async () => {
  for (const body of ["<</Type/Page/Rotate ninety>>", "[".repeat(100_000)]) {
    await expect(open(revised(FIRST, { 3: body }))).rejects.toMatchObject({ params: { reason: "device" } });
  }
});

test("streams are decoded as viewers do, but not when they are garbled", () => {
  const text = (data: Uint8Array, filter = "FlateDecode") => `${Buffer.from(decode(streamOf(data, filter), zlib))}`;
  const packed = deflateSync("BT (words) Tj ET");
  for (const data of [Buffer.concat([packed, latin1("\r\n")]), packed.subarray(0, -4)])
    expect(text(data)).toBe("BT (words) Tj ET");
  expect(text(latin1("z87cU\nRDZ~>"), "ASCII85Decode")).toBe("\0\0\0\0Hello");
  expect(() => text(Buffer.from(packed).fill(0xff, 2, 6))).toThrow(/is damaged/);
  expect(() => text(Buffer.from(packed).fill(0, packed.length - 4))).toThrow(/may be damaged/);
  expect(() => text(packed.subarray(0, 8))).toThrow(/may be damaged/);
});
