import type { Meta, StoryObj } from "@storybook/react-vite";

import { Avatar } from "./Avatar.tsx";

const meta = { title: "Account/Avatar", component: Avatar } satisfies Meta<typeof Avatar>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Photo: Story = {
  args: {
    size: "large",
    user: {
      photoURL:
        "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><path fill='teal' d='M0 0h2v2H0z'/><circle cx='1' cy='1' r='.5' fill='gold'/></svg>",
    },
  },
};

export const Initials: Story = {
  args: { user: { displayName: "Example User" } },
};

export const Address: Story = {
  args: { user: { email: "name@example.com" } },
};

export const Unknown: Story = {};
