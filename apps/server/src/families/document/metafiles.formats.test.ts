import sharp from "sharp";
import { expect, test } from "vitest";
import { fromMarkdown, fromPython, withPartChanged } from "../../../test/documents/make.ts";
import { pdfText } from "../../../test/documents/read.ts";
import { useServer } from "../../../test/harness.ts";
import { program } from "../../../test/programs.ts";

const server = useServer();

/** Two inches by one, with a word in each half and nothing in its last tenth. */
const metafile = await fromPython(
  "a.wmf",
  `import functools, operator, struct
record = lambda kind, *words: struct.pack(f"<IH{len(words)}h", 3 + len(words), kind, *words)
text = lambda x, word: record(0x521, 6, *struct.unpack("<3h", word), 500, x)
font = record(0x2FB, -250, 0, 0, 0, 400, *[0] * 20) + record(0x12D, 0)
body = record(0x20B, 0, 0) + record(0x20C, 1440, 2880) + font + text(100, b"Harbor") + text(1500, b"unseen") + record(0)
head = struct.pack("<IH4hHI", 0x9AC6CDD7, 0, 0, 0, 2880, 1440, 1440, 0)
check = functools.reduce(operator.xor, struct.unpack("<10H", head))
open(path, "wb").write(head + struct.pack("<HHHHIHIH", check, 1, 9, 0x300, 9 + len(body) // 2, 1, 40, 0) + body)`,
);

async function cropped(name: string, part: string, percent: number) {
  const whole = await fromMarkdown(name, `Oslo\n\n![](${metafile}){width=1in height=1in}`);
  return withPartChanged(whole, name, part, ["<a:stretch", `<a:srcRect r="${percent}000"/><a:stretch`]);
}

test("what was cropped off a metafile is in no result, and one that loses only a margin stays a drawing", async () => {
  const half = await cropped("a.docx", "word/document.xml", 50);
  const { path } = await server.convert(half, "pdf");
  expect((await pdfText(path)).trim()).toBe("Oslo");
  expect(await program(["pdfimages", "-list", path])).toMatch(/image +300 +300 /);
  const slides = await cropped("a.pptx", "ppt/slides/slide1.xml", 50);
  for (const [source, target] of [
    [half, "md"],
    [half, "html"],
    [slides, "md"],
  ] as const) {
    const [, data = ""] = /base64,([\w+/=]+)/.exec(`${(await server.convert(source, target)).content}`) ?? [];
    expect(await sharp(Buffer.from(data, "base64")).metadata()).toMatchObject({
      width: expect.closeTo(600, -1),
      height: 600,
    });
  }
  const trimmed = await server.convert(await cropped("a.docx", "word/document.xml", 5), "pdf");
  expect(await pdfText(trimmed.path)).toMatch(/Harbor\s+unseen/);
});
