import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { BOOKMARKS, drawnPdf, encrypted, pageTexts, pdfOfWords, readPdf } from "../../apps/server/test/pdf.ts";
import { card } from "../../apps/server/test/pictures.ts";
import { program, scratchFolder } from "../../apps/server/test/programs.ts";
import { serve } from "../../packages/sdk/test/support/serve.ts";
import { addFiles, downloadBy, downloadResult, press } from "../support/actions.ts";
import { errorsOf, see, useSite, whenReady } from "../support/site.ts";
import { flawsOf, tabFor } from "./inspect.ts";

const site = useSite();
const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
const ROTATIONS = "[page.rotation for page in document]";
const birds = () => pdfOfWords(["Auk", "Bittern", "Crane", "Dunlin"], "birds.pdf");

const tile = (page: Page, position: number) => page.locator(`.fw-tile[aria-posinset="${position}"]`);
const said = (page: Page) => page.locator(".fw-pdf > [aria-live]").textContent();
/** The number that each tile's page has in its file. */
const order = (page: Page) =>
  page.locator(".fw-tile").evaluateAll((tiles) => tiles.map((one) => one.textContent.match(/\d+/)[0]).join(" "));

async function pointIn(element: Locator, across = 0.5) {
  const { x, y, width } = await element.boundingBox();
  return { x: x + width * across, y: y + 60 };
}

async function keys(page: Page, ...names: string[]) {
  for (const name of names) await page.keyboard.press(name);
}

test("/organize-pdf joins a protected PDF to another, and keeps its edits through a reload and a result", async () => {
  const page = await tabFor(site, { width: 1280, theme: "dark" });
  await page.goto("/organize-pdf");
  await whenReady(page);
  await addFiles(page, await birds(), await card("photo.png"));
  await page.getByRole("alert").waitFor();
  await press(page, "Remove photo.png");
  await addFiles(page, await encrypted(await pdfOfWords(["Eel", "Flounder"]), "sesame"));
  await page.getByLabel("Password").fill("sesame");
  await keys(page, "Enter");
  await tile(page, 6).click();

  const [from, to] = [await pointIn(tile(page, 6)), await pointIn(tile(page, 2), 0.1)];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
  expect(await said(page)).toBe("Moved to position 2 of 6");
  await keys(page, "Escape", "r", "r", "Control+z", "ArrowRight", "Space", "Shift+ArrowRight", "Delete");
  expect(await said(page)).toBe("2 pages deleted");
  await keys(page, "Control+z", "Control+Shift+z", "Control+End");
  expect(await order(page)).toBe("1 2 1 4");
  expect(await flawsOf(page)).toEqual([]);

  await page.reload();
  await page.getByLabel("Password").fill("sesame");
  await keys(page, "Enter");
  await press(page, "Save PDF");
  expect(await pageTexts((await downloadResult(page)).path, "sesame")).toEqual(["Auk", "Flounder", "Eel", "Dunlin"]);

  await press(page, "Back to editing");
  await tile(page, 2).filter({ hasText: "turned by 90°" }).waitFor();
  await press(page, "Remove protected.pdf");
  await press(page, "Save PDF");
  const { path } = await downloadResult(page);
  expect(await readPdf(path, BOOKMARKS)).toEqual([
    [1, "Auk", 1],
    [1, "Dunlin", 2],
  ]);
});

test("/rotate-pdf on a phone: a swipe scrolls, a held page is dragged, and landscape pages turn after the upload expired", async () => {
  const mixed = await drawnPdf(
    `for number in range(1, 13): page_of(str(number), width=900 if number % 6 == 0 else 595)`,
  );
  const page = await site.open("/rotate-pdf", PHONE);
  const uploaded = page.waitForResponse(/\/api\/upload$/);
  await addFiles(page, mixed);
  await tile(page, 1).locator("img:visible").waitFor();
  const session = await page.context().newCDPSession(page);
  const touch = (type: string, ...touchPoints: object[]) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });

  const [first, second] = [await pointIn(tile(page, 1)), await pointIn(tile(page, 2), 0.9)];
  await touch("touchStart", first);
  await page.locator(".fw-grid-held").waitFor();
  await touch("touchMove", second);
  await touch("touchEnd");
  await expect.poll(() => order(page)).toMatch(/^2 1 3/);

  await fetch(`${site.server.url}/api/upload/${(await (await uploaded).json()).filename}`, { method: "DELETE" });
  // Sent at once, so that a busy machine cannot turn the swipe into a hold.
  const moves = [20, 60, 100, 140].map((up) => ["touchMove", { ...second, y: second.y + 80 - up }]);
  const swipe = [["touchStart", { ...second, y: second.y + 80 }], ...moves, ["touchEnd"]];
  await Promise.all(swipe.map((step) => touch(...step)));
  await expect.poll(() => page.getByRole("listbox").evaluate((grid) => grid.scrollTop)).toBeGreaterThan(50);
  await page.getByLabel("Page", { exact: true }).fill("12");
  await tile(page, 12).locator("img:visible").waitFor();

  await page.getByLabel("Select", { exact: true }).selectOption("landscape");
  await expect.poll(() => page.getByLabel("Selected pages").inputValue()).toBe("6, 12");
  await press(page, "Turn left");
  await press(page, "Save PDF");
  const { path } = await downloadResult(page);
  expect((await pageTexts(path)).join(" ")).toBe("2 1 3 4 5 6 7 8 9 10 11 12");
  expect(await readPdf(path, ROTATIONS)).toEqual([0, 0, 0, 0, 0, 270, 0, 0, 0, 0, 0, 270]);
});

test("of 1,000 pages few are loaded; /split-pdf shows its parts first and saves them at once, and /organize-pdf moves pages", async () => {
  const book = await drawnPdf(
    `for number in range(1, 1001): page_of(str(number))
document.set_toc([[1, "Book", 1], [2, "Dawn", 3], [2, "Dusk", 998]])`,
    "book.pdf",
  );
  const page = await tabFor(site, { width: 1280, theme: "light" });
  const drawn = new Set<string>();
  page.on("request", (request) => /\/pages\/\d+/.test(request.url()) && drawn.add(request.url()));
  await page.goto("/split-pdf");
  await whenReady(page);
  await addFiles(page, book);
  const parts = async () => (await page.locator(".fw-part").allInnerTexts()).map((text) => text.replace(/\s+/g, " "));

  await page.getByLabel("How to split").selectOption("ranges");
  await page.getByLabel(/^Ranges/).fill("2-1001");
  await page.getByRole("alert").getByText("from 1 to 1,000").waitFor();
  await page.getByLabel(/^Ranges/).fill("2–3; 999-");
  await see(page, "2 files · 996 pages left out");
  await page.getByLabel("How to split").selectOption("bookmarks");
  await expect.poll(parts).toEqual(["Part 1 1-2 2 pages", "Dawn 3-997 995 pages", "Dusk 998-1000 3 pages"]);
  await page.getByRole("listbox").focus();
  await keys(page, "End", "ArrowLeft", "Space");
  expect(await parts()).toHaveLength(4);
  expect(await tile(page, 999).evaluate((one) => one.getBoundingClientRect().bottom < innerHeight)).toBe(true);
  await tile(page, 1000).locator("img:visible").waitFor();
  expect(await page.getByRole("option").and(page.locator(".fw-tile")).count()).toBeLessThan(40);
  expect(drawn.size).toBeLessThan(80);
  expect(await flawsOf(page)).toEqual([]);

  await keys(page, "Control+z");
  await press(page, "Split");
  const zip = await downloadBy(page, () => press(page, /^Download all/));
  const folder = scratchFolder();
  await program(["bsdtar", "-xf", zip.path], { cwd: folder });
  const names = (await readdir(folder)).sort();
  expect([zip.name, ...names]).toEqual(["book.zip", "book-01.pdf", "book-02-Dawn.pdf", "book-03-Dusk.pdf"]);
  expect(await pageTexts(join(folder, names[2]))).toEqual(["998", "999", "1000"]);

  await page.goto("/organize-pdf");
  await whenReady(page);
  await addFiles(page, book);
  await page.getByLabel("Selected pages").fill("999-");
  await page.getByRole("textbox", { name: "Move to position" }).fill("2");
  await keys(page, "Enter");
  await press(page, "Save PDF");
  const texts = await pageTexts((await downloadResult(page)).path);
  expect([texts.length, ...texts.slice(0, 4)]).toEqual([1000, "1", "999", "1000", "2"]);
});

test("the element brings its styles under a strict policy, and runs from right to left in Arabic", async () => {
  const { url } = site.server;
  const host = await serve((_, response) => {
    response.writeHead(200, {
      "content-type": "text/html",
      "content-security-policy": `default-src ${url}; img-src ${url} 'self'`,
    });
    response.end(
      `<script type="module" src="${url}/embed.js"></script><filewright-organize locale="ar"></filewright-organize>`,
    );
  });
  const page = await site.newPage();
  const errors = errorsOf(page);
  await page.goto(host);
  await addFiles(page, await birds());
  await tile(page, 1).click();
  const [first, third] = [await pointIn(tile(page, 1)), await pointIn(tile(page, 3), 0.1)];
  expect(first.x).toBeGreaterThan(third.x);
  expect(first.y).toBe(third.y);
  await page.mouse.move(first.x, first.y);
  await page.mouse.down();
  await page.mouse.move(third.x, third.y, { steps: 3 });
  await page.mouse.up();
  expect(await order(page)).toBe("2 3 1 4");
  await keys(page, "Control+ArrowLeft");
  await press(page, "حفظ PDF");
  const { path } = await downloadBy(page, () => page.locator("[data-save]").click());
  expect(await pageTexts(path)).toEqual(["Bittern", "Crane", "Dunlin", "Auk"]);
  expect(errors).toEqual([]);
});
