import type { Meta, StoryObj } from "@storybook/react-vite";
import { accountClient } from "../../../test/standIn/accounts.ts";
import { MessagesTable } from "./MessagesTable.tsx";

const meta = {
  title: "Account/MessagesTable",
  component: MessagesTable,
  parameters: { client: () => accountClient({ as: "admin" }) },
} satisfies Meta<typeof MessagesTable>;
export default meta;
type Story = StoryObj<typeof meta>;

export const WithMessages: Story = {
  async play(stage) {
    await stage.canvas.findByText("<b>Markup</b> stays text.");
  },
};

export const Empty: Story = {
  parameters: { client: () => accountClient({ as: "admin", empty: true }) },
  async play(stage) {
    await stage.canvas.findByText("No messages.");
  },
};
