import type { Meta, StoryObj } from "@storybook/react-vite";
import { accountClient } from "../../../test/standIn/accounts.ts";
import { ForgotPasswordForm } from "./ForgotPasswordForm.tsx";

const meta = {
  title: "Account/ForgotPasswordForm",
  component: ForgotPasswordForm,
  parameters: { client: () => accountClient() },
} satisfies Meta<typeof ForgotPasswordForm>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = {};
