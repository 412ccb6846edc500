import { expect, test, vi } from "vitest";
import { page } from "vitest/browser";
import { renderWidget } from "../../../test/render.tsx";
import { standInClient } from "../../../test/standIn/client.ts";
import { clientWithDrives, RESULT_FILE, refuse, stall } from "../../../test/standIn/cloud.ts";
import { CloudExport } from "./CloudExport.tsx";

const button = (name: string) => page.getByRole("button", { name });

test.each([
  ["Google Drive", "Exported to Google Drive!", () => clientWithDrives()],
  ["OneDrive", "Failed to export to OneDrive.", () => clientWithDrives({ export: refuse("cloud_failed") })],
  ["OneDrive", "Export cancelled.", () => clientWithDrives({ export: refuse("cloud_cancelled") })],
  ["Google Drive", "Failed to authenticate with Google.", standInClient],
  ["Dropbox", "Dropbox SDK not loaded.", standInClient],
  ["OneDrive", "OneDrive SDK not loaded.", standInClient],
])("%s: %s", async (name, message, client) => {
  renderWidget(<CloudExport files={[RESULT_FILE]} />, { client: client() });
  await button(`Export to ${name}`).click();
  await expect.element(page.getByText(message)).toBeVisible();
  await expect.element(button(`Export to ${name}`)).toBeEnabled();
});

test("one export runs at a time, and can be cancelled", async () => {
  const send = vi.fn((_drive, _files, options) => stall(options.signal));
  renderWidget(<CloudExport files={[RESULT_FILE]} />, { client: clientWithDrives({ export: send }) });
  await button("Export to Dropbox").click();
  await expect.element(button("Exporting...")).toBeDisabled();
  await expect.element(button("Export to OneDrive")).toBeDisabled();
  await button("Cancel").click();
  expect(send.mock.calls).toMatchObject([["dropbox", [RESULT_FILE], { signal: { aborted: true } }]]);
  await expect.element(button("Export to Dropbox")).toBeEnabled();
});
