import type { Meta, StoryObj } from "@storybook/react-vite";
import { fill, press } from "../../../test/play.ts";
import { accountClient } from "../../../test/standIn/accounts.ts";
import { UsersTable } from "./UsersTable.tsx";

const meta = {
  title: "Account/UsersTable",
  component: UsersTable,
  parameters: { client: () => accountClient({ as: "admin" }) },
} satisfies Meta<typeof UsersTable>;
export default meta;
type Story = StoryObj<typeof meta>;

export const SecondPage: Story = {
  args: { pageSize: 5 },
  async play(stage) {
    await press(stage, "Next");
    await stage.canvas.findByText("6–10 of 60");
  },
};

export const NothingFound: Story = {
  async play(stage) {
    await fill(stage, { "Search by address or name": "nobody" });
    await stage.canvas.findByText("No users found.");
  },
};

export const NotAnAdmin: Story = {
  parameters: { client: () => accountClient({ as: "user" }) },
  async play(stage) {
    await stage.canvas.findByText("Access denied. Admins only.");
  },
};

export const CheckFailed: Story = {
  parameters: { client: () => accountClient({ as: "admin", failing: /admins/ }) },
  async play(stage) {
    await stage.canvas.findByText(/cannot be reached/);
    await stage.canvas.findByRole("button", { name: "Try again" });
  },
};
