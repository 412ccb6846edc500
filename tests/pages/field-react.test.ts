import { readFile } from "node:fs/promises";
import { createClient } from "@filewright/sdk";
import { expect, test } from "vitest";
import { card } from "../../apps/server/test/pictures.ts";
import { press } from "../support/actions.ts";
import { whenStatus } from "../support/field.ts";
import { reactHost } from "../support/react-host.ts";
import { errorsOf, pauseRequests, see, useSite } from "../support/site.ts";

const { newPage, server } = useSite();
const serveHost = reactHost("fields.tsx");
const cards = Promise.all([card("a.png"), card("b.png")]);

async function open(path: string) {
  const page = await newPage();
  const errors = errorsOf(page);
  await page.goto((await serveHost(server.url)) + path);
  return { page, errors };
}

test.for([
  ["register", "file", "b.webp"],
  ["register", "job", "job of true"],
  ["Controller", "file", "b.webp"],
  ["Controller", "job", "job of true"],
])(
  "react-hook-form's %s validates, focuses, gets and resets a field that submits the %s",
  async ([kind, submit, sent]) => {
    const { page, errors } = await open(`/${kind}/${submit}`);
    const [a, b] = await cards;
    const input = page.getByLabel("Photo", { exact: true });
    await press(page, "Send");
    await see(page, "Photo needed");
    await page.locator("#photo:focus").waitFor();
    await input.setInputFiles(a);
    await page.getByText("Photo needed").waitFor({ state: "detached" });

    const release = await pauseRequests(page, /\/api\/jobs$/);
    await input.setInputFiles(b);
    await press(page, "Send");
    release();
    await see(page, `Sent: ${sent}`);
    await press(page, "Reset");
    await whenStatus(page, "empty");
    expect(await page.getByText("Photo needed").count()).toBe(0);
    // A reset also clears a file that has failed, and so never gave the form a value.
    await input.setInputFiles({ name: "empty.png", mimeType: "image/png", buffer: Buffer.alloc(0) });
    await whenStatus(page, "failed");
    await press(page, "Reset");
    await whenStatus(page, "empty");
    await input.focus();
    await page.keyboard.press("Tab");
    await see(page, "Photo needed");
    expect(await page.locator("output").textContent()).toBe(`Sent: ${sent}`);
    expect(errors.filter((error) => !error.endsWith("/preview"))).toEqual([]);
  },
);

test.for(["register", "Controller"])("react-hook-form's %s restores a job from its default values", async (kind) => {
  const photo = new File([await readFile((await cards)[0])], "a.png");
  const { jobId } = await createClient({ baseUrl: server.url }).prepare([photo], { to: "webp" });
  const { page } = await open(`/${kind}/job?photo=${jobId}`);
  await see(page, "a.webp");
  await press(page, "Send");
  await see(page, "Sent: job of true");
  await press(page, "Remove a.webp");
  await see(page, "Photo needed");
  await press(page, "Reset");
  await see(page, "a.webp");
});

test("a form action gets a result of each file from a field with its own markup, and then empties it", async () => {
  const { page, errors } = await open("/action");
  const release = await pauseRequests(page, /\/api\/jobs$/);
  await page.getByLabel("Photos").setInputFiles(await cards);
  await press(page, "Send");
  await see(page, "Held");
  release();
  await see(page, "Sent: a.webp,b.webp");
  await see(page, "empty");
  expect(errors).toEqual([]);
});
