import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { folderOf, readBack } from "../../../../../test/archives/read-back.ts";
import { refusal, useServer } from "../../../../../test/harness.ts";
import { program, scratchPath } from "../../../../../test/programs.ts";
import { sourcePath } from "../../../../paths.ts";

const server = useServer();

async function tarOf(files: Record<string, string>) {
  const path = scratchPath("part.tar");
  await program(["bsdtar", "-cf", path, "--format=ustar", ...Object.keys(files)], { cwd: await folderOf(files) });
  return readFile(path);
}

test("members behind a tar's end mark are kept, and other bytes there are passed over", async () => {
  const joined = Buffer.concat([await tarOf({ "a.txt": "one" }), await tarOf({ "b.txt": "two" })]);
  for (const content of [
    gzipSync(joined),
    ...[9, 900].map((n) => Buffer.concat([joined, Buffer.alloc(n, "signed")])),
  ]) {
    const { path } = await server.convert({ name: "joined", content }, "zip");
    expect(await readBack(path)).toEqual({ "a.txt": "one", "b.txt": "two" });
  }
});

test("a damaged header among the members is not taken for the end", async () => {
  const content = (await tarOf({ "a.txt": "1", "b.txt": "2", "c.txt": "3" })).fill("?", 1024, 1200);
  expect((await refusal(server.convert({ name: "a.tar", content }, "zip"))).code).toBe("damaged_file");
});

test("the check of a new archive names a member that is absent or short, however far in", async () => {
  const sizes = { "large.bin": 17 * 2 ** 20, "last.txt": 3 };
  const folder = await folderOf({
    "archive.tar.gz": gzipSync(await tarOf({ "large.bin": "0".repeat(sizes["large.bin"]), "last.txt": "end" })),
  });
  const missingFrom = async (wanted: Record<string, number>) => {
    const lines = Object.entries(wanted).map(([name, size]) => JSON.stringify({ name, kind: "file", size }));
    await writeFile(join(folder, "entries.jsonl"), lines.join("\n"));
    const script = `import sys; sys.dont_write_bytecode = True; sys.path += sys.argv[1:]; import archive_checking
missing = archive_checking.find_missing({"path": "archive.tar.gz", "format": "tar.gz", "maxEntries": 9})
open("missing", "w").write(str(missing))`;
    const modules = ["families/archive/engines/archives/python", "platform/sandbox/python"].map(sourcePath);
    await program(["python3", "-c", script, ...modules], { cwd: folder });
    return readFile(join(folder, "missing"), "utf8");
  };
  expect(await missingFrom(sizes)).toBe("None");
  expect(await missingFrom({ ...sizes, "last.txt": 4 })).toBe("last.txt");
  expect(await missingFrom({ ...sizes, "gone.txt": 0 })).toBe("gone.txt");
});

test("the check that follows a tar as it is written finds a file that is cut off", async () => {
  const folder = await folderOf({
    whole: gzipSync(await tarOf({ "a.txt": "one" })),
    "entries.jsonl": JSON.stringify({ name: "a.txt", kind: "file", size: 3 }),
  });
  const script = `import sys; sys.dont_write_bytecode = True; sys.path += sys.argv[1:]; import archive_live_check, pathlib
def missing(end, size):
    request = {"output": f"packed{end}{size}", "tarBytes": size, "target": "tar.gz"}
    archive_live_check.pack = lambda _: pathlib.Path(request["output"]).write_bytes(open("whole", "rb").read()[:end])
    return archive_live_check.pack_and_check(request)["missing"]
pathlib.Path("missing").write_text(" ".join(str(missing(end, size)) for size in (3, 2**30) for end in (None, -4, 0)))`;
  const modules = ["families/archive/engines/archives/python", "platform/sandbox/python"].map(sourcePath);
  await program(["python3", "-c", script, ...modules], { cwd: folder });
  expect(await readFile(join(folder, "missing"), "utf8")).toBe("None a.txt a.txt None a.txt a.txt");
});

test.each([undefined, "secret"])("a ZIP keeps its comments, with the password %s", async (password) => {
  const [source, folder] = [scratchPath("a.zip"), await folderOf({ "a.txt": "one", "b.txt": "two" })];
  const protection = password ? ["--options", "zip:encryption=aes256", "--passphrase", password] : [];
  await program(["bsdtar", "--format=zip", ...protection, "-cf", source, "a.txt", "b.txt"], { cwd: folder });
  const python = (code: string, path: string) =>
    program(["python3", "-c", `import sys, zipfile\nwith zipfile.ZipFile(sys.argv[1], "a") as z: ${code}`, path]);
  await python("z.comment = 'Bodø'.encode(); z.infolist()[1].comment = b'Second'", source);
  const { path } = await server.convert({ name: "a.jar", content: await readFile(source) }, "zip", {
    password,
    encoding: "utf-8",
  });
  expect(await readFile(path)).not.toEqual(await readFile(source));
  const printed = await python("print(z.comment.decode(), [one.comment for one in z.infolist()])", path);
  expect(printed.trim()).toBe("Bodø [b'', b'Second']");
});

test("a TAR holds names and times on both sides of what its plain header can", async () => {
  const files = Object.fromEntries([99, 100, 101, 200].map((length) => ["n".repeat(length), "x".repeat(length * 5)]));
  const all = { ...files, "Bodø.txt": "x".repeat(512) };
  const dates = ["1960-01-01", "1970-01-01", "2026-05-01", "2250-01-01", "2026-05-01"].map((day) => `${day}T00:00:00Z`);
  const inputs = Object.values(all).map((content) => ({ name: "a", content }));
  const { path } = await server.run("archive", inputs, { format: "tar.gz", paths: Object.keys(all), dates });
  expect(await readBack(path)).toEqual(all);
  const list = "import sys, tarfile; print(*(int(one.mtime) for one in tarfile.open(sys.argv[1])))";
  const times = (await program(["python3", "-c", list, path])).split(" ").map(Number);
  expect(times).toEqual(dates.map((date) => Date.parse(date) / 1000));
});
