import type { PagesPreview } from "@filewright/sdk";
import type { Meta, StoryObj } from "@storybook/react-vite";
import { fill } from "../../../test/play.ts";
import { standInPreview } from "../../../test/standIn/preview.ts";
import { PageViewer } from "./PageViewer.tsx";

const preview = standInPreview("long.pdf") as PagesPreview;

const meta = {
  title: "Preview/PageViewer",
  component: PageViewer,
  args: { preview },
  argTypes: { preview: { control: false } },
} satisfies Meta<typeof PageViewer>;
export default meta;
type Story = StoryObj<typeof meta>;

export const AThousandPages: Story = {
  async play(stage) {
    await stage.canvas.findByRole("img", { name: "Page 1" });
    await fill(stage, { Page: "702" });
    await stage.canvas.findByRole("img", { name: "Page 702" });
  },
};

export const PageFailed: Story = {
  args: { preview: { ...preview, pageUrl: () => Promise.reject(new Error("No connection.")) } },
  play: async ({ canvas }) => void (await canvas.findAllByRole("button", { name: "Try again" })),
};
