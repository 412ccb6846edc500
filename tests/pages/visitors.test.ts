import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { folderOf, readBack } from "../../apps/server/test/archives/read-back.ts";
import { makeZip } from "../../apps/server/test/archives/zip.ts";
import { ffmpeg, saved } from "../../apps/server/test/media.ts";
import { drawnPdf } from "../../apps/server/test/pdf.ts";
import { card } from "../../apps/server/test/pictures.ts";
import { program } from "../../apps/server/test/programs.ts";
import { addFiles, downloadBy, downloadResult, press } from "../support/actions.ts";
import { dropFiles, see, useSite, whenReady } from "../support/site.ts";

const { open, newPage } = useSite();
const PHONE = { viewport: { width: 375, height: 720 } };

const song = () => ffmpeg("song.mp3", ["-f", "lavfi", "-i", "sine=d=0.3"]);
const retries = (page: Page) => page.getByRole("button", { name: /^Try again/ }).count();
const names = (page: Page) => page.locator(".fw-line > .fw-grow > .fw-name").allTextContents();

function jobsOf(page: Page) {
  const jobs: unknown[] = [];
  page.on("request", (request) => request.url().endsWith("/api/jobs") && jobs.push(request.postDataJSON()));
  return jobs;
}

describe("sentences", () => {
  test("with the server down, a visitor can try again, and the console has the developer's remedy", async () => {
    const page = await open("/");
    const logged: string[] = [];
    page.on("console", (message) => logged.push(message.text()));
    await page.route("/api/**", (route) => route.abort());
    await addFiles(page, await card("card.png"));
    const alert = page.locator(".fw-row").getByRole("alert");
    expect(await alert.textContent()).toBe("The service cannot be reached. Check your connection, or try again later.");
    expect(logged.join()).toContain("Check baseUrl");
    await page.unroute("/api/**");
    await press(page, "Try again: card.png");
    await alert.waitFor({ state: "detached" });
  });

  test("a target size is spoken of in kB", async () => {
    const page = await open("/compress-pdf");
    await addFiles(page, await drawnPdf(`page_of("Holiday").insert_image(Rect(72, 120, 272, 320), stream=photo(300))`));
    await page.getByLabel("Target size (kB)").fill("1");
    await press(page, "Compress");
    await page.getByText(/could not be brought down to 1 kB and stay legible. The result has [\d,.]+ kB/).waitFor();
  });
});

describe("a file of the wrong kind", () => {
  test("is refused at once on a page for one pair, also after a reload, and a link takes it along", async () => {
    const page = await open("/convert/heic-to-jpg");
    const jobs = jobsOf(page);
    await addFiles(page, await song(), await card("card.png"));
    await see(page, "This MP3 file cannot be converted to JPG.");
    await press(page, "Convert");
    await downloadResult(page);
    await page.reload();
    await see(page, "This MP3 file cannot be converted to JPG.");
    expect([jobs.length, await retries(page)]).toEqual([1, 0]);
    expect(await page.locator(".fw-start").getAttribute("aria-disabled")).toBe("true");

    await page.getByRole("link", { name: "Open in Audio Converter" }).click();
    await page.getByLabel("Convert song.mp3 to").selectOption("wav");
    await press(page, "Convert");
    expect((await downloadResult(page)).name).toBe("song.wav");
    await page.goBack();
    await expect.poll(() => names(page)).toEqual(["card.png"]);
  });

  test("is refused at once by every tool, and goes from one to the next", async () => {
    const page = await open("/pdf-ocr");
    const jobs = jobsOf(page);
    const [sound, picture] = [await song(), await card("card.png")];
    for (const [path, file, reason] of [
      ["/pdf-ocr", sound, "OCR is unsupported for MP3 files"],
      ["/compress-pdf", await card("card.bmp"), "Compressing BMP files is unsupported"],
      ["/extract-archive", sound, "it is not an archive"],
      ["/video-transcriber", picture, "it has no sound"],
    ] as const) {
      await page.goto(path);
      await whenReady(page);
      await addFiles(page, file);
      await page.getByRole("alert").filter({ hasText: reason }).waitFor();
      await page.locator(".fw-start").click({ force: true });
      expect(await retries(page)).toBe(0);
    }
    expect(jobs).toEqual([]);
    await page.getByRole("link", { name: "Open in Image Converter" }).click();
    await page.getByLabel("Convert card.png to").waitFor();
  });

  test("holds up a merge until it is removed", async () => {
    const page = await open("/merge-pdf");
    await addFiles(page, await card("card.png"), await song());
    await see(page, "Remove “song.mp3” to go on.");
    expect(await page.locator(".fw-start").getAttribute("aria-disabled")).toBe("true");
    await press(page, "Remove song.mp3");
    await press(page, "Merge");
    expect((await downloadResult(page)).name).toBe("card-merged.pdf");
  });
});

describe("on a phone", () => {
  test("the menu has the header's links, which a wide page shows only once", async () => {
    const page = await open("/about", PHONE);
    const links = (name: string) => page.getByRole("banner").getByRole("link", { name, exact: true });
    await press(page, "Tools");
    expect([await links("Formats").count(), await links("Docs").count()]).toEqual([1, 1]);
    await page.setViewportSize({ width: 1280, height: 720 });
    expect(await links("Docs").count()).toBe(1);
    await page.setViewportSize(PHONE.viewport);
    await links("Formats").click();
    await page.waitForURL("/convert");
  });

  test("long names show whole in rows and trees, and each archive gets a folder in the download", async () => {
    const long = [`${"Quarterly_report_".repeat(5)}v1`, `${"تقرير المبيعات السنوي ".repeat(3)}👨‍👩‍👧 ٢`];
    const archives = long.map((name, index) =>
      saved(`${name}.zip`, makeZip([{ name: `${name}/${name}.txt`, data: `${index}` }])),
    );
    const page = await open("/extract-archive", PHONE);
    await addFiles(page, ...(await Promise.all(archives)));
    await press(page, "Extract");
    await see(page, "2 of 2 done");
    const shown = await page.locator(".fw-name").evaluateAll((all) =>
      all.map((name) => {
        const [text, box] = [name.firstElementChild?.getBoundingClientRect(), name.getBoundingClientRect()];
        return (
          text && text.left >= box.left - 1 && text.right <= Math.min(box.right + 1, innerWidth) && name.textContent
        );
      }),
    );
    expect(shown).toEqual(long.flatMap((name) => [`${name}.zip`, name, `${name}.txt`]));
    const { path } = await downloadBy(page, () => press(page, "Download all"));
    expect(await readBack(path)).toEqual(
      Object.fromEntries(long.map((name, index) => [`${name}/${name}.txt`, `${index}`])),
    );
  });
});

describe("drops", () => {
  /** Drops as from a file manager. Like a real one, it is not delivered where the page has refused it. */
  async function dropOn(page: Page, selector: string, ...files: string[]) {
    const target = page.locator(selector).first();
    await target.scrollIntoViewIfNeeded();
    const { x = 0, y = 0 } = (await target.boundingBox()) ?? {};
    const session = await page.context().newCDPSession(page);
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await session.send("Input.dispatchDragEvent", {
        type,
        x: x + 5,
        y: y + 5,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
  }

  test("anywhere on the site's page, a file goes to its first tool, which comes into view", async () => {
    const page = await open("/");
    await dropOn(page, "h1", await card("top.png"));
    await see(page, "top.png");
    await dropOn(page, "footer", await card("bottom.png"));
    await expect.poll(() => names(page)).toEqual(["top.png", "bottom.png"]);
    const first = page.locator(".fw-tool").first();
    expect(await first.locator(".fw-row").count()).toBe(2);
    await expect.poll(async () => (await first.boundingBox())?.y).toBeGreaterThan(-1);
  });

  test("a host keeps the drops that it handles, and no other leaves its page", async () => {
    const page = await newPage();
    const body = `<script type="module" src="/embed.js"></script><h1>Shop</h1><p>Ours</p><input id="own" type="file"><filewright-converter></filewright-converter>`;
    await page.route("/shop", (route) => route.fulfill({ contentType: "text/html", body }));
    await page.goto("/shop");
    await page.locator(".fw-drop").waitFor();
    // Added after the widget's own listeners, and as far out as they are.
    const seen = await page.evaluateHandle(() => {
      const seen = { taken: [] as string[], last: undefined as Event | undefined };
      for (const type of ["dragover", "drop"] as const) {
        addEventListener(type, (event) => {
          seen.last = event;
          if ((event.target as Element).tagName !== "P") return;
          event.preventDefault();
          seen.taken.push(...[...(event.dataTransfer?.files ?? [])].map(({ name }) => name));
        });
      }
      return seen;
    });
    const picture = await card("card.png");
    await dropOn(page, "h1", picture);
    expect(await seen.evaluate(({ last }) => [last?.type, last?.defaultPrevented])).toEqual(["dragover", true]);
    await dropOn(page, "p", picture);
    await expect.poll(() => seen.evaluate(({ taken }) => taken)).toEqual(["card.png"]);
    await dropOn(page, "#own", picture);
    await expect.poll(() => page.locator("#own").inputValue()).toContain("card.png");
    expect(await names(page)).toEqual([]);

    await page.locator("html").evaluate((html) => html.setAttribute("data-fw-drop-area", ""));
    await dropOn(page, "p", picture);
    await dropOn(page, "h1", await card("beside.png"));
    await expect.poll(() => names(page)).toEqual(["beside.png"]);
  });

  test("empty folders are listed and packed, also alone and after a reload", async () => {
    const root = await folderOf({ "trip/a.txt": "a", "trip/mac/.DS_Store": "x" });
    for (const path of ["trip/raw/2027", "plan"]) await mkdir(join(root, path), { recursive: true });
    const page = await open("/create-archive");
    const packed = async () => {
      await press(page, "Create archive");
      const { path } = await downloadResult(page);
      return (await program(["bsdtar", "-tf", path])).trim().split("\n");
    };
    await dropFiles(page, join(root, "plan"));
    await see(page, "Empty folder");
    expect(await packed()).toEqual(["plan/"]);

    const uploaded = page.waitForResponse("/api/upload");
    await dropFiles(page, join(root, "trip"));
    await uploaded;
    await expect.poll(() => page.getByRole("progressbar").count()).toBe(0);
    await page.reload();
    const paths = ["plan/", "trip/a.txt", "trip/mac/", "trip/raw/2027/"];
    await expect.poll(() => names(page)).toEqual(expect.arrayContaining(paths));
    expect(await packed()).toEqual(expect.arrayContaining(paths));
  });
});
