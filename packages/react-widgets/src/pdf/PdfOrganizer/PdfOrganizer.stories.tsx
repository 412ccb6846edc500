import type { Meta, StoryObj } from "@storybook/react-vite";
import { expect, fn } from "storybook/test";
import { addFiles, press } from "../../../test/play.ts";
import { sample } from "../../../test/samples.ts";
import { PdfOrganizer } from "./PdfOrganizer.tsx";

const meta = {
  title: "PDF/PdfOrganizer",
  component: PdfOrganizer,
  args: { onResult: fn(), onError: fn() },
} satisfies Meta<typeof PdfOrganizer>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = {};

export const TwoFiles: Story = {
  async play(stage) {
    await addFiles(stage, sample("report.pdf"), sample("appendix.pdf"));
    await stage.userEvent.click(await stage.canvas.findByRole("option", { name: "Page 2 of appendix.pdf" }));
    await press(stage, "Turn right");
    await expect(stage.canvas.getByText(/6 pages · 1 page turned/)).toBeVisible();
  },
};

export const Protected: Story = {
  async play(stage) {
    await addFiles(stage, sample("locked.pdf"));
    await stage.canvas.findByLabelText("Password");
  },
};
