import { spawn } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { ConfigReply } from "@filewright/protocol";
import { expect, onTestFinished, test } from "vitest";
import { ApiClient } from "../../test/api-client.ts";
import { useServer } from "../../test/harness.ts";
import { freePort } from "../../test/postgres.ts";
import { scratchFolder } from "../../test/programs.ts";
import { longVideo, SLOW_OPTIONS } from "../../test/samples.ts";
import { packagePath } from "../paths.ts";

const server = useServer({ FILEWRIGHT_TRUST_PROXY: "loopback" });

async function startNginx() {
  const [folder, port] = [scratchFolder(), await freePort()];
  const shipped = (await readFile(packagePath("deploy/nginx.conf"), "utf8")).replace(
    "http://127.0.0.1:5000",
    server.url,
  );
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  const http = `access_log off; ${temporary.join(" ")} server { listen 127.0.0.1:${port}; ${shipped} }`;
  await writeFile(join(folder, "nginx.conf"), `daemon off; master_process off; pid pid; events {} http { ${http} }`);
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn("nginx", ["-p", folder, "-e", "stderr", "-c", "nginx.conf"], { env, stdio: "inherit" });
  onTestFinished(() => void nginx.kill("SIGKILL"));
  const proxy = new ApiClient(`http://127.0.0.1:${port}`);
  await expect.poll(async () => (await proxy.request("GET", "/api/health")).ok).toBe(true);
  return proxy;
}

test("the shipped nginx set-up passes large files and live events, and hides the metrics", async () => {
  const proxy = await startNginx();
  const content = Buffer.alloc(5 * 2 ** 20, "x");
  const archive = await proxy.run("archive", [{ name: "large.txt", content }], { format: "tar" });
  expect(archive.content.includes(content)).toBe(true);

  const { id } = await proxy.start("convert", [await longVideo()], SLOW_OPTIONS);
  const first = await (await proxy.request("GET", `/api/jobs/${id}/events`)).body?.getReader().read();
  expect(new TextDecoder().decode(first?.value)).toMatch(/"status":"(queued|running)"/);

  expect((await proxy.json<ConfigReply>("GET", "/api/config")).supabase?.url).toBe(proxy.url);
  expect((await fetch(`${proxy.url}/api/metrics`)).status).toBe(404);
});
