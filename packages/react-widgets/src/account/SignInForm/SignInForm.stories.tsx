import type { Meta, StoryObj } from "@storybook/react-vite";
import { expect, waitFor } from "storybook/test";
import { fill, press } from "../../../test/play.ts";
import { accountClient } from "../../../test/standIn/accounts.ts";
import { SignInForm } from "./SignInForm.tsx";

const meta = {
  title: "Account/SignInForm",
  component: SignInForm,
  parameters: { client: () => accountClient({ providers: ["google", "github"] }) },
} satisfies Meta<typeof SignInForm>;
export default meta;
type Story = StoryObj<typeof meta>;

export const WithProviders: Story = {
  async play(stage) {
    await stage.canvas.findByRole("button", { name: "Continue with GitHub" });
  },
};

export const WrongPassword: Story = {
  async play(stage) {
    await fill(stage, { Email: "user@example.com", Password: "wrong one" });
    await press(stage, "Sign In");
    const password = stage.canvas.getByLabelText("Password");
    await waitFor(() => expect(password).toHaveAccessibleDescription("Wrong e-mail address or password."));
    await expect(password).toHaveValue("wrong one");
    await expect(password).toHaveFocus();
  },
};

export const Unconfirmed: Story = {
  async play(stage) {
    await fill(stage, { Email: "unconfirmed@example.com", Password: "right one" });
    await press(stage, "Sign In");
    await stage.canvas.findByRole("button", { name: "Send the link again" });
  },
};

export const ForgotPassword: Story = {
  async play(stage) {
    await fill(stage, { Email: "user@example.com" });
    await press(stage, "Forgot password?");
    await expect(stage.canvas.getByLabelText("Email")).toHaveValue("user@example.com");
  },
};
