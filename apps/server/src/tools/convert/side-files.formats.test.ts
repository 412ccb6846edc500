import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { folderWith, listed, start } from "../../../test/command.ts";
import { fromMarkdown } from "../../../test/documents/make.ts";
import { useServer } from "../../../test/harness.ts";
import { program } from "../../../test/programs.ts";

const server = useServer();
const linksOf = (markdown: Buffer) =>
  [...markdown.toString().matchAll(/!\[.*?\]\((.*?)\)/g)].map(([, link = ""]) => link);

/** A Word file that has the same picture twice. */
async function illustrated(background: string) {
  const picture = await sharp({ create: { width: 8, height: 8, channels: 3, background } })
    .png()
    .toBuffer();
  const image = `![A flag](data:image/png;base64,${picture.toString("base64")})`;
  const content = await readFile(await fromMarkdown("a.docx", `See${image}and ${image}.`));
  return { name: "Отчёт (1) 年.docx", content, picture };
}
const [red, blue] = [await illustrated("red"), await illustrated("blue")];

test("pictures are embedded by default, and leave their description when they are omitted", async () => {
  const address = `data:image/png;base64,${red.picture.toString("base64")}`;
  expect(linksOf((await server.convert(red, "md")).content)).toEqual([address, address]);
  const { content, warnings } = await server.convert(red, "md", { pictures: "omit" });
  expect([content.toString(), warnings]).toEqual(["See A flag and A flag.\n", ["styling_lost"]]);
  expect((await server.convert(red, "md", { page_marks: true })).warnings).toContain("option_ignored");
});

test("in one ZIP, documents of the same name each link to their own picture", async () => {
  const jobs = [
    await server.convert(red, "md", { pictures: "files" }),
    await server.run("prepare", [blue], { target_format: "md", pictures: "files" }),
  ];
  const files = jobs.flatMap(({ outputs }) => outputs.map(({ file }) => file));
  const { path } = await server.download(await server.json("POST", "/api/bundles", { files }));
  await program(["python3", "-m", "zipfile", "-e", path, dirname(path)]);
  for (const [name, { picture }] of [
    ["Отчёт (1) 年.md", red],
    ["Отчёт (1) 年 (2).md", blue],
  ] as const) {
    const [link = "", again] = linksOf(await readFile(join(dirname(path), name)));
    expect([link, again]).toEqual([expect.stringMatching(/^Отчёт-1-年-01-\w{8}\.png$/), link]);
    expect(await readFile(join(dirname(path), link))).toEqual(picture);
  }
});

test("the command saves pictures beside each document, and does not convert them in a second run", async () => {
  const folder = await folderWith({ "in/a b.docx": red.content, "in/é/a b.docx": blue.content });
  const run = (...args: string[]) =>
    start(folder, ["convert", ...args, "--pictures", "files"], { FILEWRIGHT_SERVER: server.url }).ended;
  expect(await run("in", "--to", "md")).toMatchObject({ status: 0 });
  expect(await run("in", "--to", "md", "--force")).toMatchObject({ status: 0 });
  expect(await listed(folder)).toHaveLength(8);
  expect(await run("in/a b.docx", "--to", "md", "--save-as", "out/notes.md")).toMatchObject({ status: 0 });
  for (const [path, { picture }] of [
    ["in/a b.md", red],
    ["in/é/a b.md", blue],
    ["out/notes.md", red],
  ] as const) {
    const [link = ""] = linksOf(await readFile(join(folder, path)));
    expect(await readFile(join(folder, dirname(path), link))).toEqual(picture);
  }
});
