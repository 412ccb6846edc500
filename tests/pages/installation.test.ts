import { expect, test } from "vitest";
import { card } from "../../apps/server/test/pictures.ts";
import { addFiles, press } from "../support/actions.ts";
import { see, useSite } from "../support/site.ts";

const site = useSite({
  FILEWRIGHT_TOOLS: "convert,merge",
  FILEWRIGHT_RETENTION: "90m",
  FILEWRIGHT_PUBLIC_URL: "https://convert.example",
  FILEWRIGHT_OPERATOR_NAME: "Example <b>Ltd</b>",
  FILEWRIGHT_OPERATOR_ADDRESS: "1 Example Street",
  FILEWRIGHT_GDRIVE_CLIENT_ID: "google",
});

test.each(["/about", "/security", "/terms", "/privacy-policy", "/data-deletion"])(
  "%s states this installation's retention and operator",
  async (path) => {
    const page = await site.open(path);
    await see(page, "Example <b>Ltd</b>");
    await see(page, "1 Example Street");
    expect(await page.getByRole("main").innerText()).toContain("90 minutes");
  },
);

test("the contact page names the operator", async () => {
  const page = await site.open("/contact");
  await expect.poll(() => page.locator("address").innerText()).toBe("Example <b>Ltd</b>\n1 Example Street");
});

test("a tool that is off leaves the menu, the home page and the sitemap, and its page says so", async () => {
  const page = await site.open("/");
  await press(page, "Tools");
  await expect.poll(() => page.getByRole("link", { name: "PDF OCR" }).count()).toBe(0);
  expect(await page.getByRole("link", { name: "Merge PDF" }).count()).toBe(2);

  expect((await page.goto("/pdf-ocr"))?.status()).toBe(404);
  await see(page, "This tool is not available on this installation.");
  const sitemap = await (await page.request.get("/sitemap.xml")).text();
  expect(sitemap).toContain("https://convert.example/merge-pdf");
  expect(sitemap).not.toContain("/pdf-ocr");
});

test("pages name their public address, and let a configured drive's picker load", async () => {
  const { headers } = await fetch(`${site.server.url}/merge-pdf`);
  expect(headers.get("link")).toBe('<https://convert.example/merge-pdf>; rel="canonical"');
  expect(headers.get("content-security-policy")).toMatch(/script-src [^;]*https:\/\/apis\.google\.com/);
});

test("tools offer only the configured drives, and the home page shows what was counted", async () => {
  const page = await site.open("/");
  const figure = (label: string) => page.locator(".figures > div", { hasText: label }).locator("dd").innerText();
  await expect.poll(() => figure("Files converted")).toBe("0");
  await addFiles(page, await card("card.png"));
  await press(page, "Convert");
  await page.getByRole("button", { name: "Export to Google Drive" }).waitFor();
  expect(await page.getByRole("button", { name: /Dropbox/ }).count()).toBe(0);

  await page.reload();
  const { formats } = await (await page.request.get("/api/formats")).json();
  await expect.poll(() => figure("Files converted")).toBe("1");
  await expect.poll(() => figure("Formats")).toBe(String(formats.filter((format) => !format.unproved).length));
});
