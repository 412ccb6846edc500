import type { Meta, StoryObj } from "@storybook/react-vite";
import { expect, fn } from "storybook/test";
import { Modal } from "./Modal.tsx";

const meta = {
  title: "Primitives/Modal",
  component: Modal,
  args: { open: true, title: "Help", onClose: fn(), children: "Choose a file, then a format." },
  parameters: { docs: { story: { inline: false, height: "240px" } } },
} satisfies Meta<typeof Modal>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Open: Story = {
  async play({ canvas, userEvent, args }) {
    await userEvent.click(await canvas.findByRole("button", { name: "Close" }));
    await expect(args.onClose).toHaveBeenCalledOnce();
  },
};
