import { readFile, writeFile } from "node:fs/promises";
import { createClient } from "@filewright/sdk";
import { expect, test } from "vitest";
import { later, newKey, newUser } from "../../apps/server/test/accounts/users.ts";
import { pageTexts, pdfOfWords } from "../../apps/server/test/pdf.ts";
import { scratchPath } from "../../apps/server/test/programs.ts";
import { ALLOWED, answer, startSite } from "../../apps/server/test/site.ts";
import { press } from "../support/actions.ts";
import { pick, useFormHost, whenStatus } from "../support/field.ts";
import { pauseRequests, see } from "../support/site.ts";

const { open, server } = useFormHost();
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

test("a refused delivery is tried again with a new URL, and an expired token with a new token", async () => {
  const { api } = await newKey(await newUser(server));
  const storage = await startSite(ALLOWED, { "/expired": answer(403), "/fresh": answer(200) });
  const limits = { tools: ["prepare"], subject: "ann", deliver_origins: [storage.origin] };
  const newToken = async () => (await api.json("POST", "/api/tokens", limits)).token;
  const { page, posted } = await open(form(`submit="job" token="${await newToken()}"`));
  const field = page.locator("filewright-field");
  await field.evaluate((field, origin) => {
    const paths = ["/expired"];
    field.deliverTo = () => origin + (paths.pop() ?? "/fresh");
  }, storage.origin);
  await pick(page, (await pdfs)[0]);
  await see(page, "The file could not be stored.");

  later(20);
  await press(page, "Try again");
  await page.getByRole("alert").filter({ hasText: "permission to convert has run out" }).waitFor();
  await field.evaluate((field, token) => (field.token = async () => token), await newToken());
  await press(page, "Try again");
  await press(page, "Send");
  await expect.poll(() => posted.length).toBe(1);
  expect(await api.json("GET", `/api/jobs/${posted[0].get("cv")}`)).toMatchObject({
    status: "succeeded",
    subject: "ann",
  });
  expect(storage.asked).toEqual(["/expired", "/fresh"]);
});

test("after Back, a job that the backend has taken and deleted is made again", async () => {
  const { page, posted } = await open(form('submit="job"'));
  await pick(page, (await pdfs)[0]);
  await press(page, "Send");
  await expect.poll(() => posted.length).toBe(1);
  await server.request("DELETE", `/api/jobs/${posted[0].get("cv")}`);
  // Playwright turns the back/forward cache off, so these are its events.
  await page.evaluate(() => {
    for (const type of ["pagehide", "pageshow"]) dispatchEvent(new PageTransitionEvent(type, { persisted: true }));
  });
  await press(page, "Send");
  await expect.poll(() => posted.length).toBe(2);
  expect((await server.json("GET", `/api/jobs/${posted[1].get("cv")}`)).outputs).toMatchObject([{ name: "One.pdf" }]);
});

test("a form that comes back with a job's id shows it, sends it, adds to it, and says when it is gone", async () => {
  const [one, two] = await pdfs;
  const client = createClient({ baseUrl: server.url });
  const { jobId } = await client.prepare([new File([await readFile(one)], "One.pdf")], { to: "pdf" });
  const { page, posted, errors } = await open(form(`value="${jobId}" submit="job" combine min-files="2" required`));
  await press(page, "Send");
  await expect.poll(() => posted.map((data) => data.get("cv"))).toEqual([jobId]);
  expect(await page.locator(".fw-name").allTextContents()).toEqual(["One.pdf"]);

  await pick(page, two);
  await press(page, "Send");
  await expect.poll(() => posted.length).toBe(2);
  const path = scratchPath("both.pdf");
  await writeFile(path, await (await client.jobs.get(posted[1].get("cv"))).files[0].stream());
  expect([await pageTexts(path), errors.filter((error) => !error.endsWith("/preview"))]).toEqual([["One", "Two"], []]);

  await client.jobs.delete(jobId);
  await page.reload();
  await page.getByRole("alert").filter({ hasText: "no longer stored" }).waitFor();
  expect(await page.evaluate(() => [document.forms[0].checkValidity(), document.forms[0].cv.value])).toEqual([
    false,
    "",
  ]);
});
