import { spawn } from "node:child_process";
import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../apps/server/src/paths.ts";
import { bearing, NOTE, newKey, newUser } from "../../apps/server/test/accounts/users.ts";
import { useServer } from "../../apps/server/test/harness.ts";
import { pageTexts, pdfOfWords } from "../../apps/server/test/pdf.ts";
import { madeOnce, scratchFolder } from "../../apps/server/test/programs.ts";
import { ALLOWED } from "../../apps/server/test/site.ts";
import { install, outside, pack, runIn } from "./support/project.ts";

const server = useServer();

async function installExample() {
  const project = scratchFolder();
  await cp(packagePath("examples/node-backend"), project, { recursive: true });
  await install(project, await madeOnce(["SDK tarball"], () => pack("packages/sdk")));
  const { key } = await newKey(await newUser(server));
  return { project, settings: [`FILEWRIGHT_URL=${server.url}`, `FILEWRIGHT_API_KEY=${key}`] };
}

test("the backend gives out tokens, hears of jobs, and takes a job's id once and only from its user", async () => {
  const { project, settings } = await installExample();
  const [command, ...args] = outside(project, [...settings, `HOST=${ALLOWED}`, "PORT=0", "node", "server.js"]);
  const backend = spawn(command, args, { stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void backend.kill());
  let printed = "";
  backend.stdout.on("data", (chunk) => {
    printed += chunk;
  });
  await expect.poll(() => printed).toContain("Listening");
  const origin = /http:\S+/.exec(printed)[0];
  const post = (path: string, body = "", cookie = "") =>
    fetch(origin + path, { method: "POST", body, headers: { cookie } });
  const apply = async (id: string, cookie?: string) => (await post("/apply", `cv=${id}`, cookie)).json();

  const session = await post("/token");
  const [cookie] = session.headers.get("set-cookie").split(";");
  const files = [await pdfOfWords(["Pilot"]), await pdfOfWords(["Harbour"])];
  const { job } = await bearing(server, (await session.json()).token).run("prepare", files);
  await expect.poll(() => printed).toContain(`job.succeeded for ${cookie.split("=")[1]}`);
  expect((await post("/webhook", "{}")).status).toBe(400);

  expect(await apply(job.id)).toEqual({ code: "not_found" });
  expect(await apply((await server.run("prepare", files)).job.id, cookie)).toEqual({ code: "not_found" });
  const { saved, credits } = await apply(job.id, cookie);
  expect([await pageTexts(join(project, saved)), credits]).toEqual([["Pilot", "Harbour"], 1]);
  expect(await apply(job.id, cookie)).toEqual({ code: "expired" });
});

test("the script turns a folder into Markdown, and names what it cannot convert", async () => {
  const { project, settings } = await installExample();
  await cp(await pdfOfWords(["Pilot"]), join(project, "in/2026/report.pdf"));
  await writeFile(join(project, "in", NOTE.name), NOTE.content);
  const printed = await runIn(project, ...settings, "npm", "run", "markdown", "--", "in", "out");
  expect(printed).toMatch(/note\.bin: .*unsupported/);
  expect(await readFile(join(project, "out/2026/report.pdf/report.md"), "utf8")).toContain("Pilot");
});
