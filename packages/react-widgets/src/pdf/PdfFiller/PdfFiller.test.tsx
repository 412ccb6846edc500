import { screen } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import { userEvent } from "vitest/browser";
import { click, realClient, realFile, resultFile } from "../../../test/real-server.ts";
import { recordJobs } from "../../../test/record-jobs.ts";
import { renderWidget } from "../../../test/render.tsx";
import { drop } from "../../../test/samples.ts";
import { PdfFiller } from "./PdfFiller.tsx";
import { drawUpload, signatureOf } from "./signature.ts";

test("fields, a text and a signature go into one job, which has only what the user changed", async () => {
  const { fetch, requests } = recordJobs();
  const onResult = vi.fn();
  const { container } = renderWidget(<PdfFiller onResult={onResult} />, { client: realClient({ fetch }) });
  drop(container, realFile("form.pdf", "form"));
  await userEvent.fill(await screen.findByRole("textbox", { name: "Person.firstName" }), "Žofie");
  screen.getByRole("checkbox", { name: "I agree" }).click();
  screen.getByRole("radio", { name: "Size: Groß" }).click();

  screen.getByRole("button", { name: "Text" }).click();
  await screen.findByRole("textbox", { name: "Text" });
  await userEvent.keyboard("Brno{Enter}CZ");

  screen.getByRole("button", { name: "Sign here" }).click();
  (await screen.findByRole("radio", { name: "Type" })).click();
  await screen.findByText(/picture on the page/, { selector: "dialog *" });
  await userEvent.type(await screen.findByRole("textbox", { name: "Your name" }), "Žofie{Enter}");
  await expect.poll(() => document.activeElement?.ariaLabel).toBe("Signature on page 1");
  await userEvent.keyboard("{ArrowDown}");

  await click("Save PDF");
  expect((await resultFile(onResult)).name).toBe("form-filled.pdf");
  const [{ options, names }] = requests;
  expect(names).toEqual(["form.pdf", "signature.png"]);
  expect(options.fields).toEqual({ "Person.firstName": "Žofie", Agree: true, Size: "Groß" });
  expect(options.texts).toMatchObject([{ page: 1, text: "Brno\nCZ", size: 11 }]);
  const [{ box }] = options.images;
  expect([box.left + box.width / 2, box.top + box.height / 2]).toEqual([expect.closeTo(0.275), expect.closeTo(0.47)]);
});

test("a photo of a signature loses its grey paper and its margins", async () => {
  const markup = `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100"><path d="M0 0h200v100H0" fill="#b9b4aa"/><path d="M50 40h60v10H50" fill="#125"/></svg>`;
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(markup)}` });
  await image.decode();
  const canvas = document.createElement("canvas");
  drawUpload(canvas.getContext("2d"), image, true);
  expect(await signatureOf(canvas)).toMatchObject({ width: 62, height: 12 });
});
