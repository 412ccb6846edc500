import { describe, expect, test } from "vitest";
import { DOT_PNG, fromPython } from "../../../test/documents/make.ts";
import { refusal, type TestFile, useServer } from "../../../test/harness.ts";
import { attached, compressedRtf, eml, HEADERS, msg, multipart, part } from "../../../test/mail.ts";

const server = useServer();
const DOT = Buffer.from(DOT_PNG, "base64");
const plain = (text: string) => part("text/plain; charset=utf-8", text);

/** The page's body, and its text with a line for each paragraph or break. */
async function shown(file: TestFile, options = {}) {
  const { content, warnings } = await server.convert(file, "html", options);
  const html = `${content}`.replace(/^.*?<body>/s, "");
  const lines = html.replace(/<(br|\/p|\/div|\/h\d)>/g, "\n").replace(/<[^>]*>/g, "");
  const text = lines.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&quot;", '"').replace(/\n+/g, "\n");
  return { html, text, warnings };
}

describe("detection", () => {
  const { content } = eml("Tides", `Message-ID: <1@example.com>\r\n${plain("Hello")}`);

  test.each([
    ["saved", content],
    ["original_msg.txt", content],
    ["bom.eml", `\ufeff\r\n${content}`],
    ["a.mbox", `From ann@example.com Wed Mar  4 10:00:00 2026\n${content.replaceAll("\r", "")}`],
    ["1.emlx", `${content.length}   \n${content}<?xml version="1.0"?><plist/>`],
  ])("%s is a mail", async (name, content) => {
    const { text, warnings } = await shown({ name, content });
    expect(text).toBe(
      "Tides\nFrom: Ann Lee <ann@example.com>\nTo: bo@example.com\nDate: Wed, 4 Mar 2026 23:30:00 -0800\nHello\n",
    );
    expect(warnings).toEqual([]);
  });

  test.each([
    ["memo.txt", "From: ann@example.com\nTo: Bo\nDate: Wed, 4 Mar 2026 10:00:00 +0000\n\nHello", "txt"],
    ["headers.md", content, "md"],
    ["point.msg", "float64 x\nfloat64 y\n", "txt"],
    ["page", "From: <Saved by Blink>\nMIME-Version: 1.0\n\nHello", null],
  ])("%s is no mail", async (name, content, format) => {
    expect((await server.upload({ name, content })).format).toBe(format);
  });
});

describe("text", () => {
  test("encoded words are joined before they are decoded, and labels mean what browsers take them for", async () => {
    const subject =
      "=?utf-8?q?Gr=C3?=\r\n =?utf-8?q?=BC=C3=9Fe?= und =?iso-8859-1?q?=805_?= =?ks_c_5601-1987?b?x9Gx2w==?=";
    const { text } = await shown(eml(subject, part("text/plain; charset=gb2312", Buffer.from("e946babad7d6", "hex"))));
    expect(text).toMatch(/^Grüße und €5 한글\n.*镕汉字/s);
    const japanese = "=?ISO-2022-JP?B?GyRCRnxLXBsoQg==?=\r\n =?ISO-2022-JP?B?GyRCOGwbKEI=?=";
    expect((await shown(eml(japanese, plain("Hi")))).text).toMatch(/^日本語\n/);
  });

  test("without a charset, the subject is read like the body, and the guess is reported", async () => {
    const words = "\xcf\xf0\xe8\xe2\xe5\xf2, \xea\xe0\xea \xe4\xe5\xeb\xe0 \xe2 \xef\xee\xf0\xf2\xf3";
    const file = { name: "a.eml", content: Buffer.from(`${HEADERS}\nSubject: \xc4\xe0\n\n${words}\n`, "latin1") };
    expect(await shown(file)).toMatchObject({
      text: expect.stringMatching(/^Да\n.*Привет, как дела в порту/s),
      warnings: ["encoding_guessed"],
    });
    expect(await shown(file, { encoding: "cp1252" })).toMatchObject({
      text: expect.stringMatching(/^Äà/),
      warnings: [],
    });
  });

  test("flowed lines are joined, quotations nest, and markup stays text", async () => {
    const body = "One long \r\nline <b>\r\n\r\n> quoted \r\n> too\r\n>> deeper\r\n-- \r\nAnn";
    const { html, text, warnings } = await shown(eml("A", part("text/plain; format=flowed", body)));
    expect(text).toContain("One long line <b>\nquoted too\ndeeper\n--\nAnn");
    expect([html.match(/<blockquote/g)?.length, warnings]).toEqual([2, []]);
  });

  test("Outlook's lists and smileys are real ones, and a wrong label of UTF-8 is ignored", async () => {
    const item = (level: number, text: string) =>
      `<p style="mso-list:l0 level${level} lfo1"><![if !supportLists]><span style="mso-list:Ignore">o<span>&nbsp;</span></span><![endif]>${text}</p>`;
    const page = `${item(1, "Grüße")}${item(2, "Köln")}${item(1, "Tschüß <span style='font-family:Wingdings'>J</span>")}`;
    const { html, warnings } = await shown(eml("A", part("text/html; charset=utf-8", Buffer.from(page, "latin1"))));
    expect(html).toMatch(/<ul><li>Grüße<ul><li>Köln<\/li><\/ul><\/li><li>Tschüß <span[^>]*>🙂/);
    expect(warnings).toEqual(["encoding_guessed"]);
  });

  test("Apple Mail's parts stay in order, and a signature is no attachment", async () => {
    const photo = part("image/png\r\nContent-Disposition: inline; filename=photo.png", DOT);
    const parts = multipart("mixed", part("text/html", "Before"), photo, part("text/html", "After"));
    const body = multipart("alternative", plain("Before After"), parts);
    const { html } = await shown(eml("A", multipart("signed", body, attached("filename=smime.p7s", "0"))));
    expect(html).toMatch(/photo\.png.*Before.*<img src="data:image\/png.*After/s);
    expect(html).not.toMatch(/smime|Before After/);
  });

  test("a mail inside its signature is read", async () => {
    const path = await fromPython(
      "signed.eml",
      `import base64; from asn1crypto import cms
inner = {"content_type": "data", "content": b"Content-Type: text/plain\\r\\n\\r\\nSealed words"}
signed = {"version": "v1", "digest_algorithms": [], "encap_content_info": inner, "signer_infos": []}
body = base64.encodebytes(cms.ContentInfo({"content_type": "signed_data", "content": signed}).dump())
open(path, "wb").write(b"Subject: A\\nContent-Type: application/pkcs7-mime\\nContent-Transfer-Encoding: base64\\n\\n" + body)`,
    );
    expect((await shown(path)).text).toBe("A\nSealed words\n");
  });

  test("an invitation shows its times in its own zone, and a whole day ends on that day", async () => {
    const event = (...lines: string[]) => ["BEGIN:VEVENT", ...lines, "END:VEVENT"].join("\r\n");
    const zone = "TZID=W. Europe Standard Time";
    const calendar = [
      "BEGIN:VCALENDAR",
      event(
        `DTSTART;${zone}:20260310T140000`,
        "SUMMARY:Pilots",
        "LOCATION:Quay 4\\, north",
        "RRULE:FREQ=WEEKLY;COUNT=3",
      ),
      event("DTSTART;VALUE=DATE:20260311", "DTEND;VALUE=DATE:20260313", "SUMMARY:Fair"),
      "END:VCALENDAR",
    ].join("\r\n");
    const body = multipart("alternative", plain("Come"), part("text/calendar", calendar));
    const { text } = await shown(eml("A", multipart("mixed", body, part("application/ics; name=a.ics", calendar))));
    expect(text).toContain(
      "Start: Tue, 10 Mar 2026 14:00 (W. Europe Standard Time)\nRepeats: every week, 3 times\nLocation: Quay 4, north\n" +
        "Event: Fair\nStart: Wed, 11 Mar 2026\nEnd: Thu, 12 Mar 2026\nCome",
    );
  });
});

test("a page keeps nothing that runs or fetches, and its styles do not reach the headers", async () => {
  const outside = "http://127.0.0.2/x";
  const page = `<head><base href="${outside}"><meta http-equiv=refresh content="0;url=${outside}"><link rel=stylesheet href="${outside}">
    <style>@import "${outside}"; p { color: red; background: #eee u\\72l(${outside}); position: fixed }</style></head>
    <body onload="run()" background="${outside}"><script>run()</script><iframe src="${outside}"></iframe>
    <p style="list-style-image: image-set('${outside}' 1x)">Words <a href=" javascript:run()">here</a> <a href="https://example.com/">there</a></p>
    <svg><image href="${outside}"/></svg><video poster="${outside}"></video><form action="${outside}"><input type=image src="${outside}"></form>
    <img src="${outside}" width=1 height=1><img src="cid:dot" srcset="${outside} 2x" onerror="run()">`;
  const mail = (more: string) =>
    eml(
      "<script>run()</script>",
      multipart("related", part("text/html", page + more), part("image/png\r\nContent-ID: <dot>", DOT)),
    );
  const { html, warnings } = await shown(mail(""));
  expect(html.replace(/<h1.*?<\/h1>/, "")).not.toMatch(/127\.0|run\(|fixed|<style/);
  expect(html).toMatch(/&lt;script&gt;.*color:red.*href="https:\/\/example.com\/".*src="data:image\/png/s);
  expect(warnings).toEqual([]);
  expect(await shown(mail(`<img src="${outside}" alt="Our fleet">`))).toMatchObject({
    text: expect.stringContaining("Our fleet"),
    warnings: ["linked_pictures_lost"],
  });
});

describe("MSG", () => {
  test("an ANSI file is read in its code page, with the date that it was sent with", async () => {
    const { text } = await shown(
      msg({
        properties: {
          "3FFD0003": 1251,
          "0037001E": Buffer.from("c4e0", "hex"),
          "1000001E": Buffer.from("cde5f2", "hex"),
          "00390040": new Date("2026-03-05T07:30:00Z"),
          "007D001E": Buffer.from(`Microsoft Mail Internet Headers Version 2.0\r\n${HEADERS}\r\n`),
        },
      }),
    );
    expect(text).toMatch(/^Да\nFrom: Ann Lee.*4 Mar 2026 23:30:00 -0800\nНет/s);
  });

  test.each([
    [
      String.raw`\fromhtml1{\*\htmltag64 <p><i>}\htmlrtf {\b x\htmlrtf0 caf\'e9\htmlrtf }\htmlrtf0{\*\htmltag72 </i></p>}`,
      "<p><i>café</i></p>",
    ],
    [String.raw`\fromtext one\par a <b> \u-10179?\u-8704?`, "one<br>a &lt;b&gt; 😀"],
    [String.raw`{\fonttbl{\f1\fcharset128 Mincho;}}{\f1\'93\'8c\'8b\'9e}{\v secret}\par`, ">東京</div>"],
    [String.raw`\intbl a\cell b\cell\row\intbl c\cell d\cell\row`, "<td>b</td></tr><tr><td>c</td>"],
    [String.raw`{\field{\*\fldinst{HYPERLINK "https://example.com/"}}{\fldrslt site}}`, 'href="https://example.com/"'],
  ])("a body that is only RTF is read (%#)", async (rtf, expected) => {
    const body = await compressedRtf(String.raw`{\rtf1\ansi\ansicpg1252${rtf}}`);
    expect((await shown(msg({ properties: { "10090102": body } }))).html).toContain(expected);
  });

  test("a meeting shows its time and place", async () => {
    const times = { "80010040": new Date("2026-03-10T13:00:00Z"), "80020040": new Date("2026-03-10T14:00:00Z") };
    const { text } = await shown(
      msg({ properties: { "001A001F": "IPM.Appointment", "8000001F": "Quay 4", ...times } }),
    );
    expect(text).toContain("Start: Tue, 10 Mar 2026 13:00 (UTC)\nEnd: Tue, 10 Mar 2026 14:00 (UTC)\nLocation: Quay 4");
  });
});

test("attachments get safe names of their own, and an attached mail keeps its bytes", async () => {
  const inner = eml(
    "Re: in/out",
    multipart("mixed", plain("Inner words"), attached("filename=inner.txt", "x")),
  ).content;
  const mail = eml(
    "Files",
    multipart(
      "mixed",
      plain("Outer words"),
      attached("filename=U.txt; filename*0*=utf-8''%C3%9Cber; filename*1*=sicht.txt", "1"),
      attached('filename="=?utf-8?b?w7xiZXJzaWNodC50eHQ=?="', "2"),
      attached('filename="../../etc/con.txt"', "3"),
      attached('filename="größe.txt"', ""),
      part("application/pdf", "%PDF"),
      `Content-Type: message/rfc822\r\n\r\n${inner}`,
    ),
  );
  const { outputs } = await server.run("extract", [mail]);
  expect(outputs.map(({ name, content }) => [name, `${content}`])).toEqual([
    ["Übersicht.txt", "1"],
    ["übersicht (2).txt", "2"],
    ["con_.txt", "3"],
    ["größe.txt", ""],
    ["attachment.pdf", "%PDF"],
    ["Re_ in_out.eml", inner],
  ]);
  expect((await shown(mail)).text).toMatch(/Outer words\nAttached mail: Re: in\/out\n.*inner\.txt.*Inner words/s);
  expect((await refusal(server.run("extract", [eml("None", plain("Hi"))]))).error).toContain("no attachments");
});

test("what cannot be read is refused by its cause", async () => {
  const whole = eml("A", multipart("mixed", plain("Hi"), attached("filename=a.bin", "x".repeat(900)))).content;
  const outlook = msg({ properties: { "1000001F": "words ".repeat(2000) } });
  const mailbox = `From ann Wed Mar  4 10:00:00 2026\n${whole}\n`;
  for (const [file, cause] of [
    [eml("A", multipart("encrypted", part("application/pgp-encrypted", "Version: 1"))), "encrypted"],
    [eml("A", part("application/pkcs7-mime", Buffer.from("300b06092a864886f70d010703", "hex"))), "encrypted"],
    [eml("A", plain("-----BEGIN PGP MESSAGE-----\n\nabc")), "encrypted"],
    [{ name: "a.eml", content: whole.slice(0, -300) }, "cut off"],
    [{ name: "a.msg", content: outlook.content.subarray(0, -9000) }, "cut off"],
    [{ name: "a.mbox", content: mailbox.repeat(2) }, "several mails"],
    [msg({ properties: { "001A001F": "IPM.Contact" } }), "contact"],
  ] as const) {
    expect((await refusal(server.convert(file, "html"))).error).toContain(cause);
  }
});
