import type { Meta, StoryObj } from "@storybook/react-vite";
import { accountClient } from "../../../test/standIn/accounts.ts";
import { RequireAuth } from "./RequireAuth.tsx";

const meta = {
  title: "Account/RequireAuth",
  component: RequireAuth,
  parameters: { client: () => accountClient({ as: "user" }) },
  args: { children: "For users only.", fallback: "Please sign in." },
} satisfies Meta<typeof RequireAuth>;
export default meta;
type Story = StoryObj<typeof meta>;

export const SignedIn: Story = {
  async play(stage) {
    await stage.canvas.findByText("For users only.");
  },
};

export const Anonymous: Story = {
  parameters: { client: () => accountClient({}) },
  async play(stage) {
    await stage.canvas.findByText("Please sign in.");
  },
};
