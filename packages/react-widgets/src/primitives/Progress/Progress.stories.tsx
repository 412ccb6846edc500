import type { Meta, StoryObj } from "@storybook/react-vite";

import { Progress } from "./Progress.tsx";

const meta = { title: "Primitives/Progress", component: Progress, args: { label: "Converting" } } satisfies Meta<
  typeof Progress
>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Known: Story = { args: { value: 0.6 } };
export const Unknown: Story = {};
