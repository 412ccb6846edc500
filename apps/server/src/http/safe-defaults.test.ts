import { chmodSync, statSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { useServer } from "../../test/harness.ts";
import { scratchFolder } from "../../test/programs.ts";

// The addresses here are only the text of a header. Every request goes to the test's own server.

const folder = scratchFolder();
chmodSync(folder, 0o755);
const server = useServer({ FILEWRIGHT_DATA_DIR: folder });

test("visitors behind a proxy that is not trusted share limits but no engines, and the operator is told once", async () => {
  const warned = vi.spyOn(server.running.service.log, "warn");
  for (const address of ["203.0.113.1", "10.0.0.9, 203.0.113.2"]) {
    await server.withHeaders({ "x-forwarded-for": address }).upload({ name: "a.bin", content: Buffer.alloc(9) });
  }
  const files = server.running.service.database.selectFrom("files").select(["caller", "tenant"]).orderBy("tenant");
  expect(await files.execute()).toEqual([
    { caller: "ip:127.0.0.1", tenant: "ip:127.0.0.1/ip:203.0.113.1" },
    { caller: "ip:127.0.0.1", tenant: "ip:127.0.0.1/ip:203.0.113.2" },
  ]);
  expect(warned.mock.calls).toEqual([[expect.stringContaining("FILEWRIGHT_TRUST_PROXY")]]);
});

test("the metrics answer only a private network", async () => {
  const chains = ["", "10.0.0.9", "1.2.3.4", "10.0.0.9, 1.2.3.4", "unknown"];
  const read = (chain: string) => fetch(`${server.url}/api/metrics`, { headers: { "x-forwarded-for": chain } });
  const replies = await Promise.all(chains.map(read));
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 404, 404, 404]);
});

test("a data folder that every user could read is closed to them", () => {
  expect(statSync(folder).mode & 0o777).toBe(0o700);
});
