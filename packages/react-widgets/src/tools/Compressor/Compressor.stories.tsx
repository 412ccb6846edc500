import type { Meta, StoryObj } from "@storybook/react-vite";
import { expect, fn } from "storybook/test";
import { addFiles, press } from "../../../test/play.ts";
import { picture, sample } from "../../../test/samples.ts";
import { Compressor } from "./Compressor.tsx";

const meta = {
  title: "Tools/Compressor",
  component: Compressor,
  args: { onResult: fn(), onError: fn() },
} satisfies Meta<typeof Compressor>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = {};

export const Ready: Story = { play: (stage) => addFiles(stage, sample("brochure.pdf", 4_000_000)) };

export const Saving: Story = {
  async play(stage) {
    await Ready.play?.(stage);
    await press(stage, "Compress");
    await stage.canvas.findByText("60% smaller");
  },
};

export const SettingsChanged: Story = {
  async play(stage) {
    await Saving.play?.(stage);
    await stage.userEvent.selectOptions(stage.canvas.getByLabelText("Compression"), "high");
    await stage.canvas.findByRole("button", { name: "Apply new settings" });
  },
};

export const TargetSize: Story = {
  async play(stage) {
    await Ready.play?.(stage);
    await press(stage, "2 MB");
    await expect(stage.canvas.getByLabelText("Target size (kB)")).toHaveValue(2000);
  },
};

export const NextTools: Story = {
  args: { nextTools: [{ tool: "convert", label: "Convert this", onSelect: fn() }] },
  async play(stage) {
    await Saving.play?.(stage);
    await press(stage, "Send to another tool: brochure.pdf");
    await stage.canvas.findByRole("button", { name: "Convert this" });
  },
};

export const BeforeAndAfter: Story = {
  async play(stage) {
    await addFiles(stage, await picture("rings.png"));
    await press(stage, "Compress");
    await expect(await stage.canvas.findByRole("slider")).toHaveValue("50");
  },
};
