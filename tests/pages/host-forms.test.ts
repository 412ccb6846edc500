import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { card } from "../../apps/server/test/pictures.ts";
import { addFiles, press } from "../support/actions.ts";
import { reactHost } from "../support/react-host.ts";
import { see, useSite } from "../support/site.ts";

const { newPage, server } = useSite();
const serveHost = reactHost("forms.tsx");

/** A host's page on another origin, with a picture converted in its first widget. */
async function openWithResult(path: string) {
  const host = await serveHost(server.url);
  const page = await newPage();
  await page.goto(host + path);
  await addFiles(page, await card("card.png"));
  await see(page, "Done");
  return page;
}

const filesOfField = (page: Page) =>
  page.locator("input[name=photo]").evaluate((input) => [...input.files].map(({ name }) => name));

/** A list comes back a moment after its widget, so its records are looked at too. */
async function expectNoEarlierRow(page: Page) {
  await page.waitForLoadState("networkidle");
  expect(await page.evaluate(() => Object.values(sessionStorage).join())).not.toContain("card.png");
  expect(await page.locator(".fw-row").count()).toBe(0);
}

test("react-hook-form has the result again after a reload, and its reset empties the converter", async () => {
  const page = await openWithResult("/hook-form");
  await page.reload();
  await see(page, "Done");
  await press(page, "Send");
  await see(page, "Sent: card.webp");
  await page.getByLabel("Title").fill("Corrected");
  await page.reload();
  await see(page, "Done");
  await press(page, "Reset");
  await expectNoEarlierRow(page);
  await press(page, "Send");
  await see(page, "Sent: nothing");
});

test("a field has its file again after a reload, but not in the form that follows its submit", async () => {
  const page = await openWithResult("/field?");
  await page.reload();
  await expect.poll(() => filesOfField(page)).toEqual(["card.webp"]);
  await press(page, "Send");
  await page.waitForURL(/photo=card.webp/);
  await expectNoEarlierRow(page);
});

test("a field in a dialog is empty when the dialog opens again", async () => {
  const page = await openWithResult("/field");
  await press(page, "Toggle");
  await press(page, "Toggle");
  await expectNoEarlierRow(page);
  expect(await filesOfField(page)).toEqual([]);
});

test("two like converters on one page keep their own rows, also through a reload", async () => {
  const page = await openWithResult("/twins");
  await page
    .locator("input[type=file]")
    .last()
    .setInputFiles(await card("other.png"));
  const names = () =>
    Promise.all([0, 1].map((index) => page.locator(".fw-tool").nth(index).locator("p.fw-name").allTextContents()));
  await expect.poll(names).toEqual([["card.png"], ["other.png"]]);
  await page.reload();
  await expect.poll(names).toEqual([["card.png"], ["other.png"]]);
});
