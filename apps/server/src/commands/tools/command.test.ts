import { chmod, mkdir, readFile, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describeOptions, TOOL_NAMES } from "@filewright/protocol/catalogue";
import { Command } from "commander";
import sharp from "sharp";
import { expect, test } from "vitest";
import { folderWith, listed, onTerminal, start } from "../../../test/command.ts";
import { useServer } from "../../../test/harness.ts";
import { pageTexts, pdfOfWords } from "../../../test/pdf.ts";
import { enginesOf, sandboxesIn } from "../../../test/processes.ts";
import { program, scratchFolder } from "../../../test/programs.ts";
import { longVideo, smallPicture } from "../../../test/samples.ts";
import { createKey } from "../../accounts/api-keys.ts";
import { VERSION } from "../../version.ts";
import { declareTools } from "./declare.ts";

const server = useServer({ FILEWRIGHT_ACCESS: "keys" });
const { content: png } = await smallPicture();

async function remote(cwd: string, ...args: string[]) {
  const { key } = await createKey(server.running.service.database, "someone", "Tests");
  return start(cwd, args, { FILEWRIGHT_SERVER: server.url, FILEWRIGHT_API_KEY: key }).ended;
}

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

test("compressing in place keeps each name, spares every input, and leaves out its earlier results", async () => {
  const folder = await folderWith({ "a.png": png, "a.jpg": await sharp(png).jpeg().toBuffer() });
  for (const flags of [[], ["--force"]]) await remote(folder, "compress", ".", ...flags);
  expect(await listed(folder)).toEqual(["a-compress.jpg", "a-compress.png", "a.jpg", "a.png"]);

  await writeFile(join(folder, "a-compress.png"), "precious");
  await remote(folder, "compress", "a.png", "a-compress.png", "--force");
  expect(await readFile(join(folder, "a-compress.png"), "utf8")).toBe("precious");
});

test("--save-as names the only result, and so its format, and --out is always a folder", async () => {
  const folder = await folderWith({ "in/a.png": png });
  await mkdir(join(folder, "in/empty"));
  expect((await remote(folder, "convert", "in/a.png", "--to", "jpg", "--save-as", "b.JPEG")).stdout).toBe("b.JPEG\n");
  expect((await remote(folder, "convert", "in/a.png", "--to", "jpg", "-o", "all.jpg")).stdout).toBe("all.jpg/a.jpg\n");
  expect((await remote(folder, "convert", "in", "--to", "jpg", "--save-as", "b.png")).stderr).toContain("a .jpg file");
  await remote(folder, "archive", "in", "--save-as", "out/backup.tgz");
  const entries = await program(["tar", "-tzf", "out/backup.tgz"], { cwd: folder });
  expect(entries.split("\n")).toEqual(expect.arrayContaining(["in/a.png", "in/empty/"]));
});

test("a folder that holds no file is packed too", async () => {
  const folder = scratchFolder();
  await mkdir(join(folder, "plan/2027"), { recursive: true });
  expect((await remote(folder, "archive", "plan")).stdout).toBe("plan.zip\n");
  expect(await program(["bsdtar", "-tf", "plan.zip"], { cwd: folder })).toContain("plan/2027/\n");
});

test("formats takes a folder, and a missing key is named by its flag", async () => {
  const folder = await folderWith({ "in/a.png": png });
  expect((await remote(folder, "formats", "in")).stdout).toContain("in/a.png (png) can become:");
  const { stderr } = await start(folder, ["convert", "in", "--to", "jpg", "--server", server.url]).ended;
  expect(stderr).toContain("Give --key");
});

test("an archive with one file in the way is not half unpacked", async () => {
  const folder = await folderWith({ "a.txt": "new", "b.txt": "new", "both/b.txt": "precious" });
  await program(["bsdtar", "-caf", "both.zip", "a.txt", "b.txt"], { cwd: folder });
  expect((await remote(folder, "extract", "both.zip")).status).toBe(1);
  expect(await listed(join(folder, "both"))).toEqual(["b.txt"]);
});

test("an archive keeps its files' dates and permissions", async () => {
  const folder = await folderWith({ "kit/run.sh": "echo", "kit/key": "private" });
  const changed = new Date("2019-03-04T05:06:08Z");
  await Promise.all([chmod(join(folder, "kit/run.sh"), 0o755), chmod(join(folder, "kit/key"), 0o600)]);
  await utimes(join(folder, "kit/run.sh"), changed, changed);
  for (const format of ["zip", "7z", "tar.gz"]) {
    const out = scratchFolder();
    await remote(folder, "archive", "kit", "--format", format);
    await program(["bsdtar", "-xpf", join(folder, `kit.${format}`)], { cwd: out });
    const [script, key] = await Promise.all([stat(join(out, "kit/run.sh")), stat(join(out, "kit/key"))]);
    expect([script.mtime, script.mode & 0o777, key.mode & 0o777], format).toEqual([changed, 0o755, 0o600]);
  }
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
  [["--to", "jpg", "--out", "/dev/null"], "is a file"],
  [["--to", "jpg", "--save-as", "c.jpg"], "one result"],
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

test("a terminal gets a progress bar and the result's name, or a printed result alone", async () => {
  const cwd = await folderWith({ "a.png": png, "a.csv": "a,b\n1,2\n" });
  expect(await onTerminal(cwd, ["convert", "a.csv", "--to", "tsv", "--out", "-"])).toMatch(/^\W*a\tb\s+1\t2\s*$/);
  const screen = await onTerminal(cwd, ["convert", "a.png", "--to", "gif"]);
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

test("a tool from PDF to PDF takes a folder, and leaves out its own earlier results", async () => {
  const content = await readFile(await pdfOfWords(["a"]));
  const folder = await folderWith({ "a.pdf": content, "a-protected.pdf": "earlier" });
  const { stdout } = await remote(folder, "protect", ".", "--new-password", "key", "--allow", "none", "--force");
  expect(stdout.trim()).toBe("a-protected.pdf");
  expect(await pageTexts(join(folder, "a-protected.pdf"), "key")).toEqual(["a"]);
});
