import type { Meta, StoryObj } from "@storybook/react-vite";
import { expect, fn } from "storybook/test";
import { addFiles, fill, press } from "../../../test/play.ts";
import { sample } from "../../../test/samples.ts";
import { PdfRedactor } from "./PdfRedactor.tsx";

const meta = {
  title: "PDF/PdfRedactor",
  component: PdfRedactor,
  args: { onResult: fn(), onError: fn() },
} satisfies Meta<typeof PdfRedactor>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = {};

export const Reviewing: Story = {
  async play(stage) {
    await addFiles(stage, sample("contract.pdf"));
    for (const text of ["Page", "Lovelace"]) {
      await fill(stage, { "Words to remove": text });
      await press(stage, "Find");
    }
    await stage.canvas.findByText(/^Not found/);
    await stage.userEvent.click(await stage.canvas.findByRole("checkbox", { name: /^Page 2:/ }));
    await press(stage, "Add a box");
    await expect(stage.canvas.getByText("2 matches · 1 box")).toBeVisible();
  },
};
