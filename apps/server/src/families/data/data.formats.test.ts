import { DATA_FORMATS } from "@filewright/protocol/catalogue";
import { expect, test } from "vitest";
import { workbook } from "../../../test/documents/make.ts";
import { pdfText } from "../../../test/documents/read.ts";
import { useServer } from "../../../test/harness.ts";
import { provesFormats } from "../../../test/proves-formats.ts";

const server = useServer();
const ROWS = "port,zip,at.lat\nBergen,05003,60.40\nLisbon,1100,38.7\n";
const RECORDS = [
  '{"port":"Bergen","zip":"05003","at":{"lat":60.40}}',
  '{"port":"Lisbon","zip":"1100","at":{"lat":38.7}}',
];

/** The rows become exactly this file, and it becomes the rows again. */
function proof(format: string, content: string) {
  return async () => {
    const written = await server.convert({ name: "ports.csv", content: ROWS }, format);
    expect(`${written.content}`.replace(/^ +/gm, (space) => (format === "yaml" ? space : ""))).toBe(content);
    expect(`${(await server.convert(written.path, "csv")).content}`).toBe(ROWS);
  };
}

const asJson = (port: string, zip: string, lat: string) =>
  `{\n"port": "${port}",\n"zip": "${zip}",\n"at": {\n"lat": ${lat}\n}\n}`;
const asXml = (port: string, zip: string, lat: string) =>
  `<record>\n<port>${port}</port>\n<zip>${zip}</zip>\n<at>\n<lat>${lat}</lat>\n</at>\n</record>\n`;

provesFormats(DATA_FORMATS, {
  json: proof("json", `[\n${asJson("Bergen", "05003", "60.40")},\n${asJson("Lisbon", "1100", "38.7")}\n]\n`),
  jsonl: proof("jsonl", `${RECORDS.join("\n")}\n`),
  yaml: proof(
    "yaml",
    "- port: Bergen\n  zip: '05003'\n  at:\n    lat: 60.40\n- port: Lisbon\n  zip: '1100'\n  at:\n    lat: 38.7\n",
  ),
  xml: proof(
    "xml",
    `<?xml version="1.0" encoding="UTF-8"?>\n<records>\n${asXml("Bergen", "05003", "60.40")}${asXml("Lisbon", "1100", "38.7")}</records>\n`,
  ),
});

test("LibreOffice brings other sheets, formulas without a value, and pages of the source text", async () => {
  const sheet = await server.convert({ name: "ports.jsonl", content: RECORDS.join("\n") }, "ods");
  expect(`${(await server.convert(sheet.path, "jsonl")).content}`).toBe(`${RECORDS.join("\n").replace(".40", ".4")}\n`);

  const sums = await workbook(`sums, ships, secret = (book.add_worksheet(name) for name in ("Sums", "Ships", "Secret"))
sums.write_row(0, 0, ["sum", "share", "zip", "day", "ok", "note"]); sums.write_row(1, 4, [True, "a  b\\nc"])
for x, (value, code) in enumerate([("=20+22", "0"), (0.125, "0%"), (5003, "00000"), (46085, "d/m/yy")]):
    sums.write(1, x, value, book.add_format({"num_format": code}))
ships.write_column(0, 0, ["name", "Ada", "Ada"]); secret.write_column(0, 0, ["a", "b"]); secret.hide()`);
  expect(JSON.parse(`${(await server.convert(sums, "json")).content}`)).toEqual({
    Sums: [{ sum: 42, share: 0.125, zip: "05003", day: "2026-03-04", ok: true, note: "a  b\nc" }],
    Ships: [{ name: "Ada" }, { name: "Ada" }],
  });

  const template = { name: "chart.yml", content: "name: {{ .Values.name }}\n{{- end }}\n" };
  expect(await pdfText((await server.convert(template, "pdf")).path)).toContain("name: {{ .Values.name }}");
});
