import { SUBTITLE_FORMATS } from "@filewright/protocol/catalogue";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { refusal, useServer } from "../../../../../test/harness.ts";
import { program } from "../../../../../test/programs.ts";
import { provesFormats } from "../../../../../test/proves-formats.ts";
import { writeCues } from "../../pipeline/write-cues.ts";

const server = useServer();

const srtOf = (first: string, second = "Bye") =>
  `1\n00:00:01,000 --> 00:00:02,000\n${first}\n\n2\n00:01:03,000 --> 00:01:04,000\n${second}\n\n`;
const PLAIN = srtOf("Hello\nthere");

async function convert(name: string, content: string | Buffer, target: string, options = {}) {
  const result = await server.convert({ name, content }, target, options);
  return { text: result.content.toString(), ...result };
}

const SAMPLES: Record<string, string> = {
  srt: PLAIN,
  vtt: "WEBVTT - A film\n\nSTYLE\n::cue { color: red }\n\nNOTE unseen\n\nintro\n00:01.000 --> 00:02.000 line:0\n<c.loud>H&#101;llo\nthere\n\nend\n01:03.000 --> 01:04.000\nBye",
  ass: "[Script Info]\nScriptType: v4.00+\n\n[Events]\nFormat: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\nDialogue: 0,0:01:03.00,0:01:04.00,Default,,0,0,0,,Bye\nComment: 0,0:00:00.00,0:00:01.00,Default,,0,0,0,,unseen\nDialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\\pos(1,1)}Hello\\Nthere\n",
  ssa: "[Script Info]\nScriptType: v4.00\n\n[Events]\nFormat: Marked, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\nDialogue: Marked=0,0:00:01.00,0:00:02.00,Default,,0,0,0,,Hello\\Nthere\nDialogue: Marked=0,0:01:03.00,0:01:04.00,Default,,0,0,0,,Bye\n",
  ttml: '<?xml version="1.0"?>\n<tt xmlns="http://www.w3.org/ns/ttml" xmlns:ttp="http://www.w3.org/ns/ttml#parameter" ttp:tickRate="1000" xml:lang="en"><body><div><p begin="1000t" end="2000t">Hello<br/>there</p><p begin="00:01:03.000" dur="1s">Bye</p></div></body></tt>',
  sbv: "0:00:01.000,0:00:02.000\nHello\nthere\n\n0:01:03.000,0:01:04.000\nBye\n",
  sub: "{1}{1}25\n{25}{50}Hello|there\n{1575}{1600}Bye\n",
  smi: "<SAMI><BODY>\n<SYNC Start=1000><P Class=EN>Hello<br>there\n<SYNC Start=2000><P Class=EN>&nbsp;\n<SYNC Start=63000><P Class=EN>Bye\n<SYNC Start=64000><P Class=EN>&nbsp;\n</BODY></SAMI>\n",
  subviewer:
    "[INFORMATION]\n[TITLE]A film\n[END INFORMATION]\n[SUBTITLE]\n00:00:01.00,00:00:02.00\nHello[br]there\n\n00:01:03.00,00:01:04.00\nBye\n",
  mpl2: "[10][20]Hello|there\n[630][640]Bye\n",
};

async function readsAs(format: string, content: string) {
  expect((await server.upload({ name: "film", content })).format).toBe(format);
  return (await convert("film", content, "srt")).text;
}

describe("reads", () => {
  provesFormats(SUBTITLE_FORMATS, {
    ...Object.fromEntries(
      Object.entries(SAMPLES).map(([id, content]) => [id, async () => expect(await readsAs(id, content)).toBe(PLAIN)]),
    ),
    async lrc() {
      const lyrics = "[ti:A song]\n[00:01.00]Hello\n[00:02.00]\n[01:03.00]Bye\n[01:04.00]\n";
      expect(await readsAs("lrc", lyrics)).toBe(srtOf("Hello"));
    },
    async scc() {
      const captions =
        "Scenarist_SCC V1.0\n\n00:00:01:00\t9420 9420 9470 9470 c8e5 ecec ef80 942f 942f\n\n00:00:03:00\t942c 942c\n";
      expect(await readsAs("scc", captions)).toMatch(/^1\n00:00:01,\d+ --> 00:00:03,\d+\nHello\n/);
    },
  });
});

test.each(["vtt", "ass", "ssa", "ttml", "smi"])("words, times and italics come back from %s", async (target) => {
  const source = srtOf("Tom & <i>Jerry</i>\n東京 3 > 2");
  const { content } = await convert("a.srt", source, target);
  expect((await convert("a", content, "srt")).text).toBe(source);
});

test.each(["sbv", "sub", "lrc"])("words and times come back from %s, and italics are reported lost", async (target) => {
  const { content, warnings } = await convert(
    "a.srt",
    srtOf("<i>Grüße</i>"),
    target,
    target === "sub" ? { frame_rate: 25 } : {},
  );
  expect((await convert("a", content, "srt")).text).toBe(srtOf("Grüße"));
  expect(warnings).toEqual(["subtitle_styling_lost"]);
});

test("a file keeps its layout in its own format, and a target that drops it says so", async () => {
  const ttml = `<?xml version="1.0" encoding="UTF-16"?>
<tt xmlns="http://www.w3.org/ns/ttml" xmlns:tts="http://www.w3.org/ns/ttml#styling" xml:lang="en">
<body><div><p begin="1s" end="2s" tts:color="red">Grüße</p></div></body></tt>`;
  const recoded = await convert("a.ttml", Buffer.from(`\ufeff${ttml}`, "utf16le"), "ttml");
  expect(recoded.text).toBe(ttml.replace("UTF-16", "UTF-8"));
  expect((await convert("a.sub", "{25}{50}{y:i}Hi\n", "sub", { frame_rate: 25 })).text).toBe(
    "{1}{1}25\n{25}{50}{y:i}Hi\n",
  );
  expect((await convert("a.vtt", SAMPLES.vtt ?? "", "ass")).warnings).toEqual(["subtitle_styling_lost"]);
});

test("colours, and a line at the top, are kept where the target can store them", async () => {
  const coloured = srtOf('<font color="#ffff00">Hello <i>you</i></font> there');
  const source = coloured.replace("Bye", "{\\an8}Bye");
  const vtt = await convert("a.srt", source, "vtt");
  expect(vtt.text).toContain("<c.yellow>Hello </c><c.yellow><i>you</i></c> there");
  expect(vtt.text).toContain("00:01:04.000 line:0\nBye");
  const ass = await convert("a.vtt", vtt.text, "ass");
  expect(ass.text).toMatch(/\{\\c&H00FFFF&\}Hello.*\{\\c\} there\n.*\{\\an8\}Bye/);
  const ttml = await convert("a.srt", source, "ttml");
  expect(ttml.text).toMatch(/"before-center".*displayAlign="before".*"#ffff00">Hello.*"before-center">Bye/s);
  const smi = await convert("a.srt", coloured, "smi");
  expect([vtt, ass, ttml, smi].flatMap(({ warnings }) => warnings)).toEqual([]);
  for (const { content } of [vtt, ass, ttml, smi]) {
    expect((await convert("a", content, "srt")).text).toMatch(/<font color="#ffff00">Hello.*<\/font> there\n/);
  }
  const orange = await convert("a.srt", srtOf('<font color="orange">Hello</font>'), "vtt");
  expect([orange.text, orange.warnings]).toEqual([expect.stringContaining("<c.yellow>"), ["subtitle_styling_lost"]]);
});

test("braces and angle brackets that are no tags stay in the text", async () => {
  const source = srtOf('{\\an8}<font color="red">{laughs}</font> <Ann> 1 < 2');
  expect((await convert("a.srt", source, "txt")).text).toBe("{laughs} <Ann> 1 < 2\nBye\n");
});

test("any words and times survive WebVTT", async () => {
  const word = fc.constantFrom("a", "<b>", "&amp;", "-->", "{x}", "\\N", "NOTE", "é", "東", "5");
  const line = fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => words.join(" "));
  const entry = fc.record({
    gap: fc.integer({ min: 1, max: 4e6 }),
    lines: fc.array(line, { minLength: 1, maxLength: 2 }),
  });
  const property = fc.asyncProperty(fc.array(entry, { minLength: 1, maxLength: 8 }), async (entries) => {
    let time = 0;
    const cues = entries.map(({ gap, lines }) => {
      time += 2 * gap;
      return { start: (time - gap) / 1000, end: time / 1000, text: lines.join("\n") };
    });
    expect((await convert("a.vtt", writeCues(cues, "vtt"), "sbv")).text).toBe(writeCues(cues, "sbv"));
  });
  await fc.assert(property, { seed: 7, numRuns: 10 });
});

describe("as people save them", () => {
  const encoded = async (text: string, encoding: string) =>
    Buffer.from(
      await program(["python3", "-c", `import sys; print(sys.stdin.read().encode("${encoding}").hex())`], {
        input: text,
      }),
      "hex",
    );

  test.each([
    ["utf-16", "Où ça ?"],
    ["utf-8-sig", "Où ça ?"],
    ["cp1252", "Schöne Grüße aus München, für später."],
    ["cp1252", "Où est passé le café ? Déjà vu."],
    ["cp874", "สวัสดีครับ เราจะออกเดินทางพรุ่งนี้"],
    ["cp1250", "Zażółć gęślą jaźń. Dziękuję, że przyszedłeś."],
    ["cp1251", "Привет, как дела? Мы уходим завтра утром."],
    ["cp1256", "مرحبا، كيف حالك؟ سنغادر غدا صباحا."],
    ["cp932", "こんにちは、お元気ですか。明日出発します。"],
  ])("%s with Windows line ends", async (encoding, words) => {
    const content = await encoded(srtOf(words).replaceAll("\n", "\r\n"), encoding);
    const { text, warnings } = await convert("a.txt", content, "txt");
    expect(text).toBe(`${words}\nBye\n`);
    expect(warnings.includes("encoding_guessed")).toBe(!encoding.startsWith("utf"));
  });

  test("the encoding can be named, and a wrong one is refused", async () => {
    const content = await encoded(srtOf("ő"), "cp1250");
    expect((await convert("a.srt", content, "srt", { encoding: "windows-1250" })).text).toBe(srtOf("ő"));
    for (const encoding of ["utf-8", "nonsense", "base64"]) {
      expect(await refusal(convert("a.srt", content, "vtt", { encoding }))).toMatchObject({ code: "invalid_request" });
    }
  });

  test("UTF-16 without its mark asks for the encoding", async () => {
    const content = Buffer.from(srtOf("Привет"), "utf16le");
    expect(await refusal(convert("a.srt", content, "vtt"))).toMatchObject({
      error: expect.stringContaining("encoding"),
    });
    expect((await convert("a.srt", content, "srt", { encoding: "utf-16le" })).text).toBe(srtOf("Привет"));
  });

  test("a title, stray blank lines, points for commas and missing numbers change nothing", async () => {
    const untidy = "A film\n\n\n00:00:01.000 --> 00:00:02.000\nHello\n\nthere\n\n\n\n7\n0:01:03,000-->0:01:04,000\nBye";
    expect((await convert("a.SRT", untidy, "vtt")).text).toBe((await convert("a.srt", PLAIN, "vtt")).text);
  });

  test("frames are counted at the rate that is given, or else a warning says which was assumed", async () => {
    const frames = "{50}{100}Hello|there\n{3150}{3200}Bye\n";
    expect(await convert("a.sub", frames, "srt", { frame_rate: 50 })).toMatchObject({ text: PLAIN, warnings: [] });
    expect((await convert("a.sub", frames, "srt")).warnings).toEqual(["frame_rate_assumed"]);
  });
});

test("a broken time is named by its line, and a file without cues is empty", async () => {
  const broken = await refusal(convert("a.srt", PLAIN.slice(0, PLAIN.indexOf("04,000")), "vtt"));
  expect(broken).toMatchObject({ code: "damaged_file", params: { line: 7 } });
  expect(await refusal(convert("a.vtt", "WEBVTT\n\n", "srt"))).toMatchObject({ code: "empty_file" });
});
