import type { Meta, StoryObj } from "@storybook/react-vite";
import { fn } from "storybook/test";
import { addFiles, press } from "../../../test/play.ts";
import { sample } from "../../../test/samples.ts";
import { SPOKEN } from "../../../test/standIn/outcome.ts";
import { Transcriber } from "./Transcriber.tsx";

const meta = {
  title: "Tools/Transcriber",
  component: Transcriber,
  args: { onResult: fn(), onError: fn() },
} satisfies Meta<typeof Transcriber>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = {};

export const Transcript: Story = {
  async play(stage) {
    await addFiles(stage, sample("interview.mp4"));
    await press(stage, "Transcribe");
    await stage.canvas.findByDisplayValue(SPOKEN);
  },
};

export const Silence: Story = {
  async play(stage) {
    await addFiles(stage, sample("silent.wav"));
    await press(stage, "Transcribe");
    await stage.canvas.findByText("No words were found.");
  },
};
