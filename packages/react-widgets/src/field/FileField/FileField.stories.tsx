import type { FilewrightClient } from "@filewright/sdk";
import type { Meta, StoryObj } from "@storybook/react-vite";
import { expect, fn } from "storybook/test";
import { addFiles, press } from "../../../test/play.ts";
import { drop, picture, sample } from "../../../test/samples.ts";
import { standInClient } from "../../../test/standIn/client.ts";
import { FileField } from "./FileField.tsx";

const meta = {
  title: "Field/FileField",
  component: FileField,
  args: { name: "cv", "aria-label": "CV", to: "pdf", combine: true, onChange: fn(), onError: fn() },
} satisfies Meta<typeof FileField>;
export default meta;
type Story = StoryObj<typeof meta>;

export const Empty: Story = { args: { required: true, hint: "Documents or photos. They are sent as one PDF." } };

export const Disabled: Story = { args: { disabled: true } };

export const Working: Story = {
  async play(stage) {
    await addFiles(stage, sample("slow.docx"));
    await stage.canvas.findByText("Preparing");
  },
};

export const Combined: Story = {
  async play(stage) {
    await addFiles(stage, sample("letter.docx"), sample("diploma.png"));
    await press(stage, "Move diploma.png up");
    await stage.canvas.findByText("diploma.pdf");
    await expect(stage.canvas.getAllByRole("listitem")[0]).toHaveTextContent("diploma.png");
  },
};

export const WithALoss: Story = {
  args: { to: "jpeg", combine: false },
  async play({ canvas, canvasElement }) {
    drop(canvasElement, await picture("logo.png"));
    await canvas.findByText("logo.jpg");
  },
};

export const NotAccepted: Story = {
  args: { accept: "images" },
  async play(stage) {
    await addFiles(stage, sample("song.mp3"));
    await expect(await stage.canvas.findByRole("alert")).toHaveTextContent("Choose from: Images.");
  },
};

export const Protected: Story = {
  async play(stage) {
    await addFiles(stage, sample("locked.pdf"));
    await stage.canvas.findByLabelText("Password");
  },
};

/** An `<img>` cannot reach the stand-in, so the upload's picture is the file itself. */
function clientWithPictures(): FilewrightClient {
  const client = standInClient();
  return {
    ...client,
    async upload(file) {
      const { width, height } = await createImageBitmap(file as File);
      return {
        ...(await client.upload(file)),
        details: { width, height },
        previewUrl: URL.createObjectURL(file as File),
      };
    },
  };
}

export const Cropping: Story = {
  parameters: { client: clientWithPictures },
  args: { name: "avatar", "aria-label": "Your picture", to: "webp", combine: false, aspectRatio: 1 },
  async play(stage) {
    await addFiles(stage, await picture("face.png"));
    await stage.canvas.findByRole("button", { name: "Use this part" });
  },
};
