import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { describeOptions, TOOL_NAMES } from "@filewright/protocol/catalogue";
import { Command } from "commander";
import sharp from "sharp";
import { expect, test } from "vitest";
import { useServer } from "../../../test/harness.ts";
import { pageTexts, pdfOfWords } from "../../../test/pdf.ts";
import { enginesOf, sandboxesIn } from "../../../test/processes.ts";
import { program, scratchFolder } from "../../../test/programs.ts";
import { longVideo, smallPicture } from "../../../test/samples.ts";
import { FILEWRIGHT } from "../../../test/server-process.ts";
import { createKey } from "../../accounts/api-keys.ts";
import { VERSION } from "../../version.ts";
import { declareTools } from "./declare.ts";

const server = useServer({ FILEWRIGHT_ACCESS: "keys" });
const { content: png } = await smallPicture();

function start(cwd: string, args: string[], variables: Record<string, string> = {}) {
  const [node = "", ...rest] = FILEWRIGHT;
  const child = spawn(node, [...rest, ...args], { cwd, env: { ...process.env, ...variables } });
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { child, ended: ended.then(([stdout, stderr, [status]]) => ({ stdout, stderr, status })) };
}

async function remote(cwd: string, ...args: string[]) {
  const { key } = await createKey(server.running.service.database, "someone", "Tests");
  return start(cwd, args, { FILEWRIGHT_SERVER: server.url, FILEWRIGHT_API_KEY: key }).ended;
}

async function folderWith(files: Record<string, string | Buffer>) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
  return folder;
}

const listed = async (folder: string) => (await readdir(folder, { recursive: true })).sort();

test("alone, beside a server's settings, it converts a folder, reports bad files and leaves nothing behind", async () => {
  const gif = await sharp(png).resize(10).gif().toBuffer();
  const files = {
    "in/a.gif": gif,
    "in/a.png": png,
    "in/cut.png": png.subarray(0, 60),
    "in/é/-b.PNG": png,
    "in/.c.png": png,
  };
  const [folder, TMPDIR] = [await folderWith(files), scratchFolder()];
  const { FILEWRIGHT_DATA_DIR } = server.running.service.settings;
  const variables = { TMPDIR, FILEWRIGHT_DATA_DIR, PORT: new URL(server.url).port, FILEWRIGHT_TOOLS: "ocr" };
  const args = ["convert", "in", "gone.png", "--to", "JPG", "--out", "out", "--json"];
  const { stdout, status } = await start(folder, args, variables).ended;

  expect(JSON.parse(stdout)).toMatchObject([
    { input: "in/a.gif", status: "succeeded", outputs: [{ path: "out/a.jpg" }] },
    { input: "in/a.png", outputs: [{ path: "out/a (2).jpg" }] },
    { input: "in/cut.png", status: "failed", code: "damaged_file", outputs: [] },
    { input: "in/é/-b.PNG", outputs: [{ path: "out/é/-b.jpg" }] },
    { input: "gone.png", status: "failed", error: expect.stringContaining("cannot be read") },
  ]);
  expect(await sharp(join(folder, "out/a.jpg")).metadata()).toMatchObject({ format: "jpeg", width: 10 });
  expect([status, await listed(TMPDIR)]).toEqual([1, []]);
});

test("a file is replaced only by force, an input never, and the server keeps nothing", async () => {
  const folder = await folderWith({ "a.png": png, "a.webp": "precious", "b.png": png });
  const refused = await remote(folder, "convert", "a.png", "b.png", "--to", "webp");
  expect(refused).toMatchObject({ status: 1, stdout: "b.webp\n", stderr: expect.stringContaining("a.webp exists") });
  expect(await readFile(join(folder, "a.webp"), "utf8")).toBe("precious");

  expect((await remote(folder, "convert", "a.png", "--to", "webp", "--force")).status).toBe(0);
  expect((await sharp(join(folder, "a.webp")).metadata()).format).toBe("webp");
  expect((await remote(folder, "convert", "a.png", "--to", "png", "--width", "4", "--force")).stdout).toBe(
    "a-convert.png\n",
  );
  expect(await readFile(join(folder, "a.png"))).toEqual(png);
  expect(await listed(join(server.running.service.settings.FILEWRIGHT_DATA_DIR, "files"))).toEqual([]);
});

test("an archive with one file in the way is not half unpacked", async () => {
  const folder = await folderWith({ "a.txt": "new", "b.txt": "new", "both/b.txt": "precious" });
  await program(["bsdtar", "-caf", "both.zip", "a.txt", "b.txt"], { cwd: folder });
  expect((await remote(folder, "extract", "both.zip")).status).toBe(1);
  expect(await listed(join(folder, "both"))).toEqual(["b.txt"]);
});

test("an option for each file is repeated in their order", async () => {
  const [folder, pdf] = [scratchFolder(), await pdfOfWords(["one", "two"])];
  await remote(folder, "merge", pdf, pdf, "--pages", "2", "--pages", "", "--name", "all");
  expect((await pageTexts(join(folder, "all.pdf"))).map((page: string) => page.trim())).toEqual(["two", "one", "two"]);
});

test.each([
  [["--to", "jpg", "--quality", "best"], "“quality” must be a whole number from 1 to 100"],
  [["--to", "nonsense"], "unsupported"],
  [["--to", "jpg", "--out", "-"], "one result"],
  [["--to", "jpg", "--server", "example"], "https://"],
])("%j is refused once, before any file is read", async (flags, cause) => {
  const { stderr, status } = await start(scratchFolder(), ["convert", "a.png", "b.png", ...flags]).ended;
  expect([status, stderr.trim().split("\n")]).toEqual([1, [expect.stringContaining(cause)]]);
});

test("Ctrl-C ends the engines and leaves no file", async () => {
  const [folder, TMPDIR] = [scratchFolder(), scratchFolder()];
  const args = ["convert", await longVideo(), "--to", "webm", "--height", "2160", "--out", "."];
  const { child, ended } = start(folder, args, { TMPDIR });
  await expect.poll(() => enginesOf(child.pid ?? 0, /^ffmpeg /).length).toBeGreaterThan(0);
  child.kill("SIGINT");
  expect([(await ended).status, await listed(folder), await listed(TMPDIR)]).toEqual([130, [], []]);
  await expect.poll(() => sandboxesIn(TMPDIR)).toEqual([]);
});

test("a terminal gets a progress bar and the result's name", async () => {
  const terminal = ["python3", "-c", "import pty, sys; pty.spawn(sys.argv[1:])"];
  const cwd = await folderWith({ "a.png": png });
  const screen = await program([...terminal, ...FILEWRIGHT, "convert", "a.png", "--to", "gif"], { cwd });
  expect(screen).toMatch(/[░█]{20} \w+.* a\.png/);
  expect(screen).toContain("a.png → a.gif");
});

test("it tells its version, and every declared option has a flag", async () => {
  expect((await start(".", ["--version"]).ended).stdout).toBe(`${VERSION}\n`);
  const root = new Command();
  declareTools(root);
  for (const tool of TOOL_NAMES) {
    const flags = root.commands.find((command) => command.name() === tool)?.options.map(({ long }) => long);
    const names = describeOptions(tool).filter(({ name }) => name !== "url" && name !== "target_format");
    expect(flags).toEqual(expect.arrayContaining(names.map(({ name }) => `--${name.replaceAll("_", "-")}`)));
  }
});
