import { expect, test } from "vitest";
import { pdfOfWords } from "../../apps/server/test/pdf.ts";
import { press } from "../support/actions.ts";
import { pick, useFormHost, whenStatus } from "../support/field.ts";

const { open } = useFormHost();
const pdfs = Promise.all(["One", "Two"].map((word) => pdfOfWords([word], `${word}.pdf`)));
const form = (attributes: string) =>
  `<form method="post"><filewright-field name="cv" to="pdf" ${attributes}></filewright-field><button>Send</button></form>`;

test("a form that names no encoding sends the file, and not only its name", async () => {
  const { page, posted } = await open(form("combine"));
  await pick(page, ...(await pdfs));
  await whenStatus(page, "ready");
  await press(page, "Send");
  await expect.poll(() => posted.length).toBe(1);
  expect(await posted[0].get("cv").slice(0, 5).text()).toBe("%PDF-");
});
