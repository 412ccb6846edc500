import type { Meta, StoryObj } from "@storybook/react-vite";
import { fn } from "storybook/test";
import { addFiles, press } from "../../../test/play.ts";
import { sample } from "../../../test/samples.ts";
import { PdfRepairer } from "./PdfRepairer.tsx";

const meta = {
  title: "Tools/PdfRepairer",
  component: PdfRepairer,
  args: { onResult: fn(), onError: fn() },
} satisfies Meta<typeof PdfRepairer>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = {};

export const Repaired: Story = {
  async play(stage) {
    await addFiles(stage, sample("damaged.pdf"));
    await press(stage, "Repair");
    await stage.canvas.findByText(/Pages recovered: 10 of 12/);
  },
};
