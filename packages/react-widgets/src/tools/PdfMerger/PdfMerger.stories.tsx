import type { Meta, StoryObj } from "@storybook/react-vite";
import { expect, fn } from "storybook/test";
import { addFiles, press } from "../../../test/play.ts";
import { sample } from "../../../test/samples.ts";
import { PdfMerger } from "./PdfMerger.tsx";

const meta = { title: "Tools/PdfMerger", component: PdfMerger, args: { onResult: fn(), onError: fn() } } satisfies Meta<
  typeof PdfMerger
>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = {};

export const Reordered: Story = {
  async play(stage) {
    await addFiles(stage, sample("chapter.pdf"), sample("cover.png"), sample("appendix.docx"));
    await press(stage, "Move cover.png up");
    await stage.userEvent.type(stage.canvas.getByLabelText("Pages of chapter.pdf"), "1-3");
    await expect(stage.canvas.getAllByRole("listitem")[0]).toHaveTextContent("cover.png");
  },
};

export const Merged: Story = {
  async play(stage) {
    await Reordered.play?.(stage);
    await press(stage, "Merge");
    await stage.canvas.findByRole("button", { name: "Download: merged.pdf" });
  },
};

export const Protected: Story = {
  async play(stage) {
    await addFiles(stage, sample("cover.pdf"), sample("locked.pdf"));
    await stage.canvas.findByLabelText("Password for locked.pdf");
  },
};
