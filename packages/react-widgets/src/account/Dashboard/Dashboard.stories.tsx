import type { Meta, StoryObj } from "@storybook/react-vite";
import { press } from "../../../test/play.ts";
import { accountClient } from "../../../test/standIn/accounts.ts";
import { Dashboard } from "./Dashboard.tsx";

const meta = {
  title: "Account/Dashboard",
  component: Dashboard,
  parameters: { client: () => accountClient({ as: "user" }) },
} satisfies Meta<typeof Dashboard>;
export default meta;
type Story = StoryObj<typeof meta>;

export const InUse: Story = {
  async play(stage) {
    await stage.canvas.findByText("Quarterly report.docx");
  },
};

export const LastPage: Story = {
  async play(stage) {
    await press(stage, "Next");
    await stage.canvas.findByText("IMG_8.heic");
  },
};

export const New: Story = {
  parameters: { client: () => accountClient({ as: "user", empty: true }) },
  async play(stage) {
    await stage.canvas.findByText(/^Nothing yet/);
  },
};

export const OutOfReach: Story = {
  parameters: { client: () => accountClient({ as: "user", failing: /api.account/ }) },
  async play(stage) {
    await stage.canvas.findAllByRole("button", { name: "Try again" });
  },
};
