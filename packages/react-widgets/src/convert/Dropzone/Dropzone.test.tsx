import { act, screen } from "@testing-library/react";
import { expect, onTestFinished, test, vi } from "vitest";
import { renderWidget } from "../../../test/render.tsx";
import { sample, transferOf } from "../../../test/samples.ts";
import { droppedFiles } from "../../hooks/droppedFiles.ts";
import { Dropzone } from "./Dropzone.tsx";

function paste(file) {
  const event = new ClipboardEvent("paste", { bubbles: true, cancelable: true, clipboardData: transferOf([file]) });
  document.activeElement.dispatchEvent(event);
  return event;
}

test("a paste goes to the zone with the focus, and is left alone in the host's fields", async () => {
  const [first, second] = [vi.fn(), vi.fn()];
  renderWidget(
    <>
      <Dropzone onFiles={first} />
      <Dropzone onFiles={second} />
      <textarea />
    </>,
  );
  screen.getByRole("textbox").focus();
  expect(paste(sample("for the host.png")).defaultPrevented).toBe(false);
  screen.getAllByRole("button")[1].focus();
  paste(sample("pasted.png"));
  await expect.poll(() => second.mock.calls[0]?.[0][0].name).toBe("pasted.png");
  expect(first).not.toHaveBeenCalled();
});

test("a dialog counts as cancelled 300 ms after the focus is back", () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const onDialogCancel = vi.fn();
  const { container } = renderWidget(<Dropzone onFiles={() => {}} onDialogCancel={onDialogCancel} />);
  container.querySelector("input").addEventListener("click", (event) => event.preventDefault());
  act(() => screen.getByRole("button").click());
  dispatchEvent(new Event("focus"));
  vi.advanceTimersByTime(299);
  expect(onDialogCancel).not.toHaveBeenCalled();
  act(() => vi.advanceTimersByTime(1));
  expect(onDialogCancel).toHaveBeenCalledOnce();
});

test("a dropped folder gives its files with their paths, in natural order", async () => {
  const { root } = await new Promise((resolve) => webkitRequestFileSystem(0, 1000, resolve));
  const make = (method, path) =>
    new Promise((resolve, reject) => root[method](path, { create: true }, resolve, reject));
  const folder = await make("getDirectory", "trip");
  await make("getDirectory", "trip/day");
  for (const path of ["trip/day/10.txt", "trip/day/2.txt", "trip/.DS_Store"]) await make("getFile", path);

  const files = await droppedFiles({
    items: [{ kind: "file", getAsFile: () => null, webkitGetAsEntry: () => folder }],
  });
  expect(files.map((file) => file.webkitRelativePath)).toEqual(["trip/day/2.txt", "trip/day/10.txt"]);
});
