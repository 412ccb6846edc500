import { screen } from "@testing-library/react";
import { expect, inject, test, vi } from "vitest";
import { userEvent } from "vitest/browser";
import { click, realClient, realFile } from "../../../test/real-server.ts";
import { renderWidget } from "../../../test/render.tsx";
import { drop, picture } from "../../../test/samples.ts";
import { Converter } from "../../convert/Converter/Converter.tsx";
import { Preview } from "./Preview.tsx";

test("shows an upload's pages at the screen's resolution, and says when the file is gone", async () => {
  const client = realClient();
  const upload = await client.upload(realFile("three.pdf", "pdf"));
  const onError = vi.fn();
  renderWidget(<Preview file={upload} onError={onError} />, { client });
  const first = await screen.findByRole("img", { name: "Page 1" });
  expect(first.src).toContain(inject("serverUrl"));
  expect(first.naturalWidth).toBe(first.width * devicePixelRatio);

  // The page's word can be selected, and lies inside the page.
  const word = await screen.findByText("one");
  await userEvent.dblClick(word);
  expect(`${getSelection()}`.trim()).toBe("one");
  const [line, sheet] = [word.getBoundingClientRect(), first.getBoundingClientRect()];
  expect([line.left > sheet.left, line.top > sheet.top, line.right < sheet.right]).toEqual([true, true, true]);

  await client.deleteUpload(upload.id);
  await click("Zoom in");
  await screen.findByText("This file has expired or was deleted.");
  await expect.poll(() => onError.mock.lastCall?.[0].code).toBe("not_found");
});

test("uploads a file of the page, asks for its password, and deletes it when another is shown", async () => {
  const client = realClient();
  const deleteUpload = vi.spyOn(client, "deleteUpload");
  const { rerender } = renderWidget(<Preview file={realFile("locked.pdf", "lockedPdf")} />, { client });
  await userEvent.type(await screen.findByLabelText("Password"), "guess{Enter}");
  await screen.findByText(/does not open this file/);
  await userEvent.fill(screen.getByLabelText("Password"), "sesame");
  await click("Unlock");
  await screen.findByRole("img", { name: "Page 1" });
  expect(deleteUpload).not.toHaveBeenCalled();

  rerender(<Preview file={realFile("tone.wav", "wav")} />);
  const player = await screen.findByLabelText("tone.wav");
  await expect.poll(() => player.seekable.length && player.seekable.end(0)).toBeGreaterThan(0);
  expect(deleteUpload).toHaveBeenCalledOnce();
});

test("a finished row shows its result in a dialog", async () => {
  const { container } = renderWidget(<Converter to="webp" autoStart />, { client: realClient() });
  drop(container, await picture("rings.png"));
  await click("Preview rings.png");
  const shown = await screen.findByRole("img", { name: "rings.webp" });
  await expect.poll(() => shown.naturalWidth).toBeGreaterThan(0);
  await userEvent.keyboard("{Escape}");
  await expect.poll(() => document.activeElement.title).toBe("Preview rings.png");
});
