import type { Meta, StoryObj } from "@storybook/react-vite";
import { expect, fn } from "storybook/test";
import { enterAddress, press } from "../../../test/play.ts";
import { SPOKEN } from "../../../test/standIn/outcome.ts";
import { YouTubeTranscript } from "./YouTubeTranscript.tsx";

const meta = {
  title: "Tools/YouTubeTranscript",
  component: YouTubeTranscript,
  args: { onResult: fn(), onError: fn() },
} satisfies Meta<typeof YouTubeTranscript>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = {};

export const Captions: Story = {
  async play(stage) {
    await enterAddress(stage, "youtu.be/talk");
    await stage.canvas.findByDisplayValue(SPOKEN);
  },
};

export const NoCaptions: Story = {
  async play(stage) {
    await enterAddress(stage, "youtu.be/silent");
    await stage.canvas.findByRole("button", { name: "Transcribe the audio instead" });
  },
};

export const TranscribedInstead: Story = {
  async play(stage) {
    await NoCaptions.play?.(stage);
    await press(stage, "Transcribe the audio instead");
    await stage.canvas.findByDisplayValue(SPOKEN);
    await expect(stage.args.onResult).toHaveBeenCalledOnce();
  },
};
