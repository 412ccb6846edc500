import { screen } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import { userEvent } from "vitest/browser";
import { click, realClient, realFile, resultFile } from "../../../test/real-server.ts";
import { recordJobs } from "../../../test/record-jobs.ts";
import { renderWidget } from "../../../test/render.tsx";
import { drop } from "../../../test/samples.ts";
import { PdfMerger } from "../../tools/PdfMerger/PdfMerger.tsx";
import { PdfUnlocker } from "../PdfUnlocker/PdfUnlocker.tsx";
import { PdfProtector } from "./PdfProtector.tsx";

test("a mistyped password starts nothing, and the right one locks and unlocks the file", async () => {
  const [{ fetch, requests }, onProtected, onUnlocked] = [recordJobs(), vi.fn(), vi.fn()];
  const protector = renderWidget(<PdfProtector onResult={onProtected} />, { client: realClient({ fetch }) });
  drop(protector.container, realFile("a.pdf", "pdf"));
  await click("Protect");
  await userEvent.fill(await screen.findByLabelText("New password"), "sésame");
  await userEvent.fill(screen.getByLabelText("Repeat the password"), "sésam");
  await click("Protect");
  expect(document.activeElement.validationMessage).toBe("The passwords do not match.");
  await userEvent.keyboard("{End}e");
  for (const box of screen.getByRole("group", { name: "Allow" }).querySelectorAll("input")) box.click();
  await click("Protect");
  const locked = await resultFile(onProtected);
  expect(requests.map(({ options }) => options)).toEqual([{ new_password: "sésame", allow: [] }]);
  protector.unmount();

  drop(renderWidget(<PdfUnlocker onResult={onUnlocked} />, { client: realClient() }).container, locked);
  await userEvent.fill(await screen.findByLabelText("Password"), "sésame");
  await userEvent.keyboard("{Enter}");
  expect(await (await resultFile(onUnlocked)).text()).not.toContain("/Encrypt");
});

test("another tool's row repairs a cut-off file, reports on it, and keeps its place", async () => {
  const onResult = vi.fn();
  const whole = realFile("b.pdf", "pdf");
  const { container } = renderWidget(<PdfMerger onResult={onResult} />, { client: realClient() });
  drop(container, new File([whole.slice(0, -30)], "a.pdf"), whole);
  await click("Repair this PDF");
  await screen.findByText(/Every page was recovered/);
  await click("Use the repaired file");
  await screen.findByLabelText("Pages of a-repaired.pdf");
  await click("Merge");
  expect((await resultFile(onResult)).name).toBe("a-repaired-merged.pdf");
});
