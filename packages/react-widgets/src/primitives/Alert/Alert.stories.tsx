import type { Meta, StoryObj } from "@storybook/react-vite";

import { Alert } from "./Alert.tsx";

const meta = { title: "Primitives/Alert", component: Alert } satisfies Meta<typeof Alert>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Info: Story = { args: { children: "Files are deleted after an hour." } };
export const Success: Story = { args: { tone: "success", children: "The file is ready." } };
export const Warning: Story = { args: { tone: "warning", children: "Only the first frame was kept." } };
export const Failure: Story = { args: { tone: "error", children: "The file is cut off." } };
