import type { Meta, StoryObj } from "@storybook/react-vite";
import { accountClient } from "../../../test/standIn/accounts.ts";
import { ResetPasswordForm } from "./ResetPasswordForm.tsx";

const meta = {
  title: "Account/ResetPasswordForm",
  component: ResetPasswordForm,
  parameters: { client: () => accountClient({ as: "user" }) },
} satisfies Meta<typeof ResetPasswordForm>;
export default meta;
type Story = StoryObj<typeof meta>;

export const FromALink: Story = {
  async play(stage) {
    await stage.canvas.findByLabelText("New password");
  },
};

export const WithoutALink: Story = {
  parameters: { client: () => accountClient({}) },
  async play(stage) {
    await stage.canvas.findByRole("button", { name: "Send reset link" });
  },
};
