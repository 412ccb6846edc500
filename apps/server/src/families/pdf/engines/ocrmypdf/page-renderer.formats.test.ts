import { writeFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { drawnPdf, pageTexts, SENTENCE } from "../../../../../test/pdf.ts";
import { program, scratchPath } from "../../../../../test/programs.ts";

/** A second plugin, which ends OCRmyPDF when it closes a file descriptor that is not open. */
const STRICT_CLOSE = `
import os
close = os.close
def strict_close(descriptor):
    try:
        close(descriptor)
    except OSError:
        os._exit(99)
os.close = strict_close
`;

test("no file descriptor is closed twice, which could close a file of another page's thread", async () => {
  const scan = await drawnPdf(`
page = page_of(width=400, height=200)
page.insert_image(page.rect, stream=scan_of("${SENTENCE}"))`);
  const [strict, result] = [scratchPath("strict_close.py"), scratchPath("result.pdf")];
  await writeFile(strict, STRICT_CLOSE);
  await program([
    ...["env", "PYTHONDONTWRITEBYTECODE=1", `PYTHONPATH=${import.meta.dirname}`, "OMP_THREAD_LIMIT=1", "ocrmypdf"],
    ...["--plugin", "page_renderer", "--plugin", "page_reader", "--plugin", strict],
    ...["--pdf-renderer", "sandwich", "--tesseract-config", "tsv", "--installed-languages", "{}", "--rotate-pages"],
    ...["--output-type", "pdf", "--optimize", "0", scan, result],
  ]);
  expect(await pageTexts(result)).toEqual([SENTENCE.trim()]);
});
