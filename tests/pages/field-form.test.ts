import { expect, test } from "vitest";
import { pdfOfWords } from "../../apps/server/test/pdf.ts";
import { press } from "../support/actions.ts";
import { pick, useFormHost, whenStatus } from "../support/field.ts";
import { pauseRequests, see } from "../support/site.ts";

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

test("form.submit() stops at an error, and waits for the work", async () => {
  const { page, posted } = await open(form('accept="pdf"'));
  const submit = () => page.evaluate(() => document.forms[0].submit());
  await page
    .locator(".fw-file-input")
    .setInputFiles({ name: "a.mp3", mimeType: "audio/mpeg", buffer: Buffer.alloc(9) });
  await whenStatus(page, "failed");
  await submit();

  const release = await pauseRequests(page, /\/api\/jobs$/);
  await pick(page, (await pdfs)[0]);
  await submit();
  await see(page, "The form will be sent when the file is ready.");
  release();
  await expect.poll(() => posted.map((data) => data.get("cv").name)).toEqual(["One.pdf"]);
});
