import type { Meta, StoryObj } from "@storybook/react-vite";
import { Download } from "lucide-react";
import { expect, fn } from "storybook/test";
import { Button } from "./Button.tsx";

const meta = {
  title: "Primitives/Button",
  component: Button,
  args: { children: "Download", onClick: fn() },
} satisfies Meta<typeof Button>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Primary: Story = {
  args: { variant: "primary", icon: Download },
  async play({ canvas, userEvent, args }) {
    await userEvent.click(canvas.getByRole("button", { name: "Download" }));
    await expect(args.onClick).toHaveBeenCalledOnce();
  },
};
export const Secondary: Story = {};
export const Ghost: Story = { args: { variant: "ghost", size: "small" } };
export const Danger: Story = { args: { variant: "danger", children: "Delete" } };
export const IconOnly: Story = { args: { icon: Download, label: "Download", children: undefined } };
export const Busy: Story = {
  args: { variant: "primary", size: "large", busy: true },
  play: ({ canvas }) => expect(canvas.getByRole("button")).toBeDisabled(),
};
