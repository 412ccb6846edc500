import type { Meta, StoryObj } from "@storybook/react-vite";

import { Root } from "./Root.tsx";

const meta = {
  title: "Primitives/Root",
  component: Root,
  args: { className: "fw-card", children: "Your own markup, in the theme of the widgets." },
} satisfies Meta<typeof Root>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Card: Story = {};
