import type { Meta, StoryObj } from "@storybook/react-vite";
import { expect, fn } from "storybook/test";
import { addFiles } from "../../../test/play.ts";
import { sample } from "../../../test/samples.ts";
import { PdfNumberer } from "./PdfNumberer.tsx";

const meta = {
  title: "PDF/PdfNumberer",
  component: PdfNumberer,
  args: { onResult: fn(), onError: fn() },
} satisfies Meta<typeof PdfNumberer>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = {};

export const BatesNumbers: Story = {
  args: { options: { text: "CASE-{page}", digits: 6, start: 120, position: "bottom-right" } },
  async play(stage) {
    await addFiles(stage, sample("exhibits.pdf"));
    await expect(await stage.canvas.findByText("CASE-000120")).toBeInTheDocument();
  },
};
