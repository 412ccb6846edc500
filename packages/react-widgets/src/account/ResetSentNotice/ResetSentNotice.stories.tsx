import type { Meta, StoryObj } from "@storybook/react-vite";

import { ResetSentNotice } from "./ResetSentNotice.tsx";

const meta = { title: "Account/ResetSentNotice", component: ResetSentNotice } satisfies Meta<typeof ResetSentNotice>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Default: Story = {};
