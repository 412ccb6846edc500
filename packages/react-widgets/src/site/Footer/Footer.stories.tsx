import type { Meta, StoryObj } from "@storybook/react-vite";
import { BRAND, GROUPS } from "../../../test/site-links.tsx";
import { Footer } from "./Footer.tsx";

const meta = {
  title: "Site/Footer",
  component: Footer,
  args: { ...BRAND, groups: GROUPS, children: "A few words about the site." },
  argTypes: { logo: { control: false } },
} satisfies Meta<typeof Footer>;
export default meta;

export const Default: StoryObj<typeof meta> = {};
