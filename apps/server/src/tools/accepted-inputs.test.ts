import { readFile } from "node:fs/promises";
import { inputCountOf, TOOL_NAMES } from "@filewright/protocol/catalogue";
import { expect, test } from "vitest";
import { makeZip } from "../../test/archives/zip.ts";
import { refusal, type TestFile, useServer } from "../../test/harness.ts";
import { ffmpeg, halves, TONE } from "../../test/media.ts";
import { encrypted, pdfOfWords } from "../../test/pdf.ts";
import { smallPicture } from "../../test/samples.ts";

const server = useServer();
const TAKE_FILES = TOOL_NAMES.filter((tool) => inputCountOf(tool).max > 0).sort();
/** The tools that the rows below are about. */
const LISTED = ["archive", "compress", "convert", "extract", "merge", "ocr", "transcribe"];

const comic = async () => makeZip([{ name: "1.png", data: (await smallPicture()).content }]);
const silentVideo = () => ffmpeg("mute.mp4", halves("64x48", 1));
const song = () => ffmpeg("song.mp3", ["-f", "lavfi", "-i", "sine=d=0.3"]);

test.each<[string, () => TestFile | Promise<TestFile>, string]>([
  ["a picture", smallPicture, "archive compress convert merge ocr"],
  ["a locked PDF", async () => encrypted(await pdfOfWords(["a"]), "x"), "archive compress convert merge ocr"],
  [
    "sound named as an archive",
    async () => ({ name: "a.zip", content: await readFile(await song()) }),
    "archive compress convert transcribe",
  ],
  ["a silent video", silentVideo, "archive compress convert"],
  ["a comic", async () => ({ name: "a.cbz", content: await comic() }), "archive convert extract merge ocr"],
  ["an empty file", () => ({ name: "a.pdf", content: "" }), "archive"],
])("the upload of %s names the tools that take it, and the error that each other gives", async (_, make, expected) => {
  const { filename, tools = [], refusals = {} } = await server.upload(await make());
  expect(LISTED.filter((tool) => tools.includes(tool)).join(" ")).toBe(expected);
  expect([...tools, ...Object.keys(refusals)].sort()).toEqual(TAKE_FILES);
  for (const [tool, { code, error }] of Object.entries(refusals)) {
    const options = tool === "convert" ? { target_format: "png" } : {};
    const job = server.json("POST", "/api/jobs", { tool, inputs: [filename], options });
    expect(await refusal(job)).toMatchObject({ code, error: expect.stringContaining(error) });
  }
});

test("asking for a recording as text names the transcriber", async () => {
  const recording = await ffmpeg("talk.wav", TONE);
  const { target_refusals } = await server.upload(recording);
  for (const target of ["txt", "docx", "srt"]) {
    expect(target_refusals[target].error).toContain("transcribe tool");
    expect(await refusal(server.convert(recording, target))).toMatchObject({
      code: "unsupported_conversion",
      error: expect.stringContaining("transcribe tool"),
      params: { tool: "transcribe" },
    });
  }
});

test("an upload says why it cannot reach a target that its format can", async () => {
  const { targets, target_refusals } = await server.upload(await silentVideo());
  expect(targets).not.toContain("mp3");
  expect(target_refusals).toMatchObject({ mp3: { error: expect.stringContaining("has no sound") } });
});
