import type { Meta, StoryObj } from "@storybook/react-vite";
import { fn } from "storybook/test";
import { addFiles, fill, press } from "../../../test/play.ts";
import { sample } from "../../../test/samples.ts";
import { PdfProtector } from "./PdfProtector.tsx";

const meta = {
  title: "Tools/PdfProtector",
  component: PdfProtector,
  args: { onResult: fn(), onError: fn() },
} satisfies Meta<typeof PdfProtector>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = {};

export const Mistyped: Story = {
  async play(stage) {
    await addFiles(stage, sample("contract.pdf"));
    await fill(stage, { "New password": "sesame", "Repeat the password": "sesamy" });
    await stage.canvas.findByText("The passwords do not match.");
  },
};

export const Restricted: Story = {
  async play(stage) {
    await addFiles(stage, sample("contract.pdf"));
    await fill(stage, { "New password": "sesame", "Repeat the password": "sesame" });
    await stage.userEvent.click(await stage.canvas.findByLabelText("Print"));
    await press(stage, "Protect");
    await stage.canvas.findByRole("button", { name: "Download: contract.pdf" });
  },
};
