import type { Meta, StoryObj } from "@storybook/react-vite";
import { fn } from "storybook/test";
import { addFiles, press } from "../../../test/play.ts";
import { sample } from "../../../test/samples.ts";
import { ClassicConverter } from "./ClassicConverter.tsx";

const meta = {
  title: "Convert/ClassicConverter",
  component: ClassicConverter,
  args: { onResult: fn(), onError: fn() },
} satisfies Meta<typeof ClassicConverter>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Idle: Story = {};

export const NothingChosen: Story = {
  async play(stage) {
    await press(stage, "Convert File");
    await stage.canvas.findByText("Please select both a file and target format");
  },
};

const converting = (name: string, expected: string): Story => ({
  async play(stage) {
    await addFiles(stage, sample(name));
    await stage.userEvent.selectOptions(stage.canvas.getByLabelText("Target format"), "PDF");
    await press(stage, "Convert File");
    await stage.canvas.findByText(expected);
  },
});

export const Converting: Story = converting("slow.docx", "Converting, please wait...");
export const Converted: Story = converting("letter.docx", "Download Converted File");
export const Failed: Story = converting("damaged.docx", "The file is cut off. Get a whole copy.");
