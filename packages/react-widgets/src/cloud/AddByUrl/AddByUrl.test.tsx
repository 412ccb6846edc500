import { FilewrightError } from "@filewright/sdk";
import { expect, test, vi } from "vitest";
import { page, userEvent } from "vitest/browser";
import { stall } from "../../../test/pending.ts";
import { realClient } from "../../../test/real-server.ts";
import { renderWidget } from "../../../test/render.tsx";
import { Converter } from "../../convert/Converter/Converter.tsx";
import { AddByUrl } from "./AddByUrl.tsx";

const field = page.getByLabelText("File URL");

async function enter(address: string) {
  await page.getByRole("button", { name: "Add File by URL" }).click();
  await field.fill(address);
  await userEvent.keyboard("{Enter}");
}

test("adds a row to a converter, and leaves the host's form alone", async () => {
  const onSubmit = vi.fn((event) => event.preventDefault());
  const { container } = renderWidget(
    <form onSubmit={onSubmit}>
      <Converter renderSources={(add) => <AddByUrl onAdd={add} />} />
    </form>,
    { client: realClient() },
  );
  await enter("");
  await expect.element(field).toBeInvalid();
  expect(container.querySelector("form")?.checkValidity()).toBe(true);

  await field.fill(`${location.origin}/CONTRIBUTING.md`);
  await userEvent.keyboard("{Enter}");
  await expect.element(page.getByText("File added from URL!")).toBeVisible();
  await expect.element(page.getByText("CONTRIBUTING.md", { exact: true })).toBeVisible();
  await expect.element(field).not.toBeInTheDocument();
  expect(onSubmit).not.toHaveBeenCalled();
});

test("refuses another scheme in place", async () => {
  renderWidget(<AddByUrl onAdd={vi.fn()} />);
  await enter("mailto:someone");
  await expect.element(field).toHaveAccessibleDescription("Enter an address that starts with http:// or https://.");
});

test.each([
  ["fetch", "Failed to fetch file from URL"],
  ["download", "Failed to download file from URL"],
])("a failed %s has its toast, shows the cause and keeps the address", async (reason, toast) => {
  const cause = new FilewrightError("url_not_allowed", "That address is private.");
  const fromUrl = () => Promise.reject(new FilewrightError("url_failed", "", { params: { reason }, cause }));
  renderWidget(<AddByUrl onAdd={vi.fn()} />, { client: { ...realClient(), fromUrl } });
  await enter("https://example.com/a.pdf");
  await expect.element(page.getByText(toast)).toBeVisible();
  await expect.element(field).toHaveAccessibleDescription("That address is private.");
  await expect.element(field).toHaveValue("https://example.com/a.pdf");
});

test("closing stops the fetch", async () => {
  const fromUrl = vi.fn((_, options) => stall(options.signal));
  renderWidget(<AddByUrl onAdd={vi.fn()} />, { client: { ...realClient(), fromUrl } });
  await enter("https://example.com/a.pdf");
  await userEvent.keyboard("{Escape}");
  await expect.poll(() => fromUrl.mock.calls[0]?.[1].signal.aborted).toBe(true);
});

test("a double click leaves the dialog open, and fetches once", async () => {
  const fromUrl = vi.fn((_, options) => stall(options.signal));
  renderWidget(<AddByUrl onAdd={vi.fn()} />, { client: { ...realClient(), fromUrl } });
  await page.getByRole("button", { name: "Add File by URL" }).dblClick();
  await expect.element(field).toHaveFocus();
  await field.fill("https://example.com/a.pdf");
  await page.getByRole("button", { name: "Add File", exact: true }).dblClick();
  await expect.poll(() => fromUrl.mock.calls.map(([, { signal }]) => signal.aborted)).toEqual([false]);
});

test.each([
  [{ status: 404 }, /^There is no file at this address/],
  [{ status: 502, cause: new FilewrightError("fetch_failed", "", { params: { status: 403 } }) }, /is not public/],
  [{ params: { reason: "download" } }, /^The download broke off/],
])("says in a sentence what went wrong: %#", async (details, sentence) => {
  const fromUrl = () => Promise.reject(new FilewrightError("url_failed", "", details));
  renderWidget(<AddByUrl onAdd={vi.fn()} />, { client: { ...realClient(), fromUrl } });
  await enter("https://example.com/a.pdf");
  await expect.element(field).toHaveAccessibleDescription(sentence);
});
