import { screen } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import { userEvent } from "vitest/browser";
import { click, realClient, realFile } from "../../../test/real-server.ts";
import { axeViolations, renderWidget } from "../../../test/render.tsx";
import { drop } from "../../../test/samples.ts";
import { PdfRedactor } from "./PdfRedactor.tsx";

const asksBeforeLeaving = () => !dispatchEvent(new Event("beforeunload", { cancelable: true }));

test("the user searches, keeps one match and adds a box, and the words are never stored", async () => {
  const [client, onResult] = [realClient(), vi.fn()];
  const { container } = renderWidget(<PdfRedactor onResult={onResult} storageKey="redact-test" />, { client });
  drop(container, realFile("notes.pdf", "pdf"));
  const search = await screen.findByLabelText("Words to remove");
  await userEvent.type(search, "wombat{Enter}");
  await screen.findByText(/^Not found/);
  // The pages say "one", "two" and "three".
  await userEvent.type(search, "T");
  await screen.findByText("Press “Find” to search for what you typed.");
  await click("Find");
  await userEvent.click(await screen.findByRole("checkbox", { name: "Page 2: two" }));
  screen.getByText(/^Also removed from bookmarks/);
  await click("Add a box");
  screen.getByText("1 match · 1 box");
  await expect.poll(asksBeforeLeaving).toBe(true);
  expect(await axeViolations(container)).toEqual([]);

  await click("Redact");
  await expect.poll(() => onResult.mock.calls.length).toBe(1);
  await expect.poll(asksBeforeLeaving).toBe(false);
  const [{ files, warnings }] = onResult.mock.calls[0];
  expect(warnings).toMatchObject([{ code: "redaction_no_match", params: { numbers: "1" } }]);
  const { matches, places } = await (await client.preview(files[0].id)).search(["t", "hree"]);
  expect(matches.map(({ page, context }) => [page, context.text])).toEqual([
    [2, "t"],
    [3, "hree"],
  ]);
  expect(places.filter(({ text }) => text === 0)).toEqual([]);
  expect(JSON.stringify([localStorage, sessionStorage])).not.toContain("wombat");
});
