import type { Meta, StoryObj } from "@storybook/react-vite";
import { expect, fn } from "storybook/test";
import { addFiles, press } from "../../../test/play.ts";
import { sample } from "../../../test/samples.ts";
import { PdfWatermarker } from "./PdfWatermarker.tsx";

const meta = {
  title: "PDF/PdfWatermarker",
  component: PdfWatermarker,
  args: { onResult: fn(), onError: fn() },
} satisfies Meta<typeof PdfWatermarker>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = {};

export const Tiled: Story = {
  args: { options: { text: "Confidential", tile: true } },
  async play(stage) {
    await addFiles(stage, sample("report.pdf"));
    await expect(await stage.canvas.findByText("On 3 pages")).toBeVisible();
  },
};

export const Saved: Story = {
  async play(stage) {
    await addFiles(stage, sample("report.pdf"));
    await press(stage, "Add watermark");
    await expect(await stage.canvas.findByRole("button", { name: /^Download/ })).toBeVisible();
  },
};
