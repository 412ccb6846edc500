import type { Meta, StoryObj } from "@storybook/react-vite";
import { expect } from "storybook/test";
import { Field } from "./Field.tsx";

const meta = { title: "Primitives/Field", component: Field, args: { label: "Pages" } } satisfies Meta<typeof Field>;
export default meta;
type Story = StoryObj<typeof meta>;

export const WithHelp: Story = { args: { help: "All when left empty.", placeholder: "1-3, 5" } };
export const Invalid: Story = {
  args: { defaultValue: "first", error: "Write pages as numbers." },
  play: ({ canvas }) => expect(canvas.getByLabelText("Pages")).toHaveAccessibleDescription("Write pages as numbers."),
};
export const Checkbox: Story = { args: { type: "checkbox", label: "PDF/A", help: "For long-term archiving." } };
export const Disabled: Story = { args: { disabled: true } };
