import { expect, test, vi } from "vitest";
import { page } from "vitest/browser";
import { drivesClient, failingDrivesClient, spiedDrivesClient } from "../../../test/loopback-drives.ts";
import { awaitSignIn, refuse, stall } from "../../../test/pending.ts";
import { realClient } from "../../../test/real-server.ts";
import { renderWidget } from "../../../test/render.tsx";
import { picture } from "../../../test/samples.ts";
import { DRIVES } from "../drives.ts";
import { CloudExport } from "./CloudExport.tsx";

const button = (name: string) => page.getByRole("button", { name });
const { files } = await realClient().convert(await picture("rings.png"), { to: "webp" });

test.each([
  ["Google Drive", "Exported to Google Drive!", drivesClient],
  ["OneDrive", "Failed to export to OneDrive.", () => failingDrivesClient(/graph/)],
  ["OneDrive", "Export cancelled.", () => drivesClient({ getToken: refuse("cloud_cancelled") })],
  ["Google Drive", "Failed to authenticate with Google.", () => drivesClient({ getToken: () => "stale" })],
  ["Google Drive", "Google Drive is not set up on this site. Download the file instead.", realClient],
  ["Dropbox", "Dropbox SDK not loaded.", realClient],
  ["OneDrive", "OneDrive SDK not loaded.", realClient],
])("%s: %s", async (name, message, client) => {
  renderWidget(<CloudExport files={files} drives={DRIVES} />, { client: client() });
  await button(`Export to ${name}`).click();
  await expect.element(page.getByText(message)).toBeVisible();
  await expect.element(button(`Export to ${name}`)).toBeEnabled();
});

test("one export runs at a time, and can be cancelled", async () => {
  const send = vi.fn((_drive, _files, options) => stall(options.signal));
  renderWidget(<CloudExport files={files} />, { client: spiedDrivesClient({ export: send }) });
  await button("Export to Dropbox").click();
  await expect.element(button("Exporting...")).toBeDisabled();
  await expect.element(button("Export to OneDrive")).toBeDisabled();
  await button("Cancel").click();
  await expect.poll(() => send.mock.calls).toMatchObject([["dropbox", files, { signal: { aborted: true } }]]);
  await expect.element(button("Export to Dropbox")).toBeEnabled();
});

test("offers only the drives that are set up", async () => {
  const client = realClient({ cloud: { dropbox: { appKey: "key" } } });
  renderWidget(<CloudExport files={files} />, { client });
  await expect.element(button("Export to Dropbox")).toBeVisible();
  expect(page.getByRole("button").all()).toHaveLength(1);
});

test("a double click opens one sign-in, which can be opened again or cancelled", async () => {
  const send = vi.fn((_drive, _files, options) => awaitSignIn(options));
  const aborted = () => send.mock.calls.map(([, , { signal }]) => signal.aborted);
  renderWidget(<CloudExport files={files} />, { client: spiedDrivesClient({ export: send }) });
  await button("Export to OneDrive").dblClick();
  await button("Open it again").dblClick();
  await expect.poll(aborted).toEqual([true, false]);
  await button("Cancel").click();
  await expect.element(page.getByText("Export cancelled.")).toBeVisible();
  expect(aborted()).toEqual([true, true]);
});
