import type { Meta, StoryObj } from "@storybook/react-vite";
import { expect, fn } from "storybook/test";
import { press } from "../../../test/play.ts";
import { BRAND, GROUPS } from "../../../test/site-links.tsx";
import { accountClient } from "../../../test/standIn/accounts.ts";
import { Header } from "./Header.tsx";

const meta = {
  title: "Site/Header",
  component: Header,
  args: { ...BRAND, groups: GROUPS, links: [{ href: "#docs", label: "Docs" }], route: "#images", onDarkChange: fn() },
  argTypes: { logo: { control: false }, account: { control: false } },
  parameters: { client: () => accountClient({}) },
} satisfies Meta<typeof Header>;
export default meta;
type Story = StoryObj<typeof meta>;

export const SignedOut: Story = {
  async play({ canvas }) {
    await canvas.findByRole("link", { name: "Sign Up" });
  },
};

export const SignedIn: Story = {
  parameters: { client: () => accountClient({ as: "user" }) },
  async play({ canvas }) {
    await canvas.findByRole("button", { name: "Account menu" });
  },
};

export const ToolsMenu: Story = {
  async play(stage) {
    await press(stage, "Tools");
    await expect(stage.canvas.getByRole("link", { name: "Images" })).toHaveAttribute("aria-current", "page");
  },
};

export const Help: Story = {
  async play(stage) {
    await press(stage, "Help");
    await stage.canvas.findByText("Select or drag a file.");
  },
};

export const WithoutAccounts: Story = { args: { account: null, onDarkChange: undefined } };
