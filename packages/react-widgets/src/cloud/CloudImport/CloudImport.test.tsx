import type { FilewrightClient } from "@filewright/sdk";
import { expect, test, vi } from "vitest";
import { page } from "vitest/browser";
import { drivesClient, failingDrivesClient, spiedDrivesClient } from "../../../test/loopback-drives.ts";
import { awaitSignIn } from "../../../test/pending.ts";
import { realClient } from "../../../test/real-server.ts";
import { renderWidget } from "../../../test/render.tsx";
import { CloudImport } from "./CloudImport.tsx";

const button = (name: string) => page.getByRole("button", { name });

async function open(name: string, client: FilewrightClient) {
  const onAdd = vi.fn();
  renderWidget(<CloudImport onAdd={onAdd} />, { client });
  await button(`Import from ${name}`).click();
  return (): File[] => onAdd.mock.calls.flat(2);
}

test("walks folders, adds a file and gives the focus back", async () => {
  const added = await open("OneDrive", drivesClient());
  for (const name of ["Empty", "Back", "Work"]) await button(name).click();
  await expect.element(button("inner.txt")).toHaveFocus();
  await button("inner.txt").click();
  await expect.poll(() => added().map(({ name }) => name)).toEqual(["inner.txt"]);
  await expect.element(button("Import from OneDrive")).toHaveFocus();
});

test("takes what Google's picker gives, with no list of its own", async () => {
  const added = await open("Google Drive", drivesClient());
  await expect.poll(() => added().map(({ name }) => name)).toEqual(["Budget.xlsx", "Team plan.xlsx"]);
  await expect.element(page.getByRole("dialog")).not.toBeInTheDocument();
});

test("a failed import leaves the list open", async () => {
  const added = await open("Dropbox", failingDrivesClient(/download/));
  await button("b.txt").click();
  await expect.element(page.getByText("Failed to import from Dropbox.")).toBeVisible();
  await expect.element(button("Work")).toBeVisible();
  expect(added()).toEqual([]);
});

test("a drive that is not set up shows the demo, whose files are real", async () => {
  const added = await open("Dropbox", realClient());
  await expect.element(page.getByText("Real integration coming soon")).toBeVisible();
  await button("Connect to Dropbox").click();
  await button("demo-table.csv").click();
  expect(await added()[0]?.text()).toBe("Item,Count\nApples,3\nPears,5\n");
});

test("a double click opens one sign-in, which can be opened again or cancelled", async () => {
  const browse = vi.fn((_drive, _folder, options) => awaitSignIn(options));
  renderWidget(<CloudImport onAdd={vi.fn()} />, { client: spiedDrivesClient({ browse }) });
  await button("Import from Dropbox").dblClick();
  await button("Open it again").click();
  await button("Cancel").click();
  await expect.element(page.getByText("Import cancelled.")).toBeVisible();
  await expect.poll(() => browse.mock.calls.map(([, , { signal }]) => signal.aborted)).toEqual([true, true]);
  await expect.element(button("Open it again")).not.toBeInTheDocument();
});

test("a double click on a folder only opens it, and one on a file adds it once", async () => {
  const added = await open("Dropbox", drivesClient());
  await button("Work").dblClick({ delay: 50 });
  await expect.element(button("inner.txt")).toBeVisible();
  expect(added()).toEqual([]);
  await button("inner.txt").dblClick();
  await expect.poll(() => added().map(({ name }) => name)).toEqual(["inner.txt"]);
});
