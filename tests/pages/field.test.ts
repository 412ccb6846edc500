import { writeFile } from "node:fs/promises";
import { basename } from "node:path";
import type { Page } from "playwright-core";
import sharp from "sharp";
import { expect, test } from "vitest";
import { encrypted, pageTexts, pdfOfWords } from "../../apps/server/test/pdf.ts";
import { card, expectColour, magick, QUARTERS } from "../../apps/server/test/pictures.ts";
import { scratchPath } from "../../apps/server/test/programs.ts";
import { press } from "../support/actions.ts";
import { fileOfForm, pick, useFormHost, whenStatus } from "../support/field.ts";
import { dropFiles, pauseRequests, see } from "../support/site.ts";

const { open, server } = useFormHost();
const pdfs = Promise.all(["One", "Two", "Three"].map((word) => pdfOfWords([word], `${word}.pdf`)));
const PHONE = { viewport: { width: 320, height: 700 }, hasTouch: true, isMobile: true };

const form = (inside: string) =>
  `<form method="post" enctype="multipart/form-data">${inside}<button name="step" value="send">Send</button></form>`;
const ofField = (page: Page, read: (field) => unknown) => page.locator("filewright-field").first().evaluate(read);
const names = (page: Page) => page.locator(".fw-files .fw-name").allTextContents();

async function touchDrag(page: Page, from: { x: number; y: number }, to: { x: number; y: number }) {
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

async function middleOf(page: Page, selector: string, index = 0) {
  const { x, y, width, height } = await page.locator(selector).nth(index).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test("files are combined in the user's order, and a submit during the work goes once, with its submitter", async () => {
  const { page, posted, errors, stored } = await open(
    form('<label for="cv">CV</label><filewright-field id="cv" name="cv" to="pdf" combine required></filewright-field>'),
    PHONE,
  );
  await page.evaluate(() => {
    window.heard = [];
    for (const type of ["input", "change", "submit"]) {
      addEventListener(type, ({ target }) => heard.push(`${type} ${target.files?.length ?? ""}`.trim()));
    }
  });
  expect(
    await ofField(page, (field) => [
      field.validity.valueMissing,
      field.form.checkValidity(),
      field.form.elements.cv === field,
    ]),
  ).toEqual([true, false, true]);

  const [one, two, three] = await pdfs;
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByText("CV", { exact: true }).click(),
  ]);
  await chooser.setFiles([one, two]);
  const [camera] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Take a photo")]);
  expect(await camera.element().getAttribute("capture")).toBe("environment");
  await camera.setFiles(three);
  await expect.poll(() => names(page)).toEqual(["One.pdf", "Two.pdf", "Three.pdf"]);
  await whenStatus(page, "ready");
  expect(await pageTexts(await fileOfForm(page, "cv"))).toEqual(["One", "Two", "Three"]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  expect(await page.getByRole("button", { name: "CV", exact: true }).count()).toBe(1);

  await page.evaluate(() => (heard.length = 0));
  const release = await pauseRequests(page, /\/api\/jobs$/);
  await touchDrag(page, await middleOf(page, ".fw-grip", 2), await middleOf(page, ".fw-grip", 0));
  await expect.poll(() => names(page)).toEqual(["Three.pdf", "One.pdf", "Two.pdf"]);
  for (const order of ["One.pdf,Three.pdf,Two.pdf", "Three.pdf,One.pdf,Two.pdf"]) {
    await page.locator(".fw-thumbnail").first().dragTo(page.locator(".fw-thumbnail").nth(1));
    await expect.poll(async () => `${await names(page)}`).toBe(order);
  }
  await page.getByRole("button", { name: "Move One.pdf down" }).press("Enter");
  await page.getByText("One.pdf is now number 3 of 3").waitFor({ state: "attached" });
  await expect.poll(() => page.evaluate(() => document.activeElement.ariaLabel)).toBe("Move One.pdf down");
  expect(await page.evaluate(() => new FormData(document.forms[0]).get("cv").size)).toBe(0);

  await press(page, "Send");
  await press(page, "Send");
  await see(page, "The form will be sent when the file is ready.");
  release();
  await expect.poll(() => posted.length).toBe(1);
  const path = scratchPath("sent.pdf");
  await writeFile(path, posted[0].get("cv").stream());
  expect([posted[0].get("step"), posted[0].getAll("cv").length, await pageTexts(path)]).toEqual([
    "send",
    1,
    ["Three", "Two", "One"],
  ]);
  await expect.poll(stored).toBe(0);
  expect(await page.evaluate(() => heard)).toEqual(["input 0", "change 0", "input 1", "change 1", "submit"]);

  // The uploads are gone, so another change sends them again.
  await press(page, "Remove Two.pdf");
  await whenStatus(page, "ready");
  expect(await pageTexts(await fileOfForm(page, "cv"))).toEqual(["Three", "One"]);
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([new FormData(document.forms[0]).get("cv")], "pasted.pdf"));
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect.poll(() => names(page)).toEqual(["Three.pdf", "One.pdf", "pasted.pdf"]);
  await whenStatus(page, "ready");
  await page.evaluate(() => document.forms[0].reset());
  await whenStatus(page, "empty");
  await expect.poll(stored).toBe(0);
  expect([posted.length, errors.filter((error) => !error.endsWith("/preview"))]).toEqual([1, []]);
});

test("each error stops the form, also without validation, and has a way on", async () => {
  const { page, posted, stored } = await open(
    `<form id="f" method="post" enctype="multipart/form-data" novalidate><button>Send</button></form>
    <fieldset><label>Papers <filewright-field form="f" name="cv" to="pdf" accept="pdf" combine min-files="2" max-files="2"></filewright-field></label></fieldset>`,
  );
  const [one, two, three] = await pdfs;
  const expectError = async (words: RegExp) => {
    await page.getByRole("alert").filter({ hasText: words }).waitFor();
    await press(page, "Send");
    expect(await ofField(page, (field) => field.validationMessage)).toMatch(words);
  };
  await page.locator("fieldset").evaluate((fieldset) => (fieldset.disabled = true));
  await dropFiles(page, one);
  await page.locator("fieldset").evaluate((fieldset) => (fieldset.disabled = false));
  await dropFiles(page, two);
  await expectError(/^Add at least 2 files/);
  expect(await names(page)).toEqual(["Two.pdf"]);

  const disguised = scratchPath("card.pdf");
  await sharp(await card("card.png"))
    .png()
    .toFile(disguised);
  await pick(page, disguised);
  await expectError(/not accepted here. Choose from: PDF/);
  await pick(page, three);
  await expectError(/^Only 2 files are allowed/);
  await press(page, "Remove Three.pdf");
  await press(page, "Remove card.pdf");

  await pick(page, await encrypted(one, "tide"));
  await expectError(/password/i);
  await page.getByLabel("Password", { exact: true }).fill("ebb");
  await page.keyboard.press("Enter");
  await expectError(/does not open/);

  // The submit waits for a job that then fails.
  let cut = () => {};
  const reached = new Promise<void>((resolve) =>
    page.route(
      /\/api\/jobs$/,
      (route) => {
        cut = () => route.abort("internetdisconnected");
        resolve();
      },
      { times: 1 },
    ),
  );
  await page.getByLabel("Password", { exact: true }).fill("tide");
  await press(page, "Unlock");
  await reached;
  await press(page, "Send");
  await page.context().setOffline(true);
  cut();
  await page.getByRole("alert").filter({ hasText: "offline" }).getByRole("button", { name: "Try again" }).waitFor();
  await page.context().setOffline(false);
  await whenStatus(page, "ready");
  expect(await pageTexts(await fileOfForm(page, "cv"))).toEqual(["Two", "One"]);

  await ofField(page, (field) => field.setCustomValidity("Sign it first."));
  expect(await ofField(page, (field) => [field.checkValidity(), field.validationMessage])).toEqual([
    false,
    "Sign it first.",
  ]);
  await ofField(page, (field) => field.setCustomValidity(""));
  await ofField(page, (field) => field.setAttribute("locale", "de"));
  await ofField(page, (field) => field.setAttribute("max-bytes", "100"));
  await page.getByRole("alert").filter({ hasText: /Bitte/ }).waitFor();
  expect(await ofField(page, (field) => field.validationMessage)).toMatch(/^(?!.*\b(the|cannot)\b).*100/);
  expect(posted).toEqual([]);
  await page.goto("about:blank");
  await expect.poll(stored).toBe(0);
});

test("a crop by mouse, keyboard and touch takes the part that it shows, of a turned JPEG and of a HEIC", async () => {
  const upright = await magick("upright.png", await card("card.png"), "-scale", "1000%");
  const turned = scratchPath("turned.jpg");
  await sharp(upright).rotate(270).withMetadata({ orientation: 6 }).jpeg({ quality: 95 }).toFile(turned);
  const { page, posted } = await open(
    form('<filewright-field name="face" to="png" aspect-ratio="1/1"></filewright-field>'),
    { hasTouch: true },
  );
  async function expectQuarter(index: number, side: number) {
    await whenStatus(page, "ready");
    const path = await fileOfForm(page, "face");
    const { width, height } = await sharp(path).metadata();
    expect(width, basename(path)).toBe(height);
    expect(Math.abs(width - side)).toBeLessThan(8);
    expectColour(
      (await sharp(path).stats()).channels.slice(0, 3).map(({ mean }) => mean),
      QUARTERS[index],
      16,
    );
  }

  await pick(page, turned);
  await page.locator(".fw-crop-frame").waitFor();
  const picture = await page.locator(".fw-crop-picture").boundingBox();
  expect(picture.width / picture.height).toBeCloseTo(4 / 3, 1);
  const corner = await middleOf(page, ".fw-crop-corner", 3);
  await page.mouse.move(corner.x, corner.y);
  await page.mouse.down();
  await page.mouse.move(corner.x - picture.height * 0.6, corner.y - picture.height * 0.6);
  await page.mouse.up();
  await press(page, "Use this part");
  await expectQuarter(0, 192);

  await press(page, "Crop turned.jpg");
  await page.locator(".fw-crop-frame:focus").waitFor();
  for (const key of ["-", ...Array(8).fill("Shift+ArrowRight"), "Enter"]) await page.keyboard.press(key);
  await expectQuarter(1, 168);

  await pick(page, await magick("photo.heic", upright));
  await page.getByRole("slider").fill("30");
  await touchDrag(page, await middleOf(page, ".fw-crop-frame"), { x: picture.x, y: picture.y + picture.height });
  // A submit takes the frame as it stands.
  await press(page, "Send");
  await expectQuarter(2, 144);
  await expect.poll(() => posted.map((data) => data.get("face").name)).toEqual(["photo.png"]);
});

test("two fields submit their jobs' ids once, and a job that has expired in an open form is made again", async () => {
  const field = (name: string) => `<filewright-field name="${name}" to="pdf" submit="job" required></filewright-field>`;
  const { page, posted, stored } = await open(form(field("a") + field("b")));
  const [one, two] = await pdfs;
  await pick(page, one);
  await page.locator(".fw-file-input").last().setInputFiles(two);
  await expect.poll(() => page.locator("[data-status=ready]").count()).toBe(2);
  const first = await ofField(page, (field) => field.value);
  expect(await stored()).toBe(0);

  await page.clock.setSystemTime(Date.now() + 3_600_000);
  await page.evaluate(() => document.forms[0].requestSubmit());
  await expect.poll(() => posted.length).toBe(1);
  await page.evaluate(() => document.forms[0].reset());
  await page.waitForLoadState("networkidle");
  const jobs = await Promise.all(["a", "b"].map((name) => server.json("GET", `/api/jobs/${posted[0].get(name)}`)));
  expect(jobs.map(({ outputs }) => outputs[0].name)).toEqual(["One.pdf", "Two.pdf"]);
  expect(jobs[0].id).not.toBe(first);
  expect(posted).toHaveLength(1);
});
