import type { Meta, StoryObj } from "@storybook/react-vite";
import { expect, fn } from "storybook/test";
import { enterAddress } from "../../../test/play.ts";
import { YouTubeDownloader } from "./YouTubeDownloader.tsx";

const meta = {
  title: "Tools/YouTubeDownloader",
  component: YouTubeDownloader,
  args: { onResult: fn(), onError: fn() },
} satisfies Meta<typeof YouTubeDownloader>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = {};

export const Working: Story = {
  async play(stage) {
    await enterAddress(stage, "youtu.be/slow");
    await stage.canvas.findByText("Working 60%");
  },
};

export const SoundOnly: Story = {
  async play(stage) {
    await stage.userEvent.selectOptions(await stage.canvas.findByLabelText("Format"), "mp3");
    await expect(stage.canvas.queryByLabelText("Greatest height")).toBeNull();
    await enterAddress(stage, "youtu.be/talk");
    await stage.canvas.findByRole("button", { name: "Download: video.mp3" });
  },
};
