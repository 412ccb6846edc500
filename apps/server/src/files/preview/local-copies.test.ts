import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../../test/programs.ts";
import { DiskStorage } from "../../platform/storage/disk-storage.ts";
import { LocalCopies } from "./local-copies.ts";

test("a file is fetched once while it is in use, and leaves the node soon after", async () => {
  const [bucket, node, work] = [scratchFolder(), scratchFolder(), scratchFolder()];
  const storage = new DiskStorage(bucket);
  await writeFile(join(bucket, "id"), "pages");
  const fetch = vi.spyOn(storage, "stage");
  const copies = new LocalCopies(storage, node);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());

  await Promise.all(["a", "b"].map((name) => copies.stage("id", join(work, name))));
  vi.advanceTimersByTime(9000);
  await copies.stage("id", join(work, "c"));
  expect(await readFile(join(work, "c"), "utf8")).toBe("pages");
  expect(fetch).toHaveBeenCalledOnce();
  await expect(copies.stage("gone", join(work, "d"))).rejects.toMatchObject({ code: "not_found" });

  vi.advanceTimersByTime(10_000);
  vi.useRealTimers();
  await expect.poll(() => readdir(node)).toEqual([]);
});
