import type { Meta, StoryObj } from "@storybook/react-vite";
import type { ReactElement } from "react";
import { press } from "../../test/play.ts";
import { standInClient } from "../../test/standIn/client.ts";
import { Converter } from "../convert/Converter/Converter.tsx";
import { Button } from "../primitives/Button/Button.tsx";
import { FilewrightProvider } from "./FilewrightProvider.tsx";
import { useFilewright } from "./useFilewright.ts";

const meta = {
  title: "Convert/FilewrightProvider",
  component: FilewrightProvider,
  args: { client: standInClient(), children: <Converter accept="images" /> },
  argTypes: { client: { control: false }, children: { control: false } },
} satisfies Meta<typeof FilewrightProvider>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Light: Story = { args: { theme: "light" } };

export const RightToLeft: Story = {
  args: { locale: "ar" },
  async play({ canvas }) {
    await canvas.findByRole("button", { name: "اختر ملفات" });
  },
};

export const OwnWords: Story = { args: { strings: { "dropzone.choose.many": "Pick your photos" } } };

function ToastButton(): ReactElement {
  const { toast } = useFilewright();
  return <Button onClick={() => toast("File added from URL!", "success")}>Show a toast</Button>;
}

export const Toast: Story = {
  args: { children: <ToastButton /> },
  async play(stage) {
    await press(stage, "Show a toast");
    await stage.canvas.findByText("File added from URL!");
  },
};
