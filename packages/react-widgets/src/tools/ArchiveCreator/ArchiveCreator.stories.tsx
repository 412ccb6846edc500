import type { Meta, StoryObj } from "@storybook/react-vite";
import { expect, fn } from "storybook/test";
import { addFiles, press } from "../../../test/play.ts";
import { sample } from "../../../test/samples.ts";
import { ArchiveCreator } from "./ArchiveCreator.tsx";

const meta = {
  title: "Tools/ArchiveCreator",
  component: ArchiveCreator,
  args: { onResult: fn(), onError: fn() },
} satisfies Meta<typeof ArchiveCreator>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = {};

export const Ready: Story = { play: (stage) => addFiles(stage, sample("plan.docx"), sample("empty.txt", 0)) };

export const Created: Story = {
  async play(stage) {
    await Ready.play?.(stage);
    await stage.userEvent.selectOptions(await stage.canvas.findByLabelText("Format"), "tar.gz");
    await expect(stage.canvas.queryByLabelText("Password")).toBeNull();
    await press(stage, "Create archive");
    await stage.canvas.findByRole("button", { name: "Download: archive.tar.gz" });
  },
};
