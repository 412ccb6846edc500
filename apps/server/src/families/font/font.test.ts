import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { expectLetter, makeFont } from "../../../test/fonts.ts";
import { refusal, useServer } from "../../../test/harness.ts";
import { cutOff } from "../../../test/pictures.ts";

const server = useServer();

test.each([
  ["postscript", "card.otf", "ttf", "glyf"],
  ["postscript", "card.woff", "ttf", "glyf"],
  ["truetype", "card.woff2", "otf", "CFF "],
] as const)("%s outlines in %s are redrawn for %s, with kerning and ligatures", async (kind, name, target, table) => {
  const { path, warnings } = await server.convert(await makeFont(kind, name), target);
  expect((await expectLetter(path)).tables).toEqual(expect.arrayContaining([table, "GPOS", "GSUB"]));
  expect(warnings).toEqual(kind === "postscript" ? ["hinting_lost"] : []);
});

test("a web font keeps its outlines as they are", async () => {
  const { path, warnings } = await server.convert(await makeFont("postscript", "card.otf"), "woff2");
  expect(await expectLetter(path)).toMatchObject({ flavor: "woff2", tables: expect.arrayContaining(["CFF "]) });
  expect(warnings).toEqual([]);
});

test("WOFF2 keeps the flag of overlapping contours", async () => {
  const { path } = await server.convert(await makeFont("overlapping-truetype", "card.ttf"), "woff2");
  expect(await expectLetter(path)).toMatchObject({ flavor: "woff2", overlaps: true });
});

test.each([
  ["woff", "woff2"],
  ["woff2", "woff"],
])("the vendor's metadata goes from %s to %s", async (source, target) => {
  const { path } = await server.convert(await makeFont("truetype", `card.${source}`), target);
  expect((await expectLetter(path)).metadata).toContain('<vendor name="Card"/>');
});

test.each(["otf", "woff2"])("a variable TrueType font still varies as %s", async (target) => {
  await expectLetter((await server.convert(await makeFont("variable-truetype", "card.ttf"), target)).path, 470);
});

test("a variable PostScript font still varies with TrueType outlines", async () => {
  const { path } = await server.convert(await makeFont("variable-postscript", "card.otf"), "ttf");
  expect((await expectLetter(path, 850)).tables).toEqual(expect.arrayContaining(["glyf", "gvar"]));
});

test("a collection gives each font under its name", async () => {
  const { outputs } = await server.convert(await makeFont("collection", "card.ttc"), "woff");
  expect(outputs.map(({ name }) => name)).toEqual(["card-01-Card.woff", "card-02-Card Wide.woff"]);
  await expectLetter(outputs[1]?.path ?? "", 650);
});

test("PostScript outlines named .ttf are an OTF", async () => {
  const content = await readFile(await makeFont("postscript", "card.otf"));
  expect((await server.upload({ name: "card.ttf", content })).format).toBe("otf");
});

test("a font that lacks only its last bytes is damaged", async () => {
  const cut = await cutOff(await makeFont("truetype", "card.ttf"), 0.97);
  expect((await refusal(server.convert(cut, "woff"))).code).toBe("damaged_file");
});
