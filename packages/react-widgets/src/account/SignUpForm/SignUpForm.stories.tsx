import type { Meta, StoryObj } from "@storybook/react-vite";
import { expect } from "storybook/test";
import { fill, press } from "../../../test/play.ts";
import { accountClient } from "../../../test/standIn/accounts.ts";
import { SignUpForm } from "./SignUpForm.tsx";

const meta = {
  title: "Account/SignUpForm",
  component: SignUpForm,
  parameters: { client: () => accountClient({ providers: ["github"] }) },
} satisfies Meta<typeof SignUpForm>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = {};

export const Faults: Story = {
  async play(stage) {
    await fill(stage, { Email: "user", Password: "short" });
    await press(stage, "Sign Up");
    await expect(stage.canvas.getByLabelText("Email")).toHaveAccessibleDescription(/^Enter an e-mail address/);
    await expect(stage.canvas.getByLabelText("Password")).toHaveAccessibleDescription(/at least 8 characters/);
  },
};

export const TakenAddress: Story = {
  async play(stage) {
    await fill(stage, { Email: "user@example.com", Password: "right one" });
    await press(stage, "Sign Up");
    await stage.canvas.findByText(/^An account already has this address/);
  },
};

export const AwaitingConfirmation: Story = {
  async play(stage) {
    await fill(stage, { Email: "new@example.com", Password: "right one" });
    await press(stage, "Sign Up");
    await stage.canvas.findByText(/on its way to new@example.com/);
  },
};

export const Corrected: Story = {
  async play(stage) {
    await fill(stage, { Email: "new@exmaple.com", Password: "right one" });
    await press(stage, "Sign Up");
    await press(stage, "Wrong address? Change it");
    await expect(stage.canvas.getByLabelText("Email")).toHaveValue("new@exmaple.com");
    await expect(stage.canvas.getByLabelText("Password")).toBeVisible();
  },
};

export const Closed: Story = {
  parameters: { client: () => accountClient({ signup: false }) },
  async play(stage) {
    await stage.canvas.findByText(/^Sign-up is closed/);
  },
};
