import { createClient } from "@filewright/sdk";
import type { Meta, StoryObj } from "@storybook/react-vite";
import { Counter } from "./Counter.tsx";

const meta = { title: "Convert/Counter", component: Counter } satisfies Meta<typeof Counter>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Counted: Story = {
  args: { initial: null },
  async play({ canvas }) {
    await canvas.findByText("We've already converted 1,234 files with a total size of 0.5 TB");
  },
};

export const BeforeTheFiguresLoad: Story = {
  parameters: { client: () => createClient({ fetch: () => new Promise(() => {}) }) },
  async play({ canvas }) {
    await canvas.findByText("We've already converted 900,000,000 files with a total size of 7056 TB");
  },
};
