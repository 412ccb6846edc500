import type { Meta, StoryObj } from "@storybook/react-vite";
import { expect, fn } from "storybook/test";
import { addFiles, press } from "../../../test/play.ts";
import { sample } from "../../../test/samples.ts";
import { PdfRotator } from "./PdfRotator.tsx";

const meta = { title: "PDF/PdfRotator", component: PdfRotator, args: { onResult: fn(), onError: fn() } } satisfies Meta<
  typeof PdfRotator
>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = {};

export const Saved: Story = {
  async play(stage) {
    await addFiles(stage, sample("scan.pdf"));
    await press(stage, "Turn all right");
    await press(stage, "Save PDF");
    await expect(await stage.canvas.findByRole("button", { name: "Download: scan.pdf" })).toBeVisible();
  },
};
