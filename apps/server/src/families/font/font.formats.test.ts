import { writeFile } from "node:fs/promises";
import { FONT_FORMATS } from "@filewright/protocol/catalogue";
import { expect } from "vitest";
import { expectLetter, makeFont } from "../../../test/fonts.ts";
import { refusal, useServer } from "../../../test/harness.ts";
import { cutOff } from "../../../test/pictures.ts";
import { program, scratchPath } from "../../../test/programs.ts";
import { provesFormats } from "../../../test/proves-formats.ts";

const server = useServer();

async function byFontForge(name: string, kind: "truetype" | "postscript") {
  const path = scratchPath(name);
  const script = `import fontforge, sys; fontforge.open(sys.argv[1]).${name.endsWith("sfd") ? "save" : "generate"}(sys.argv[2])`;
  await program(["python3", "-c", script, await makeFont(kind, "card.otf"), path]);
  return path;
}

async function provesRead(id: string, file: string) {
  expect((await server.upload(file)).format).toBe(id);
  for (const target of ["ttf", "woff2"]) await expectLetter((await server.convert(file, target)).path);
  expect((await refusal(server.convert(await cutOff(file), "ttf"))).code).toBe("damaged_file");
}

const written = async (id: string) => server.convert(await makeFont("postscript", "card.woff"), id);

async function provesBothWays(id: string, kind: "truetype" | "postscript" = "truetype") {
  await provesRead(id, await makeFont(kind, `card.${id}`));
  expect((await expectLetter((await written(id)).path)).flavor).toBe(id.startsWith("woff") ? id : null);
}

provesFormats(FONT_FORMATS, {
  ttf: () => provesBothWays("ttf"),
  otf: () => provesBothWays("otf", "postscript"),
  woff: () => provesBothWays("woff"),
  woff2: () => provesBothWays("woff2"),
  ttx: () => provesBothWays("ttx"),
  ttc: async () => provesRead("ttc", await makeFont("collection", "card.ttc")),
  dfont: async () => provesRead("dfont", await byFontForge("card.dfont", "truetype")),
  pfa: async () => provesRead("pfa", await byFontForge("card.pfa", "postscript")),
  pfb: async () => provesRead("pfb", await byFontForge("card.pfb", "postscript")),
  sfd: async () => provesRead("sfd", await byFontForge("card.sfd", "postscript")),

  async eot() {
    const made = scratchPath("card.eot");
    await program(["sh", "-c", 'mkeot "$1" > "$2"', "sh", await makeFont("truetype", "card.ttf"), made]);
    await provesRead("eot", made);

    const { path, content } = await written("eot");
    expect(await program(["eotinfo", path])).toMatch(/FamilyName:\s+Card/);
    const inner = scratchPath("inner.ttf");
    await writeFile(inner, content.subarray(-content.readUInt32LE(4)));
    expect((await expectLetter(inner)).tables).toContain("glyf");
  },
});
