import type { Meta, StoryObj } from "@storybook/react-vite";
import { sample } from "../../../test/samples.ts";
import { Preview } from "./Preview.tsx";

const meta = {
  title: "Preview/Preview",
  component: Preview,
  argTypes: { file: { control: false } },
} satisfies Meta<typeof Preview>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Document: Story = {
  args: { file: sample("report.docx") },
  play: async ({ canvas }) => void (await canvas.findByRole("img", { name: "Page 1" })),
};

export const Picture: Story = {
  args: { file: sample("harbour.heic") },
  play: async ({ canvas }) => void (await canvas.findByRole("img", { name: "harbour.heic" })),
};

export const Protected: Story = {
  args: { file: sample("locked.pdf") },
  play: async ({ canvas }) => void (await canvas.findByLabelText("Password")),
};

export const Expired: Story = {
  args: { file: "the-id-of-a-result" },
  play: async ({ canvas }) => void (await canvas.findByText("This file has expired or was deleted.")),
};

export const NothingToShow: Story = {
  args: { file: sample("photos.zip") },
  play: async ({ canvas }) => void (await canvas.findByText("There is no preview for this kind of file.")),
};
