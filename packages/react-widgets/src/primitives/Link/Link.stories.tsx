import type { Meta, StoryObj } from "@storybook/react-vite";

import { Link } from "./Link.tsx";

const meta = {
  title: "Primitives/Link",
  component: Link,
  args: { href: "#formats", children: "All formats" },
} satisfies Meta<typeof Link>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Text: Story = {};
export const AsButton: Story = { args: { className: "fw-button" } };
