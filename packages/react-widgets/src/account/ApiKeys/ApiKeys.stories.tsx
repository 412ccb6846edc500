import type { Meta, StoryObj } from "@storybook/react-vite";
import { fill, press } from "../../../test/play.ts";
import { accountClient } from "../../../test/standIn/accounts.ts";
import { ApiKeys } from "./ApiKeys.tsx";

const meta = {
  title: "Account/ApiKeys",
  component: ApiKeys,
  parameters: { client: () => accountClient({ as: "user" }) },
} satisfies Meta<typeof ApiKeys>;
export default meta;
type Story = StoryObj<typeof meta>;

export const NewKey: Story = {
  async play(stage) {
    await fill(stage, { "Key name": "Backups" });
    await press(stage, "Create key");
    await stage.canvas.findByLabelText("New API key");
  },
};

export const Revoked: Story = {
  async play(stage) {
    await press(stage, "Revoke Shop");
    await press(stage, "Revoke");
    await stage.canvas.findByText("You have no keys.");
  },
};
