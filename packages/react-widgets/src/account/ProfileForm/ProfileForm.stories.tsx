import type { Meta, StoryObj } from "@storybook/react-vite";
import { within } from "storybook/test";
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

export const AwaitingNewAddress: Story = {
  async play(stage) {
    await fill(stage, { "New email": "new@example.com" });
    const [proof] = stage.canvas.getAllByLabelText("Current password");
    await stage.userEvent.type(proof as HTMLElement, "right one{Enter}");
    await stage.canvas.findByText(/on its way to new@example.com/);
  },
};

export const DeletionFailed: Story = {
  parameters: { client: () => accountClient({ as: "user", failing: /delete-account/ }) },
  async play(stage) {
    await press(stage, "Delete account");
    const dialog = within(await stage.canvas.findByRole("dialog"));
    await stage.userEvent.type(dialog.getByLabelText("Current password"), "right one");
    await press(stage, "Delete my account");
    await stage.canvas.findByText("Failed to delete account");
  },
};
