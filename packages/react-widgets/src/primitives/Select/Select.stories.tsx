import type { Meta, StoryObj } from "@storybook/react-vite";

import { Select } from "./Select.tsx";

const meta = {
  title: "Primitives/Select",
  component: Select,
  args: { "aria-label": "Format", children: ["PDF", "PNG"].map((name) => <option key={name}>{name}</option>) },
} satisfies Meta<typeof Select>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Default: Story = {};
export const Disabled: Story = { args: { disabled: true } };
