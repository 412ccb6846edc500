import type { Meta, StoryObj } from "@storybook/react-vite";
import { fn } from "storybook/test";
import { addFiles, press } from "../../../test/play.ts";
import { sample } from "../../../test/samples.ts";
import { SPOKEN } from "../../../test/standIn/outcome.ts";
import { PdfOcr } from "./PdfOcr.tsx";

const meta = { title: "Tools/PdfOcr", component: PdfOcr, args: { onResult: fn(), onError: fn() } } satisfies Meta<
  typeof PdfOcr
>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = {};

export const Ready: Story = { play: (stage) => addFiles(stage, sample("scan.pdf")) };

export const AsText: Story = {
  async play(stage) {
    await Ready.play?.(stage);
    await stage.userEvent.click(await stage.canvas.findByLabelText("German"));
    await stage.userEvent.selectOptions(stage.canvas.getByLabelText("Format"), "txt");
    await press(stage, "Recognize text");
    await stage.canvas.findByDisplayValue(SPOKEN);
  },
};
