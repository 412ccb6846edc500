import type { Meta, StoryObj } from "@storybook/react-vite";
import { fn } from "storybook/test";
import { enterAddress } from "../../../test/play.ts";
import { WebsiteCapture } from "./WebsiteCapture.tsx";

const meta = {
  title: "Tools/WebsiteCapture",
  component: WebsiteCapture,
  args: { onResult: fn(), onError: fn() },
} satisfies Meta<typeof WebsiteCapture>;
export default meta;
type Story = StoryObj<typeof meta>;

export const AnyFormat: Story = {};
export const Screenshot: Story = { args: { format: "png" } };

export const Captured: Story = {
  async play(stage) {
    await enterAddress(stage, "example.com");
    await stage.canvas.findByRole("button", { name: "Download: page.pdf" });
  },
};

export const NotAnAddress: Story = {
  async play(stage) {
    await enterAddress(stage, "my page");
    await stage.canvas.findByText(/Enter a web address/);
  },
};
