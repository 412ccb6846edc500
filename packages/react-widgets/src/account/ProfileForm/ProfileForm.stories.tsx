import type { Meta, StoryObj } from "@storybook/react-vite";
import { fill, press } from "../../../test/play.ts";
import { accountClient } from "../../../test/standIn/accounts.ts";
import { ProfileForm } from "./ProfileForm.tsx";

const meta = {
  title: "Account/ProfileForm",
  component: ProfileForm,
  parameters: { client: () => accountClient({ as: "user" }) },
} satisfies Meta<typeof ProfileForm>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Renamed: Story = {
  async play(stage) {
    await fill(stage, { Name: "Another Name" });
    await press(stage, "Save");
    await stage.canvas.findByText("AN");
  },
};

export const DeletionFailed: Story = {
  parameters: { client: () => accountClient({ as: "user", failing: /delete-account/ }) },
  async play(stage) {
    await press(stage, "Delete account");
    await press(stage, "Delete my account");
    await stage.canvas.findByText("Failed to delete account");
  },
};
