import { posix, win32 } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { RawEntry } from "./entry.ts";
import { sanitise } from "./sanitise.ts";

const file = (name: string): RawEntry => ({ kind: "file", name, place: { file: name }, size: 1 });
const link = (name: string, target: string): RawEntry => ({ kind: "symlink", name, target, size: 0 });
const namesOf = (raw: RawEntry[], keptLinks = "none") => sanitise(raw, keptLinks).entries.map(({ name }) => name);

const pieces = fc.oneof(
  fc.constantFrom("/", "\\", "..", ".", "a", "b.txt", " (2)", "C:", " ", "\0", "\u202e", "東".repeat(90)),
  fc.string({ unit: "binary", maxLength: 2 }),
);
const anyName = fc.array(pieces, { maxLength: 6 }).map((parts) => parts.join(""));

test("whatever the names, every file is kept under a safe name of its own", () => {
  const property = fc.property(fc.array(anyName, { maxLength: 12 }), (raw) => {
    const names = namesOf([...raw, ...raw].map((name) => file(name)));
    expect(new Set(names).size).toBe(raw.length * 2);
    for (const name of names) {
      expect(posix.resolve("/in", name)).toBe(`/in/${name}`);
      expect(win32.resolve("D:\\in", name)).toMatch(/^D:\\in\\./s);
      expect(name).not.toMatch(/[\p{Cc}\\\u202e]/u);
      expect(name.split("/").filter((part) => Buffer.byteLength(part) > 255)).toEqual([]);
      expect(names.filter((other) => name.startsWith(`${other}/`))).toEqual([]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test("whatever the names, Windows can unpack every file of a ZIP, and none over another", () => {
  const awkward = fc.constantFrom(
    ...'/////\\:*?"<>|. _aAσςΣ',
    "é",
    "e\u0301",
    "NUL",
    "com1",
    ".txt",
    " (2)",
    "x".repeat(251),
  );
  const names = fc.array(
    fc.array(awkward, { maxLength: 4 }).map((parts) => parts.join("")),
    { maxLength: 30, size: "max" },
  );
  const property = fc.property(names, names, (files, folders) => {
    const raw = [...files.map(file), ...folders.map((name): RawEntry => ({ kind: "folder", name, size: 0 }))];
    const { entries } = sanitise(raw, "none", true);
    const onDisk = entries.map(
      ({ name, kind }) => name.normalize("NFD").toUpperCase() + (kind === "folder" ? "/" : ""),
    );
    const kept = onDisk.filter((name) => !name.endsWith("/"));
    expect([new Set(kept).size, new Set(entries.map(({ name }) => name)).size]).toEqual([files.length, entries.length]);
    expect(kept.filter((name) => onDisk.some((other) => other.startsWith(`${name}/`)))).toEqual([]);
    const parts = entries.flatMap(({ name }) => name.split("/"));
    expect(parts.filter((part) => /[\\:*?"<>|]|[. ]$|^$|^(nul|com1) *(\.|$)|.{256}/i.test(part))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a twin is numbered without taking another file's name, and a file gives way to a folder", () => {
  const raw = ["a.txt", "a.txt", "a (2).txt", "b.tar.gz", "b.tar.gz", "c", "c/d"].map((name) => file(name));
  expect(namesOf(raw)).toEqual(["a.txt", "a (3).txt", "a (2).txt", "b.tar.gz", "b (2).tar.gz", "c (2)", "c/d"]);
});

test("only links that end inside are kept", () => {
  const inside = [file("d/f"), link("d/up", ".."), link("to-file", "d/up/d/f")];
  const others = [
    link("absolute", "/d/f"),
    link("above", "../d/f"),
    link("above-by-way-of-a-link", "d/up/.."),
    link("through-a-file", "d/f/../f"),
    link("dangling", "none"),
    link("above-by-way-of-nothing", "none/../../f"),
    link("circle", "circle"),
  ];
  expect(namesOf([...inside, ...others], "all")).toEqual(["d/f", "d/up", "to-file", "dangling"]);
  const { entries, warnings } = sanitise([...inside, ...others], "none");
  expect(entries).toMatchObject([{ name: "d/f" }, { kind: "file", name: "to-file", place: { file: "d/f" } }]);
  expect(warnings.map(({ code, params }) => [code, params?.count])).toEqual([
    ["links_copied", 1],
    ["links_dropped", 8],
  ]);
});

test("a link to a folder leads straight to that folder's new name", () => {
  const raw = [file("a/b?/f"), link("a/top", ".."), link("c/short", "../a/top/a/b?"), link("c/out", "../..")];
  const links = sanitise(raw, "to_folders", true).entries.filter(({ kind }) => kind === "symlink");
  expect(links.map(({ name, target }) => `${name} -> ${target}`)).toEqual(["a/top -> ..", "c/short -> ../a/b_"]);
});

test("nothing is ever placed behind a link", () => {
  expect(namesOf([file("real/a"), link("door", "real"), file("door/b")], "all")).toEqual([
    "real/a",
    "door (2)",
    "door/b",
  ]);
});
