import { MAIL_FORMATS } from "@filewright/protocol/catalogue";
import { expect } from "vitest";
import { DOT_PNG } from "../../../test/documents/make.ts";
import { pdfText, zipText } from "../../../test/documents/read.ts";
import { useServer } from "../../../test/harness.ts";
import { attached, compressedRtf, eml, msg, multipart, part, winmail } from "../../../test/mail.ts";
import { provesFormats } from "../../../test/proves-formats.ts";

const server = useServer();
const DOT = Buffer.from(DOT_PNG, "base64");

provesFormats(MAIL_FORMATS, {
  async eml() {
    const receipt = "<table role=presentation><tr><td>Rope<td><td>4.50<tr><td>Sail<td><td>310.00</table>";
    const page = `<style>.early { display: none }</style><div class=early>Preview words here</div>
      <table width=1100><tr><td><h2>Harbour news</h2><td><img src="cid:dot"><tr><td colspan=2>
      <table><tr><td width=550>Left story<br><br>continues<table><tr><td>•<td>Point</table><td width=550 align=right>Right edge${receipt}</table></table>`;
    const related = multipart("related", part("text/html", page), part("image/png\r\nContent-ID: <dot>", DOT));
    const body = multipart("alternative", part("text/plain", "Use an HTML viewer"), related);
    const mail = eml("=?utf-8?q?Caf=C3=A9?=", multipart("mixed", body, attached("filename=tides.txt", "High")));

    const merged = await server.run("merge", [mail, eml("Second", part("text/plain", "Low tide"))]);
    expect(await pdfText(merged.path)).toMatch(/Café.*23:30:00 -0800.*tides\.txt.*Right edge.*Second.*Low tide/s);

    const word = await server.convert(mail, "docx");
    const markup = await zipText(word.path, "word/document.xml");
    expect([markup.match(/<w:tbl>/g)?.length, markup.match(/<pic:pic\b/g)?.length]).toEqual([1, 1]);

    const markdown = await server.convert(mail, "md");
    expect(`${markdown.content}`).toMatch(/^# Café\n.*## Harbour news.*base64.*Left story\n\ncontinues\n\n- +Point/s);
    expect(`${markdown.content}`).toMatch(/\| Sail +\| +310\.00 +\|/);
    expect(`${markdown.content}`).not.toMatch(/<t|Preview|viewer/);
    expect([...merged.warnings, ...word.warnings, ...markdown.warnings]).toEqual(["styling_lost"]);
    expect(`${(await server.convert(mail, "md", { pictures: "omit" })).content}`).not.toContain("base64");
  },

  async msg() {
    const mail = msg({
      properties: {
        "0037001F": "Grüße 東京",
        "0C1A001F": "Lee, Ann",
        "0C1F001F": "/O=PORT/OU=EXCHANGE/CN=RECIPIENTS/CN=ANN",
        "5D01001F": "ann@example.com",
        "00390040": new Date("2026-03-04T10:00:00Z"),
        "3FDE0003": 1252,
        "10130102": Buffer.from('<p>Café <img src="cid:dot@1"></p>', "latin1"),
      },
      recipients: [
        { "0C150003": 1, "3001001F": "Bø", "3003001F": "/O=PORT/CN=BO", "39FE001F": "bo@example.com" },
        { "0C150003": 2, "3001001F": "Cy", "3003001F": "/O=PORT/CN=CY" },
      ],
      attachments: [
        { properties: { "3707001F": "dot.png", "3712001F": "dot@1", "37010102": DOT } },
        { properties: {}, embedded: { properties: { "0037001F": "Earlier", "1000001F": "Inner words" } } },
      ],
    });
    const saved = await server.convert({ ...mail, name: "saved" }, "eml");
    for (const source of [mail, saved.path]) {
      const { content, warnings } = await server.convert(source, "md");
      expect(`${content}`.replace(/[\\*]/g, "")).toMatch(
        /^# Grüße 東京\s+From: "Lee, Ann" <ann@example.com>\s+To: Bø <bo@example.com>\s+Cc: "?Cy"?\s+Date: Wed, 04 Mar 2026 10:00:00 \+0000\s+Attachments: Earlier.eml.*Café.*base64.*Earlier.*Inner words/s,
      );
      expect(warnings).toEqual(["styling_lost"]);
    }
  },

  async tnef() {
    const rtf = await compressedRtf(String.raw`{\rtf1\ansi\ansicpg1252 Caf\'e9 {\b open}\par}`);
    const content = winmail(rtf, "Übersicht.bin", Buffer.from("data\0\0"));
    const sent = eml(
      "Packed",
      multipart("mixed", part("text/plain", "Café open"), part("application/ms-tnef", content)),
    );
    for (const source of [{ name: "winmail.dat", content }, sent]) {
      expect(`${(await server.convert(source, "html")).content}`).toMatch(/Übersicht\.bin.*Café <b>open<\/b>/s);
      const { outputs } = await server.run("extract", [source]);
      expect(outputs.map(({ name, content }) => [name, `${content}`])).toEqual([["Übersicht.bin", "data\0\0"]]);
    }
  },
});
