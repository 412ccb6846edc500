import { screen } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import { userEvent } from "vitest/browser";
import { click, realClient, resultFile, signature } from "../../../test/real-server.ts";
import { renderWidget } from "../../../test/render.tsx";
import { drop, picture } from "../../../test/samples.ts";
import { ClassicConverter } from "./ClassicConverter.tsx";

test("goes from an impossible pair to a result, and a new file clears it", async () => {
  const onResult = vi.fn();
  const { container } = renderWidget(
    <ClassicConverter onResult={onResult} renderResult={({ files }) => `Export ${files[0].name}`} />,
    { client: realClient() },
  );
  drop(container, await picture("rings.png"));
  await screen.findByText("Detected type: image/png");
  await click("Convert File");
  screen.getByText("Please select both a file and target format");

  await userEvent.selectOptions(screen.getByLabelText("Target format"), "MP3");
  await click("Convert File");
  await screen.findByText(
    "This file type or conversion is not supported. Please try another format or contact support.",
  );

  await userEvent.selectOptions(screen.getByLabelText("Target format"), "GIF");
  await click("Convert File");
  expect(await signature(await resultFile(onResult))).toMatch(/^GIF8/);
  await screen.findByText("File converted successfully! Click the download button to get your file.");
  screen.getByText("Export rings.gif");

  drop(container, await picture("next.png"));
  await screen.findByText("next.png");
  expect(screen.queryByRole("button", { name: "Download Converted File" })).toBeNull();
});
