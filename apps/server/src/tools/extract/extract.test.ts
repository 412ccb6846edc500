import { link, readdir, readFile, symlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { crc32, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { numbers } from "../../../test/archives/bytes.ts";
import { makeOldRar, makeRar } from "../../../test/archives/rar.ts";
import { makeLzh } from "../../../test/archives/rare.ts";
import { folderOf, readBack, textsOf } from "../../../test/archives/read-back.ts";
import { makeZip, type ZipMember } from "../../../test/archives/zip.ts";
import { refusal, type TestFile, useServer } from "../../../test/harness.ts";
import { program, SEVEN_ZIP, scratchFolder, scratchPath } from "../../../test/programs.ts";

const server = useServer();
const extract = (file: TestFile, options = {}) => server.run("extract", [file], options);
const codeFor = async (file: TestFile, options = {}) => (await refusal(extract(file, options))).code;
const zipOf = (...members: ZipMember[]) => ({ name: "a.zip", content: makeZip(members) });
const FILES = { "a.txt": "one ".repeat(50), "d/b.txt": "two", "d/empty": "", "z.txt": "three" };

async function packed(name: string, command: string[], folder?: string) {
  const output = scratchPath(name);
  await program([...command, output, "."], { cwd: folder ?? (await folderOf(FILES)) });
  return output;
}

async function encoded(text: string, encoding: string) {
  const script = "import sys; print(sys.argv[1].encode(sys.argv[2]).hex(), end='')";
  return Buffer.from(await program(["python3", "-c", script, text, encoding]), "hex");
}

test("a ZIP may have a script in front of it", async () => {
  const content = Buffer.concat([Buffer.from("#!/bin/sh\nexec unzip $0\n"), makeZip([{ name: "a", data: "x" }])]);
  expect(textsOf(await extract({ name: "a.zip", content }))).toEqual({ a: "x" });
});

describe("names", () => {
  test.each([
    ["cp932", "表計算/ソフト一覧.xls"],
    ["gbk", "新建文件夹/报告.docx"],
    ["big5", "照片/會議記錄.doc"],
    ["cp949", "보고서.hwp"],
    ["cp866", "Документы/Отчёт.doc"],
    ["cp850", "Größe März.xls"],
    ["utf-8", "Žofie 東京.txt"],
  ])("in %s are read without being told", async (encoding, name) => {
    const result = await extract(zipOf({ name: await encoded(name, encoding) }, { name: "Ünïcode" }));
    expect(Object.keys(textsOf(result))).toEqual([name, "Ünïcode"]);
    expect(result.warnings).toEqual(encoding === "utf-8" ? [] : ["names_encoding_guessed"]);
  });

  test("follow the encoding option, in a conversion too", async () => {
    const zip = zipOf({ name: await encoded("Öğrenci.txt", "cp857"), data: "x" });
    expect(await extract(zip, { encoding: "CP857" })).toMatchObject({ name: "Öğrenci.txt", warnings: [] });
    expect(await readBack((await server.convert(zip, "7z", { encoding: "cp857" })).path)).toEqual({
      "Öğrenci.txt": "x",
    });
    for (const encoding of ["klingon", "base64"]) expect(await codeFor(zip, { encoding })).toBe("invalid_request");
  });

  test("come from the Unicode field where a ZIP has one", async () => {
    const [name, unicode] = [Buffer.from("__.txt"), Buffer.from("東京.txt")];
    const extra = Buffer.concat([numbers([2, 0x7075], [2, unicode.length + 5], [1, 1], [4, crc32(name)]), unicode]);
    expect((await extract(zipOf({ name, extra }))).name).toBe("東京.txt");
  });

  test("come from a ZIP's directory where an entry's own header differs", async () => {
    const { content } = zipOf({ name: "d/a.txt", data: "x" });
    content.write("\\", content.indexOf("d/a.txt") + 1);
    expect(textsOf(await extract({ name: "a.zip", content }))).toEqual({ "d/a.txt": "x" });
  });

  test("are read from a Japanese LHA", async () => {
    const content = makeLzh([{ name: await encoded("写真の説明.txt", "cp932"), data: "x" }]);
    expect((await extract({ name: "a.lzh", content })).name).toBe("写真の説明.txt");
  });

  test("are read from an old Russian RAR", async () => {
    const content = makeOldRar([{ name: await encoded("Документы\\Отчёт.doc", "cp866"), data: "x" }]);
    expect((await extract({ name: "a.rar", content })).name).toBe("Документы/Отчёт.doc");
  });

  test("from Windows become folders, twins both survive, and none leads outside", async () => {
    const outside = scratchPath("escaped.txt");
    const names = ["dir\\", "dir\\a.txt", "dir/a.txt", "C:\\Users\\b.txt", `${"../".repeat(20)}${outside}`, "..\\c"];
    const result = await extract(zipOf(...names.map((name, index) => ({ name, data: index ? `${index}` : "" }))));
    expect(textsOf(result)).toEqual({
      "dir/a.txt": "1",
      "dir/a (2).txt": "2",
      "Users/b.txt": "3",
      [outside.slice(1)]: "4",
      c: "5",
    });
    expect(result.warnings).toEqual(["entries_renamed"]);
    expect(await readdir(dirname(outside))).toEqual([]);
  });

  test("of a single compressed file come from the upload", async () => {
    expect(textsOf(await extract({ name: "Daten 2.csv.GZ", content: gzipSync("a,b") }))).toEqual({
      "Daten 2.csv": "a,b",
    });
  });
});

describe("links", () => {
  test.each([
    ["a.tar.gz", ["bsdtar", "-czf"]],
    ["a.cpio", ["bsdtar", "--format=newc", "-cf"]],
    ["a.iso", ["bsdtar", "--format=iso9660", "-cf"]],
    ["a.zip", ["bsdtar", "--format=zip", "-cf"]],
    ["a.7z", [SEVEN_ZIP, "a", "-snl"]],
  ])("in %s become copies, unless they lead outside", async (name, command) => {
    const folder = await folderOf({ "d/real": "data", z: "last" });
    await symlink("d/real", join(folder, "soft"));
    await link(join(folder, "d/real"), join(folder, "hard"));
    await symlink(join(await folderOf({ secret: "private" }), "secret"), join(folder, "out"));
    const archive = await packed(name, command, folder);
    const files = { "d/real": "data", soft: "data", hard: "data", z: "last" };
    const result = await extract(archive);
    expect([textsOf(result), result.warnings]).toEqual([files, ["links_copied", "links_dropped"]]);
    expect(await readBack((await server.convert(archive, "tar")).path)).toEqual({ ...files, soft: "-> d/real" });
  });

  test("to a folder are kept in every archive, and a TAR keeps owners and links to nothing", async () => {
    const folder = await folderOf({ "versions/a/lib": "code" });
    await symlink("a", join(folder, "versions/current"));
    await symlink("lib.so.1", join(folder, "lib.so"));
    const archive = await packed(
      "a.tar",
      ["bsdtar", "--uid=70", "--uname=ferry", "--gid=71", "--gname=crew", "-cf"],
      folder,
    );
    const files = { "versions/a/lib": "code", "versions/current": "-> a" };
    for (const target of ["zip", "7z"]) {
      expect(await readBack((await server.convert(archive, target)).path)).toMatchObject(files);
    }
    const { path, warnings } = await server.convert(archive, "tar.gz");
    expect(await readBack(path)).toMatchObject({ ...files, "lib.so": "-> lib.so.1" });
    const lines = (await program(["bsdtar", "-tvf", path])).trim().split("\n");
    expect([lines.filter((line) => !/ ferry +crew /.test(line)), warnings]).toEqual([[], []]);
  });

  test("in a RAR do the same", async () => {
    const content = makeRar([
      { name: "a", data: "x" },
      { name: "b", link: "a" },
      { name: "c", link: "../a" },
    ]);
    expect(textsOf(await extract({ name: "a.rar", content }))).toEqual({ a: "x", b: "x" });
  });
});

describe("passwords", () => {
  const members = Object.entries(FILES).map(([name, data]) => ({ name, data }));
  const rar = (hidesNames: boolean) => ({
    name: "a.rar",
    content: makeRar(members, { password: "-pä ß", hidesNames }),
  });

  test.each<[string, string, () => Promise<TestFile> | TestFile]>([
    ["ZipCrypto", "open", () => packed("a.zip", [SEVEN_ZIP, "a", "-popen"])],
    [
      "an AES ZIP",
      "-pä ß",
      () => packed("a.zip", ["bsdtar", "-a", "--options=encryption=aes256", "--passphrase=-pä ß", "-cf"]),
    ],
    ["7z", "-pä ß", () => packed("a.7z", [SEVEN_ZIP, "a", "-p-pä ß"])],
    ["7z with hidden names", "-pä ß", () => packed("a.7z", [SEVEN_ZIP, "a", "-p-pä ß", "-mhe=on"])],
    ["RAR", "-pä ß", () => rar(false)],
    ["RAR with hidden names", "-pä ß", () => rar(true)],
  ])("open %s", async (_, password, make) => {
    const file = await make();
    expect((await server.upload(file)).details.locked).toBe(true);
    expect(await codeFor(file)).toBe("password_required");
    expect(await codeFor(file, { password: "wrong" })).toBe("wrong_password");
    expect((await refusal(server.convert(file, "tar", { password: "wrong" }))).code).toBe("wrong_password");
    expect(textsOf(await extract(file, { password }))).toEqual(FILES);
    const converted = await server.convert(file, "tar", { password });
    expect([await readBack(converted.path), converted.warnings]).toEqual([FILES, ["archive_unprotected"]]);
  });

  test.each(["zip", "7z"])("are kept in a %s", async (target) => {
    const { path, warnings } = await server.convert(rar(true), target, { password: "-pä ß" });
    expect([await readBack(path, "-pä ß"), warnings]).toEqual([FILES, []]);
    await expect(readBack(path, "wrong")).rejects.toThrow(/Wrong password/);
  });
});

test.each(["Deflate64", "BZip2", "LZMA", "PPMd"])("a ZIP packed with %s opens", async (method) => {
  expect(textsOf(await extract(await packed("a.zip", [SEVEN_ZIP, "a", `-mm=${method}`])))).toEqual(FILES);
});

test("a RAR 2 with comments on its files opens, unless a header has changed", async () => {
  const content = makeOldRar(["first", "second"].map((name) => ({ name, data: "x", comment: "Read me" })));
  expect(textsOf(await extract({ name: "a.rar", content }))).toEqual({ first: "x", second: "x" });
  content.write("X", content.indexOf("second"));
  expect(await codeFor({ name: "a.rar", content })).toBe("damaged_file");
});

test("a document and a comic open as the archives they are", async () => {
  const document = scratchPath("a.docx");
  await program(["pandoc", "-o", document], { input: "Lantern" });
  expect(textsOf(await extract(document))["word/document.xml"]).toContain("Lantern");
  const comic = { name: "a.cbr", content: makeRar([{ name: "notes.txt", data: "x" }]) };
  expect(textsOf(await extract(comic))).toEqual({ "notes.txt": "x" });
});

describe("bad input", () => {
  async function expectDamaged(file: TestFile) {
    expect(await codeFor(file)).toBe("damaged_file");
    expect((await refusal(server.convert(file, "tar"))).code).toBe("damaged_file");
  }

  test("that is no archive, empty or one part of several is told so", async () => {
    expect(await codeFor({ name: "a.txt", content: "Some words." })).toBe("unsupported_conversion");
    expect(await codeFor({ name: "a.zip", content: "" })).toBe("empty_file");
    expect(await codeFor(zipOf())).toBe("empty_file");
    const part = { name: "a.part1.rar", content: makeRar([{ name: "a", data: "x" }], { isVolume: true }) };
    expect((await refusal(extract(part))).error).toContain("split archive");
  });

  test.each<[string, (data: string) => Promise<Buffer> | Buffer]>([
    ["a.rar", (data) => makeRar([{ name: "a", data }])],
    ["a.lzh", (data) => makeLzh([{ name: "a", data }])],
    ["a.gz", (data) => gzipSync(data, { level: 0 })],
    [
      "a.tar.gz",
      async (a) =>
        gzipSync(await readFile(await packed("a.tar", ["bsdtar", "-cf"], await folderOf({ a }))), { level: 0 }),
    ],
    ["a.zip", async (a) => readFile(await packed("a.zip", [SEVEN_ZIP, "a", "-mx=0"], await folderOf({ a })))],
    ["a.7z", async (a) => readFile(await packed("a.7z", [SEVEN_ZIP, "a", "-mx=0"], await folderOf({ a })))],
  ])("with one changed byte in %s gives no partial result", async (name, make) => {
    const content = await make("lantern".repeat(1000));
    content.write("X", content.lastIndexOf("lantern"));
    await expectDamaged({ name, content });
  });

  test.each([makeRar, makeOldRar])("that is a RAR cut off between two files is damaged", async (make) => {
    const whole = make([
      { name: "first", data: "x" },
      { name: "second", data: "y" },
    ]);
    const content = whole.subarray(0, whole.indexOf("second") - 10);
    expect(await codeFor({ name: "a.rar", content })).toBe("damaged_file");
  });

  test.each([0, 10, 2e6])("that states %i bytes for a million is damaged", async (statedSize) => {
    await expectDamaged(zipOf({ name: "a", data: Buffer.alloc(1e6), statedSize }));
  });
});

describe("past a limit", () => {
  const data = scratchFolder();
  const strict = useServer({
    FILEWRIGHT_DATA_DIR: data,
    FILEWRIGHT_MAX_ARCHIVE_ENTRIES: "5",
    FILEWRIGHT_MAX_UNPACKED_BYTES: "3000000",
  });
  const large = Buffer.alloc(2e6);

  test.each<[string, () => Promise<TestFile> | TestFile]>([
    ["entries", () => zipOf(...[..."abcdef"].map((name) => ({ name })))],
    ["stated bytes", () => zipOf({ name: "a", data: large }, { name: "b", data: large })],
    ["bytes in a tar", async () => packed("a.tar.xz", ["bsdtar", "-cJf"], await folderOf({ a: large, b: large }))],
    ["bytes that nothing states", () => ({ name: "a.gz", content: gzipSync(Buffer.alloc(4e6)) })],
    ["copies of links", () => zipOf({ name: "a", data: large }, { name: "b", data: "a", mode: 0o120777 })],
    ["a path's length", () => zipOf({ name: "a/".repeat(3000) })],
  ])("on %s, nothing is left behind", async (_, make) => {
    const file = await make();
    expect((await refusal(strict.run("extract", [file]))).code).toBe("limit_exceeded");
    expect((await refusal(strict.convert(file, "7z"))).code).toBe("limit_exceeded");
    const left = async () =>
      (await readdir(data, { recursive: true })).filter((path) => /(^|\/)(job|request)-/.test(path));
    await expect.poll(left).toEqual([]);
  });
});
