import { fireEvent, screen } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import { userEvent } from "vitest/browser";
import { click, realClient, realFile, resultFile } from "../../../test/real-server.ts";
import { recordJobs } from "../../../test/record-jobs.ts";
import { renderWidget } from "../../../test/render.tsx";
import { drop } from "../../../test/samples.ts";
import { PdfNumberer } from "../PdfNumberer/PdfNumberer.tsx";
import { PdfWatermarker } from "../PdfWatermarker/PdfWatermarker.tsx";

const WIDTH = 400;

/** The pixels of a picture that are red. */
async function redPixels(url: string) {
  const image = Object.assign(new Image(), { crossOrigin: "anonymous", src: url });
  await image.decode();
  const context = new OffscreenCanvas(WIDTH, 2 * WIDTH).getContext("2d");
  context.drawImage(image, 0, 0, WIDTH, (WIDTH * image.height) / image.width);
  const { data } = context.getImageData(0, 0, WIDTH, 2 * WIDTH);
  return new Set(
    [...Array(data.length / 4).keys()].filter((at) => data[4 * at + 3] * (data[4 * at] - data[4 * at + 1]) > 255 * 100),
  );
}

test("a watermark's preview covers the same pixels as its result", async () => {
  const [client, onResult] = [realClient(), vi.fn()];
  const { container } = renderWidget(<PdfWatermarker options={{ opacity: 1 }} onResult={onResult} />, { client });
  drop(container, realFile("report.pdf", "pdf"));
  await userEvent.fill(await screen.findByRole("textbox", { name: "Text" }), "Not for\nsale: Ž");
  fireEvent.click(screen.getByRole("radio", { name: "Bottom right" }));
  fireEvent.change(screen.getByRole("slider", { name: "Angle" }), { target: { value: 30 } });
  fireEvent.change(screen.getByRole("slider", { name: "Size" }), { target: { value: 0.7 } });
  const svg = await vi.waitUntil(() => container.querySelector(".fw-stamp")?.cloneNode(true));
  for (const side of ["width", "height"]) svg.setAttribute(side, svg.viewBox.baseVal[side]);
  const shown = await redPixels(`data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`);

  await click("Add watermark");
  await resultFile(onResult);
  const preview = await client.preview(onResult.mock.calls[0][0].files[0].id);
  const stamped = await redPixels(await preview.pageUrl(1, { width: WIDTH }));
  expect(shown.intersection(stamped).size / shown.union(stamped).size).toBeGreaterThan(0.85);
});

test("Bates numbers are shown on the chosen pages, and pages that do not exist block the job", async () => {
  const { fetch, requests } = recordJobs();
  const { container } = renderWidget(<PdfNumberer />, { client: realClient({ fetch }) });
  drop(container, realFile("case.pdf", "pdf"));
  await userEvent.selectOptions(await screen.findByRole("combobox", { name: "Format" }), "Bates numbers");
  await userEvent.fill(screen.getByRole("spinbutton", { name: "First number" }), "120");
  await userEvent.fill(screen.getByRole("textbox", { name: "Pages" }), "9");
  await expect.poll(() => screen.getByRole("button", { name: "Add page numbers" }).ariaDisabled).toBe("true");
  await userEvent.fill(screen.getByRole("textbox", { name: "Pages" }), "1 3");
  await screen.findByText("ABC-000120");
  await click("Add page numbers");
  await screen.findByRole("button", { name: "Download: case-numbered.pdf" });
  expect(requests[0].options).toMatchObject({ text: "ABC-{page}", digits: 6, start: 120, pages: "1, 3" });
});
