import type { Meta, StoryObj } from "@storybook/react-vite";
import { expect, fn } from "storybook/test";
import { drop, sample } from "../../../test/samples.ts";
import { Dropzone } from "./Dropzone.tsx";

const meta = { title: "Convert/Dropzone", component: Dropzone, args: { onFiles: fn() } } satisfies Meta<
  typeof Dropzone
>;
export default meta;
type Story = StoryObj<typeof meta>;

export const ManyFiles: Story = { args: { hint: "Any file, or a whole folder" } };
export const Compact: Story = { args: { compact: true } };
export const Disabled: Story = { args: { disabled: true } };

export const TooMany: Story = {
  args: { multiple: false },
  async play({ canvas, canvasElement, args }) {
    drop(canvasElement, sample("a.png"), sample("b.png"));
    await canvas.findByText("Only one file may be dropped.");
    await expect(args.onFiles).not.toHaveBeenCalled();
  },
};
