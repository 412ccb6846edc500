import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { useServer } from "../../../test/harness.ts";
import { scratchFolder } from "../../../test/programs.ts";

async function enginesAfterAsking(server, folder) {
  expect((await server.request("POST", "/api/warm?accept=pdf&to=txt")).status).toBe(204);
  return readdirSync(join(folder, "work")).filter((name) => name.startsWith("warm-"));
}

const [publicFolder, privateFolder, zipFolder] = [scratchFolder(), scratchFolder(), scratchFolder()];
const publicServer = useServer({ FILEWRIGHT_DATA_DIR: publicFolder });
const privateServer = useServer({ FILEWRIGHT_DATA_DIR: privateFolder, FILEWRIGHT_ACCESS: "keys" });
const zipServer = useServer({ FILEWRIGHT_DATA_DIR: zipFolder, FILEWRIGHT_TOOLS: "archive,extract" });

test("engines are started once, and only for a caller who may convert", async () => {
  const started = await enginesAfterAsking(publicServer, publicFolder);
  expect(started).not.toEqual([]);
  expect(await enginesAfterAsking(publicServer, publicFolder)).toEqual(started);
  expect(await enginesAfterAsking(privateServer, privateFolder)).toEqual([]);
  expect(await enginesAfterAsking(zipServer, zipFolder)).toEqual([]);
});
