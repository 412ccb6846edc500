import type { Meta, StoryObj } from "@storybook/react-vite";
import { expect, fn } from "storybook/test";
import { addFiles } from "../../../test/play.ts";
import { sample } from "../../../test/samples.ts";
import { PdfSplitter } from "./PdfSplitter.tsx";

const meta = {
  title: "PDF/PdfSplitter",
  component: PdfSplitter,
  args: { onResult: fn(), onError: fn() },
} satisfies Meta<typeof PdfSplitter>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = {};

export const ThousandPages: Story = {
  async play(stage) {
    await addFiles(stage, sample("long.pdf"));
    await stage.userEvent.click(await stage.canvas.findByRole("option", { name: "Page 2 of long.pdf" }));
    await expect(stage.canvas.getByRole("button", { name: /^Part 2/ })).toHaveTextContent("3-1000");
  },
};
