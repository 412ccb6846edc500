import { chooseWhere } from "@filewright/sdk";
import { screen } from "@testing-library/react";
import { useState } from "react";
import { expect, onTestFinished, test, vi } from "vitest";
import { userEvent } from "vitest/browser";
import { click, realClient, realFile, resultFile } from "../../../test/real-server.ts";
import { axeViolations, renderWidget } from "../../../test/render.tsx";
import { drop } from "../../../test/samples.ts";
import { Compressor } from "../../tools/Compressor/Compressor.tsx";
import { PdfMerger } from "../../tools/PdfMerger/PdfMerger.tsx";
import { describeResults, handOver, isOffered } from "./offers.ts";

function Page({ onResult }) {
  const [files, onSelect] = useState();
  const nextTools = [
    { tool: "compress", label: "Compress this", onSelect },
    { tool: "transcribe", label: "Transcribe this", onSelect },
    { tool: "convert", label: "Convert this picture", accept: "images", onSelect },
  ];
  return (
    <>
      <PdfMerger nextTools={nextTools} />
      <Compressor files={files} onResult={onResult} />
    </>
  );
}

test("a result goes on by keyboard to a tool that takes it, is not sent again, and outlives its row", async () => {
  const sent: string[] = [];
  const watched: typeof fetch = (request, init) => {
    sent.push(`${request.method} ${new URL(request.url).pathname}`);
    return fetch(request, init);
  };
  const onResult = vi.fn();
  const { container } = renderWidget(<Page onResult={onResult} />, { client: realClient({ fetch: watched }) });
  drop(container, realFile("a.pdf", "pdf"), realFile("b.pdf", "pdf"));
  await click("Merge");
  (await screen.findByRole("button", { name: /^Send to another tool/ })).focus();
  sent.length = 0;
  await userEvent.keyboard("{Enter}");
  await screen.findByRole("button", { name: "Compress this" });
  expect(screen.queryByRole("button", { name: /Transcribe this|Convert this/ })).toBeNull();
  expect(await axeViolations(container)).toEqual([]);
  await userEvent.keyboard("{Tab}{Enter}");

  await screen.findByRole("button", { name: "Compress" });
  await userEvent.click(screen.getAllByRole("button", { name: "Remove a-merged.pdf" })[0]);
  await click("Compress");
  await expect.poll(() => onResult.mock.calls.length).toBe(1);
  expect(sent.filter((line) => /^POST \/api\/upload$|^GET \/api\/download\/[^/]+$/.test(line))).toEqual([]);
  expect((await resultFile(onResult)).name).toBe("a-merged.pdf");
});

test("a result that is kept in the page is judged by its name, and handed on as a file", async () => {
  const content = realFile("scan.pdf", "pdf");
  const result = { id: "local", name: content.name, size: content.size, content, file: async () => content };
  const client = realClient();
  const [kind] = await describeResults(client, [result]);
  const offered = [
    { tool: "compress", accept: "pdf" },
    { tool: "convert", accept: "images" },
    { tool: "unlock", accept: ({ locked }) => locked },
    { tool: "switched-off" },
  ].filter((next) => isOffered(next, kind));
  expect(offered).toEqual([{ tool: "compress", accept: "pdf" }]);
  expect(await handOver(client, [result])).toEqual([content]);
});

test("a result that must not be uploaded is offered only what the device can do", async () => {
  const content = realFile("scan.pdf", "pdf");
  const result = { id: "local", name: content.name, size: content.size, content, file: async () => content };
  const upload = vi.fn(async () => ({ id: "device-1", format: "pdf", tools: ["split"], details: {} }));
  const client = { ...realClient(), where: "auto", upload, deleteUpload: vi.fn() };
  expect((await describeResults(client, [result]))[0].tools).toContain("compress");
  expect(upload).not.toHaveBeenCalled();
  chooseWhere("device");
  onTestFinished(() => chooseWhere("auto"));
  expect((await describeResults(client, [result]))[0].tools).toEqual(["split"]);
  expect(client.deleteUpload).toHaveBeenCalledWith("device-1");
});
