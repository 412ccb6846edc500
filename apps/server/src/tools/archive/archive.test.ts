import { randomBytes } from "node:crypto";
import { chmod, mkdir, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { numbers } from "../../../test/archives/bytes.ts";
import { folderOf, readBack, textsOf } from "../../../test/archives/read-back.ts";
import { makeZip } from "../../../test/archives/zip.ts";
import { refusal, useServer } from "../../../test/harness.ts";
import { program, SEVEN_ZIP, scratchFolder, scratchPath } from "../../../test/programs.ts";

const server = useServer();
const text = (name: string, content = name) => ({ name, content });

test.each(["zip", "7z", "tar", "tar.gz", "tar.bz2", "tar.xz", "tar.zst"])(
  "%s keeps names in any script, folders, twins, and empty and broken files",
  async (format) => {
    const files = [
      text("Žofie 東京.txt"),
      text("a.txt", "1"),
      text("a.txt", "2"),
      text("-*@.x", ""),
      text("cut.pdf"),
      text("b"),
    ];
    const result = await server.run("archive", files, { format, paths: ["", "", "", "", ".dot\\ملف.pdf", "../b"] });
    expect(result).toMatchObject({ name: `archive.${format}`, warnings: ["entries_renamed"] });
    expect(await readBack(result.path)).toEqual({
      "Žofie 東京.txt": "Žofie 東京.txt",
      "a.txt": "1",
      "a (2).txt": "2",
      [format === "zip" ? "-_@.x" : "-*@.x"]: "",
      ".dot/ملف.pdf": "cut.pdf",
      b: "b",
    });
  },
);

test.each(["zip", "7z"])("%s opens only with its password", async (format) => {
  const password = "-pä $(ß) ";
  const { path } = await server.run("archive", [text("東京.txt", "lantern"), text("empty", "")], { format, password });
  await expect(readBack(path, "wrong")).rejects.toThrow("Wrong password");
  expect(await readBack(path, password)).toEqual({ "東京.txt": "lantern", empty: "" });
  expect(textsOf(await server.run("extract", [path], { password }))).toEqual({ "東京.txt": "lantern", empty: "" });
});

test.each(["zip", "7z", "tar.gz"])("%s takes empty folders, with files or alone", async (format) => {
  const alone = await server.run("archive", [], { format, folders: ["plan/2027/", "plan\\東京"] });
  expect(alone.name).toBe(`plan.${format}`);
  expect((await program(["bsdtar", "-tf", alone.path])).split("\n")).toEqual(
    expect.arrayContaining(["plan/2027/", "plan/東京/"]),
  );

  const options = { format, paths: ["trip/a.txt"], folders: ["trip/photos/raw", "trip"] };
  const { name, path } = await server.run("archive", [text("a")], options);
  expect(name).toBe(`trip.${format}`);
  expect((await program(["bsdtar", "-tf", path])).split("\n")).toContain("trip/photos/raw/");
});

test("a ZIP gets names that Windows allows, and the user is told", async () => {
  const paths = ["10:30.txt", "10_30.txt", "Read me.txt", "READ ME.txt", "Inc./con.txt"];
  const files = paths.map((path) => text("a", path));
  const tar = await server.run("archive", files, { format: "tar", paths });
  expect(tar.warnings).toEqual([]);
  for (const zip of [await server.run("archive", files, { paths }), await server.convert(tar.path, "zip")]) {
    expect(zip.job.warnings).toMatchObject([{ code: "entries_renamed", params: { count: 3 } }]);
    expect(await readBack(zip.path)).toEqual({
      "10_30 (2).txt": "10:30.txt",
      "10_30.txt": "10_30.txt",
      "Read me.txt": "Read me.txt",
      "READ ME (2).txt": "READ ME.txt",
      "Inc/con_.txt": "Inc./con.txt",
    });
  }
});

test("empty folders alone take a password, and nothing at all is refused", async () => {
  const { path } = await server.run("archive", [], { folders: ["a"], password: "x" });
  expect(await program(["bsdtar", "-tf", path])).toBe("a/\n");
  expect((await refusal(server.run("archive", [], { folders: ["/"] }))).code).toBe("invalid_request");
});

test("it is named after its only file or folder", async () => {
  expect((await server.run("archive", [text("Plan.txt")])).name).toBe("Plan.zip");
  expect((await server.run("archive", [text("a"), text("b")], { paths: ["v1.2/a", "v1.2/b"] })).name).toBe("v1.2.zip");
});

test("a ZIP compresses text and stores what would not shrink", async () => {
  const files = [text("words", "word ".repeat(1e5)), { name: "noise", content: randomBytes(5e5) }];
  const tar = await server.run("archive", files, { format: "tar" });
  for (const { path } of [await server.run("archive", files), await server.convert(tar.path, "zip")]) {
    const methods = (await program([SEVEN_ZIP, "l", "-slt", "-ba", path])).match(/(?<=Method = )\w+/g);
    expect(methods).toEqual(["Deflate", "Store"]);
  }
});

test.each([
  { format: "tar.gz", password: "x" },
  { password: "two\nlines" },
  { paths: ["a", "b"] },
  { dates: ["2026-13-01T00:00:00Z"] },
])("%j is refused", async (options) =>
  expect((await refusal(server.run("archive", [text("a")], options))).code).toBe("invalid_request"),
);

test("times, permissions and empty folders survive from one format to the next", async () => {
  const folder = await folderOf({ "run.sh": "echo" });
  await mkdir(join(folder, "hollow"));
  await chmod(join(folder, "run.sh"), 0o755);
  await utimes(join(folder, "run.sh"), 1_600_000_001, 1_600_000_001);
  let path = scratchPath("a.tgz");
  await program(["bsdtar", "-czf", path, "."], { cwd: folder });
  for (const format of ["7z", "zip", "tar.zst"]) ({ path } = await server.convert(path, format));

  const unpacked = scratchFolder();
  await program(["bsdtar", "-xf", path], { cwd: unpacked });
  const { mode, mtimeMs } = await stat(join(unpacked, "run.sh"));
  expect([mode & 0o100, mtimeMs]).toEqual([0o100, 1_600_000_001_000]);
  expect((await stat(join(unpacked, "hollow"))).isDirectory()).toBe(true);
});

test("a ZIP from Windows gives its exact time, not that of the clock on the wall", async () => {
  const ticks = (1_600_000_000 + 11_644_473_600) * 1e7;
  const extra = numbers([2, 0x000a], [2, 32], [4, 0], [2, 1], [2, 24], [8, ticks], [8, 0], [8, 0]);
  const { path } = await server.convert({ name: "a.zip", content: makeZip([{ name: "a", extra }]) }, "tar");
  const unpacked = scratchFolder();
  await program(["bsdtar", "-xf", path], { cwd: unpacked });
  expect((await stat(join(unpacked, "a"))).mtimeMs).toBe(1_600_000_000_000);
});

test.each([
  ["paper.pdf", "%PDF-1.4\n"],
  ["page.html", "<!doctype html><html><body>Hello"],
  ["drawing.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>'],
  ["BMW.txt", "words"],
  ["GIFs.txt", "words"],
  ["ID3 tags.txt", "words"],
])("an archive that begins with %s is still known as an archive", async (name, start) => {
  const content = Buffer.concat([Buffer.from(start), randomBytes(400_000)]);
  for (const format of ["tar", "zip", "tar.gz"]) {
    const { path } = await server.run("archive", [{ name, content }], { format });
    expect((await server.upload(path)).format).toBe(format);
  }
});
