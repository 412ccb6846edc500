import type { Meta, StoryObj } from "@storybook/react-vite";
import { expect, fn } from "storybook/test";
import { addFiles, press } from "../../../test/play.ts";
import { sample } from "../../../test/samples.ts";
import { ArchiveExtractor } from "./ArchiveExtractor.tsx";

const meta = {
  title: "Tools/ArchiveExtractor",
  component: ArchiveExtractor,
  args: { onResult: fn(), onError: fn() },
} satisfies Meta<typeof ArchiveExtractor>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = {};

export const Tree: Story = {
  async play(stage) {
    await addFiles(stage, sample("holiday.zip"));
    await press(stage, "Extract");
    await stage.canvas.findByRole("button", { name: "Download: photos/2024/山.png" });
    await press(stage, /^notes/);
    await expect(stage.canvas.queryByText("plan.md")).toBeNull();
  },
};

export const Protected: Story = {
  async play(stage) {
    await addFiles(stage, sample("locked.7z"));
    await press(stage, "Extract");
    await stage.canvas.findByText(/Enter its password/);
  },
};
