import { chmod, readFile, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { folderWith, listed, start } from "../../../test/command.ts";
import { useServer } from "../../../test/harness.ts";
import { ffmpeg, TONE } from "../../../test/media.ts";
import { program, scratchFolder } from "../../../test/programs.ts";
import { ALLOWED, content, FORBIDDEN, html, startSite } from "../../../test/site.ts";

// The tools have tests of their own. These check what the command makes of their inputs and results.

const server = useServer();
const tone = await readFile(await ffmpeg("tone.wav", TONE));

function run(cwd: string, args: string[], input: string | Buffer = "") {
  const { child, ended } = start(cwd, args, { FILEWRIGHT_SERVER: server.url });
  child.stdin.end(input);
  return ended;
}

test("capture takes a list on standard input, and no title hides its file or looks like a flag", async () => {
  const { origin } = await startSite(ALLOWED, {
    "/a": html("<title>.env tips</title>"),
    "/b": html("<title>-rf</title>"),
  });
  const folder = scratchFolder();
  const list = `${origin}/a\r\n${origin}/gone\n\n${origin}/b\n`;
  const { stderr, status } = await run(folder, ["capture", "-", "--format", "png", "--no-full-page"], list);
  expect([status, await listed(folder)]).toEqual([1, ["env tips.png", "rf.png"]]);
  expect(stderr).toMatch(/\/gone: .*404.*\n1 of 3 failed/);
});

test("with no server, a private address is refused with the setting that allows it", async () => {
  const site = await startSite(FORBIDDEN, {});
  const { stderr } = await start(scratchFolder(), ["capture", site.origin]).ended;
  expect([stderr, site.connections]).toEqual([expect.stringContaining(`FILEWRIGHT_ALLOWED_HOSTS=${FORBIDDEN}`), 0]);
});

test("a video's captions go to standard output, and its sound to a named file", async () => {
  const { origin } = await startSite(ALLOWED, {
    "/": html('<title>Talk</title><audio src="/tone.wav"><track kind="subtitles" srclang="en" src="/en.vtt"></audio>'),
    "/tone.wav": content("audio/wav", tone),
    "/en.vtt": content("text/vtt", "WEBVTT\n\n00:00.000 --> 00:01.000\nHello\n"),
  });
  const folder = scratchFolder();
  expect((await run(folder, ["youtube-transcript", origin, "--out", "-"])).stdout).toBe("Hello\n");
  expect((await run(folder, ["youtube-download", origin, "--save-as", "sound.mp3"])).stdout).toBe("sound.mp3\n");
  expect((await server.upload(join(folder, "sound.mp3"))).format).toBe("mp3");
});

test("ocr works as a filter", async () => {
  const scan = await sharp({ text: { text: "Harbour report", dpi: 400 } })
    .extend(40)
    .negate()
    .png()
    .toBuffer();
  expect((await run(scratchFolder(), ["ocr", "-", "--format", "txt"], scan)).stdout.trim()).toBe("Harbour report");
});

test("transcribing a folder again starts no job for what is done", async () => {
  const folder = await folderWith({ "done.wav": "never read", "done.txt": "precious", "new.wav": tone });
  expect(JSON.parse((await run(folder, ["transcribe", ".", "--json"])).stdout)).toMatchObject([
    { input: "done.wav", code: "file_exists" },
    { input: "new.wav", outputs: [{ path: "new.txt" }], warnings: [{ code: "no_speech" }] },
  ]);
});

test("extract restores dates and permissions", async () => {
  const folder = await folderWith({ "run.sh": "true", key: "secret" });
  await chmod(join(folder, "run.sh"), 0o4700);
  await chmod(join(folder, "key"), 0o600);
  const date = new Date("2020-02-03T04:05:07Z");
  await utimes(join(folder, "key"), date, date);
  await program(["bsdtar", "-cf", join(folder, "a.tar"), "-C", folder, "run.sh", "key"]);
  const { stdout } = await run(folder, ["extract", "a.tar", "--out", "out"]);
  const paths = stdout.trim().split("\n");
  const [script, key] = await Promise.all(paths.map((path) => stat(join(folder, path))));
  expect([script.mode & 0o7777, key.mode & 0o7777, key.mtime]).toEqual([0o700, 0o600, date]);
});
