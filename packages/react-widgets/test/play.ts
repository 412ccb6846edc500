import type { StoryContext } from "@storybook/react-vite";
import { drop } from "./samples.ts";

type Stage = Pick<StoryContext, "canvas" | "canvasElement" | "userEvent">;

/** Drops files, and waits for their rows. */
export async function addFiles({ canvas, canvasElement }: Stage, ...files: File[]): Promise<void> {
  drop(canvasElement, ...files);
  await canvas.findByText(files[0]?.name ?? "");
}

export async function press({ canvas, userEvent }: Stage, name: string | RegExp): Promise<void> {
  await userEvent.click(await canvas.findByRole("button", { name }));
}

export async function enterAddress({ canvas, userEvent }: Stage, address: string): Promise<void> {
  await canvas.findAllByRole("combobox");
  await userEvent.type(canvas.getByRole("textbox", { name: /^Address/ }), `${address}{Enter}`);
}

/** Fills fields by their labels. */
export async function fill({ canvas, userEvent }: Stage, values: Record<string, string>): Promise<void> {
  for (const [label, value] of Object.entries(values)) {
    await userEvent.clear(await canvas.findByLabelText(label));
    await userEvent.paste(value);
  }
}
