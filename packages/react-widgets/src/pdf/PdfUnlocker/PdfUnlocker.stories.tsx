import type { Meta, StoryObj } from "@storybook/react-vite";
import { fn } from "storybook/test";
import { addFiles } from "../../../test/play.ts";
import { sample } from "../../../test/samples.ts";
import { PdfUnlocker } from "./PdfUnlocker.tsx";

const meta = {
  title: "Tools/PdfUnlocker",
  component: PdfUnlocker,
  args: { onResult: fn(), onError: fn() },
} satisfies Meta<typeof PdfUnlocker>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = {};

export const Unlocked: Story = {
  async play(stage) {
    await addFiles(stage, sample("locked.pdf"));
    await stage.userEvent.type(await stage.canvas.findByLabelText("Password"), "secret{Enter}");
    await stage.canvas.findByRole("button", { name: "Download: locked.pdf" });
  },
};
