import type { Meta, StoryObj } from "@storybook/react-vite";
import { press } from "../../../test/play.ts";
import { accountClient } from "../../../test/standIn/accounts.ts";
import { UserMenu } from "./UserMenu.tsx";

const meta = {
  title: "Account/UserMenu",
  component: UserMenu,
  parameters: { client: () => accountClient({ as: "user" }) },
  render: (args) => (
    <div className="fw-cluster fw-actions">
      <UserMenu {...args} />
    </div>
  ),
} satisfies Meta<typeof UserMenu>;
export default meta;
type Story = StoryObj<typeof meta>;

export const SignedOut: Story = {
  parameters: { client: () => accountClient({}) },
  async play(stage) {
    await stage.canvas.findByRole("link", { name: "Sign Up" });
  },
};

export const Open: Story = {
  async play(stage) {
    await press(stage, "Account menu");
    await stage.canvas.findByText("user@example.com");
  },
};

export const OfAnAdmin: Story = {
  parameters: { client: () => accountClient({ as: "admin" }) },
  async play(stage) {
    await press(stage, "Account menu");
    await stage.canvas.findByRole("link", { name: "Users" });
  },
};
