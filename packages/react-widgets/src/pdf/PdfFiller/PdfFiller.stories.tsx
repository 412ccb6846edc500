import type { Meta, StoryObj } from "@storybook/react-vite";
import { expect, fn } from "storybook/test";
import { addFiles, press } from "../../../test/play.ts";
import { sample } from "../../../test/samples.ts";
import { PdfFiller } from "./PdfFiller.tsx";

const meta = { title: "PDF/PdfFiller", component: PdfFiller, args: { onResult: fn(), onError: fn() } } satisfies Meta<
  typeof PdfFiller
>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = {};

export const WithFields: Story = {
  async play(stage) {
    await addFiles(stage, sample("form.pdf"));
    await stage.userEvent.type(await stage.canvas.findByRole("textbox", { name: "Name" }), "Žofie");
    await press(stage, "Date");
    await expect(await stage.canvas.findByRole("button", { name: "Text box on page 1" })).toBeVisible();
  },
};

export const Signing: Story = {
  async play(stage) {
    await addFiles(stage, sample("form.pdf"));
    await press(stage, "Sign here");
    await expect(await stage.canvas.findByRole("dialog")).toHaveTextContent("not a digital signature");
  },
};
