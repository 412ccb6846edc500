import type { Meta, StoryObj } from "@storybook/react-vite";
import { fill, press } from "../../../test/play.ts";
import { accountClient } from "../../../test/standIn/accounts.ts";
import { ContactForm } from "./ContactForm.tsx";

const meta = {
  title: "Account/ContactForm",
  component: ContactForm,
  parameters: { client: () => accountClient() },
} satisfies Meta<typeof ContactForm>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = {};

export const Sent: Story = {
  parameters: { client: () => accountClient({ as: "user" }) },
  async play(stage) {
    await stage.canvas.findByDisplayValue("Example User");
    await fill(stage, { Message: "Hello" });
    await press(stage, "Send message");
    await stage.canvas.findByText(/has been sent/);
  },
};
