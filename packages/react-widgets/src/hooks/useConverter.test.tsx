import { screen } from "@testing-library/react";
import { expect, test } from "vitest";
import { userEvent } from "vitest/browser";
import { click, realClient } from "../../test/real-server.ts";
import { renderWidget } from "../../test/render.tsx";
import { picture } from "../../test/samples.ts";
import { useConverter } from "./useConverter.ts";
import { useJob } from "./useJob.ts";

function OwnRow({ task }) {
  const job = useJob(task);
  return <p {...job.getProgressProps()}>{job.files[0]?.name ?? job.status}</p>;
}

function OwnLook() {
  const converter = useConverter({ to: ["gif", "WebP"] });
  return (
    <div {...converter.getRootProps()}>
      <input {...converter.getInputProps()} data-testid="input" />
      {converter.tasks.map((task) => (
        <div key={task.id}>
          <output>
            {converter
              .targetsOf(task)
              .map(({ id }) => id)
              .join()}
          </output>
          <OwnRow task={task} />
        </div>
      ))}
      <button {...converter.getStartProps()}>Go</button>
    </div>
  );
}

test("a host builds its own look from the hooks alone", async () => {
  renderWidget(<OwnLook />, { client: realClient() });
  await userEvent.upload(screen.getByTestId("input"), await picture("rings.png"));
  await screen.findByText("gif,webp");
  await click("Go");
  expect((await screen.findByText("rings.gif")).getAttribute("aria-valuenow")).toBe("100");
});
