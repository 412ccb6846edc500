import { expect } from "vitest";
import type { Task } from "../../src/index.ts";

/** Waits for a task's uploads, and gives their ids. */
export async function uploaded(task: Task) {
  await expect.poll(() => task.state.value.inputs.every(({ status }) => status === "ready")).toBe(true);
  return task.state.value.inputs.map(({ upload }) => upload?.id ?? "");
}

export async function jobOf(task: Task) {
  await expect.poll(() => task.state.value.jobId).toBeTruthy();
  return task.state.value.jobId ?? "";
}
