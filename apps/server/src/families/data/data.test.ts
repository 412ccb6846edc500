import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { workbook } from "../../../test/documents/make.ts";
import { zipText } from "../../../test/documents/read.ts";
import { refusal, useServer } from "../../../test/harness.ts";

const server = useServer();

async function converted(source: string, content: string | Buffer, target: string, options = {}) {
  const result = await server.convert({ name: `a.${source}`, content }, target, options);
  return { ...result, text: `${result.content}` };
}

test.each([
  ["saved", '[\n  { "port": "Bergen" }\n]', "json"],
  ["a.json", '{"port":"Bergen"}\r\n{"port":"Lisbon"}', "jsonl"],
  ["a.gpx", '<?xml version="1.0"?><gpx/>', "xml"],
  ["a.yml", "From: ann@example.com\nMessage-ID: 1\n", "yaml"],
  ["notes", "port: Bergen\nberths: 12\n", "txt"],
  ["a.md", "---\nport: Bergen\n---\n", "md"],
  ["a.xml", '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><body>Hi</body></html>', "html"],
  ["a.xml", '<?xml version="1.0"?><FictionBook><body/></FictionBook>', "fb2"],
  ["a.xml", '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "svg"],
  ["a.json", '{"cells": [], "nbformat": 4}', "ipynb"],
  ["a.jpg", '{"error": "Not found"}', null],
])("%s (%#) is recognised by its content", async (name, content, format) => {
  expect((await server.upload({ name, content })).format).toBe(format);
});

describe("data to rows", () => {
  test.each([
    [
      "json",
      '[{"id":12345678901234567890,"x":0.10000000000000000001,"ok":true,"no":null}]',
      "id,x,ok,no\n12345678901234567890,0.10000000000000000001,true,\n",
    ],
    ["json", '[{"a.b":1,"a":{"b":2},"t":[1,"x"],"a":3}]', 'a\\.b,a.b,t,a (2)\n1,2,"[1,""x""]",3\n'],
    ["json", '[{"l":[{"n":1},{"n":2}],"at":null},{"l":[],"at":{"x":1}}]', "l.0.n,l.1.n,at.x\n1,2,\n,,1\n"],
    ["json", '{"u1":{"n":"Ann"},"u2":{"n":"Bo"}}', "key,n\nu1,Ann\nu2,Bo\n"],
    ["xml", "<table><row><port>Bergen</port></row></table>", "port\nBergen\n"],
    ["jsonl", '[{"n":1},{"n":2}]', "n\n1\n2\n"],
    ["json", '{"title":"Atlas","pages":[{"n":1},{"n":2}]}', "n,title\n1,Atlas\n2,Atlas\n"],
    ["json", '[["a","b"],[1]]', "a,b\n1,\n"],
    ["json", '{"a":[1,2],"b":[3,4]}', "a,b\n1,3\n2,4\n"],
    ["json", '{"port":"Bergen","at":{"lat":1}}', "port,at.lat\nBergen,1\n"],
    ["json", '{"account":"Ann","lines":[{"n":1},{"n":2}]}', "n,account\n1,Ann\n2,Ann\n"],
    ["json", Buffer.from('\ufeff[{"é":"=1+1"}]', "utf16le"), "é\n'=1+1\n"],
    [
      "yaml",
      "- &a {c: no, z: 010, t: 1:30, on: 1.10, d: 2026-03-04}\n- {<<: *a, c: ~}",
      "c,z,t,on,d\nno,010,1:30,1.10,2026-03-04\n,010,1:30,1.10,2026-03-04\n",
    ],
    [
      "xml",
      '<r xmlns:g="urn:g"><p id="1"><g:c unit="kg">5</g:c><t>a</t></p><p id="2"><t>a</t><t>b</t><d>x <b>y</b></d></p></r>',
      'id,g:c,g:c.unit,t,d\n1,5,kg,"[""a""]",\n2,,,"[""a"",""b""]",x <b>y</b>\n',
    ],
    [
      "xml",
      '<?xml version="1.0" encoding="utf-16"?><!DOCTYPE r [<!ENTITY e "é">]><r><p><a>&e;</a><b/></p></r>',
      "a,b\né,\n",
    ],
  ])("%s (%#)", async (source, content, rows) => {
    expect((await converted(source, content, "csv")).text).toBe(rows);
  });

  test("an envelope's other fields are named for CSV, and kept in XLSX", async () => {
    const reply = { data: [{ n: 1 }, { n: 2 }], total: 2, meta: { page: 1 } };
    const { text, job } = await converted("json", JSON.stringify(reply), "csv");
    expect([text, job.warnings[0]?.message]).toEqual(["n\n1\n2\n", expect.stringContaining("“total”, “meta.page”")]);
    expect((await converted("json", JSON.stringify(reply), "jsonl")).text).toBe('{"n":1}\n{"n":2}\n');
    const book = await converted("json", JSON.stringify(reply), "xlsx");
    expect(JSON.parse((await converted("xlsx", book.content, "json")).text)).toEqual(reply);
    const { outputs } = await converted("json", '{"ports":[{"n":1}],"ships":[{"m":2}]}', "csv");
    expect(outputs.map(({ content }) => `${content}`)).toEqual(["n\n1\n", "m\n2\n"]);
  });

  test("cells have types and keep their digits, and text is never a formula", async () => {
    const record =
      '{"id":12345678901234567890,"x":0.30000000000000004,"day":"2026-03-04","f":"=1+1","r":"<r><f/></r>"}';
    const sheet = await zipText((await converted("json", record, "xlsx")).path, "xl/worksheets/sheet1.xml");
    expect(sheet).toMatch(/<t>12345678901234567890<.*<v>0\.30000000000000004<.*<v>46085<.*<t>=1\+1</);
    expect(sheet).not.toMatch(/<f\b/);
  });
});

describe("rows to data", () => {
  test.each([
    ["a,a,,No.\n1,2,3,4\n", '{"a":1,"a (2)":2,"column C":3,"No.":4}'],
    [
      "n;ok;zip;id\n1.234,50;TRUE;90210;12345678901234567890\n",
      '{"n":1234.50,"ok":true,"zip":"90210","id":"12345678901234567890"}',
    ],
    ["a,b,c\n1,007,x\n,,\nn/a,12,\n", '{"a":1,"b":"007","c":"x"}\n{"a":"n/a","b":"12","c":null}'],
    ["p,p.unit,l.0.n,l.1.n\n5,kg,1,\n", '{"p":5,"p.unit":"kg","l":[{"n":1}]}'],
    ["a, b, c\nx, 007, (2.50)\n", '{"a":"x","b":"007","c":-2.50}'],
    ["1,2\n3,4\n", "[1,2]\n[3,4]"],
  ])("CSV (%#)", async (rows, lines) => {
    expect(await converted("csv", rows, "jsonl")).toMatchObject({ text: `${lines}\n`, warnings: [] });
  });

  test("a title is named, and a number with two readings stays text", async () => {
    expect(await converted("csv", "Stock in March;\n\nitem;n\nRope;1.234\nSail;2.500\n", "jsonl")).toMatchObject({
      text: '{"item":"Rope","n":"1.234"}\n{"item":"Sail","n":"2.500"}\n',
      warnings: ["title_rows_lost", "columns_ambiguous"],
    });
  });

  test("a workbook gives its visible sheets by name, with dates and codes", async () => {
    const book =
      await workbook(`ports, ships, secret = (book.add_worksheet(name) for name in ("Ports", "Ships", "Secret"))
ports.write_row(1, 1, ["zip", "day", "time", "share"])
for x, (value, code) in enumerate([(5003, "00000"), (46085, "d/m/yy"), (46085.5, "d/m/yy h:mm"), (0.125, "0%")], 1):
    ports.write(2, x, value, book.add_format({"num_format": code}))
ships.write_column(0, 0, ["name", "Ada"]); secret.write_column(0, 0, ["a", "b"]); secret.hide()`);
    const { content, warnings } = await server.convert(book, "json");
    expect(JSON.parse(`${content}`)).toEqual({
      Ports: [{ zip: "05003", day: "2026-03-04", time: "2026-03-04T12:00:00", share: 0.125 }],
      Ships: [{ name: "Ada" }],
    });
    expect(warnings).toEqual(["hidden_sheets_lost"]);
  });
});

test("XML keeps its attributes and namespaces through JSON, and names that it forbids come back", async () => {
  const xml = '<?xml version="1.0" encoding="UTF-8"?>\n<r xmlns:g="urn:g">\n  <g:p id="1">a &amp; b</g:p>\n</r>\n';
  expect((await converted("json", (await converted("xml", xml, "json")).text, "xml")).text).toBe(xml);
  const rows = "First name,2026,a:b\nAnn,x,y\nBo,z,w\n";
  const { text } = await converted("csv", rows, "xml");
  expect(text).toContain('<First_name original-name="First name">Ann<');
  expect((await converted("xml", text, "csv")).text).toBe(rows);
});

const LAUGHS = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`).join("\n");

test.each([
  ["json", "42", /no table.*single value/],
  ["json", '{"data": [], "total": 0}', /no table.*empty/],
  ["yaml", "server: {tls: {on: true}}\nlog: {level: 1}", /no table.*nested settings/],
  ["xml", "<doc><p>Some <b>bold</b> words</p><p>More</p></doc>", /no table.*document/],
  ["json", '[\n{"a": 1},\n{"a": 2,}\n]', /line 3: a comma/],
  ["jsonl", '{"a": 1}\n{"a": ', /line 2: it ends too early/],
  ["yaml", "- a: 1\n- b: [\n- c: }", /line 3/],
  ["xml", "\n<r>\n<a>x & y</a></r>", /line 3/],
  ["xml", '<!DOCTYPE r [<!ENTITY e SYSTEM "input">]><r>&e;</r>', /entity/],
  ["xml", '<!DOCTYPE r [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><r>&b;</r>', /entity/],
  ["yaml", `a0: &a0 x\n${LAUGHS}`, /aliases/],
  ["json", "[".repeat(100_000), /nested more than/],
])("bad %s (%#) is refused by its cause", async (source, content, cause) => {
  expect((await refusal(converted(source, content, "csv"))).error).toMatch(cause);
});

describe("round trips", () => {
  const tricky = fc.constantFrom(
    "no",
    "010",
    "1:30",
    "null",
    "~",
    "1e3",
    "=1",
    "a: b",
    "#",
    "<&>",
    "é\n東",
    '"',
    " x ",
  );
  const text = fc.oneof(tricky, fc.string({ unit: "grapheme", minLength: 1 }));

  async function through(formats: string[], value: unknown) {
    let [source, content] = ["json", Buffer.from(JSON.stringify(value))];
    for (const target of [...formats, "json"]) {
      const options = target === "csv" ? { keep_formula_text: true } : {};
      [source, content] = [target, (await converted(source, content, target, options)).content];
    }
    return JSON.parse(`${content}`);
  }

  test("any JSON comes back from YAML and JSON Lines", async () => {
    const values = fc.sample(fc.oneof(fc.jsonValue(), fc.dictionary(text, text)), { seed: 1, numRuns: 400 });
    expect(await through(["yaml", "jsonl"], values)).toEqual(JSON.parse(JSON.stringify(values)));
  });

  test.each(["csv", "xlsx"])("records of any shape come back from %s", async (format) => {
    const key = fc.stringMatching(/^[a-d][a-d.\\ é]{0,3}[a-d]$/).filter((name) => !/\.[. ]| \./.test(name));
    const kinds: fc.Arbitrary<unknown>[] = [
      text.map((words) => `a${words}z`),
      fc.nat(999).map((code) => `0${code}`),
      fc.integer(),
      fc.integer().map((cents) => cents / 100),
      fc.boolean(),
      fc.array(fc.oneof(text, fc.nat())),
    ];
    const field = fc.constantFrom(...kinds).map((kind) => fc.option(kind));
    const shapeOf = (fields: fc.Arbitrary<fc.Arbitrary<unknown>>) =>
      fc.dictionary(key, fields, { minKeys: 2, maxKeys: 6 }).map((model) => fc.record({ ...model, id: fc.nat() }));
    const shapes = fc.sample(shapeOf(fc.oneof(field, shapeOf(field))), { seed: 2, numRuns: 4 });
    for (const shape of shapes) {
      const records = fc.sample(shape, { seed: 3, numRuns: 120 });
      expect(await through([format], records)).toEqual(JSON.parse(JSON.stringify(records)));
    }
  });

  test("a file larger than the readers' windows keeps every record", async () => {
    const data = Array.from({ length: 6000 }, (_, id) => ({ id, note: `a "b",\n${"é".repeat(id ? 400 : 2_500_000)}` }));
    expect(await through(["csv"], { data: data.toReversed() })).toEqual(data.toReversed());
  });
});
