// Runs in the browser. Files come and go over HTTP, which is quicker than the debugging protocol.
import { createClient, type FilewrightError, type ToolName } from "../../../packages/sdk/src/index.ts";

const deviceUrl = new URL("index.js", import.meta.url).href;
const client = createClient({ where: "device", device: () => import(deviceUrl) });

interface Offered {
  url: string;
  name: string;
}

async function fileAt({ url, name }: Offered) {
  return new File([await (await fetch(url)).blob()], name);
}

/** Sends a file to the test, and returns its path there. */
async function save(file: Blob, name: string) {
  return (await fetch(`/save?name=${encodeURIComponent(name)}`, { method: "POST", body: file })).text();
}

function describe({ code, message, params, cause }: FilewrightError) {
  return { code, error: message, params, cause: cause && `${cause} ${(cause as Error).stack}` };
}

async function upload(file: Offered) {
  const { problem, refusals, targetRefusals, ...rest } = await client.upload(await fileAt(file));
  return JSON.parse(JSON.stringify({ ...rest, problem: problem && describe(problem) }));
}

async function run(tool: ToolName, inputs: Offered[], options: Record<string, unknown>) {
  try {
    const { files, warnings } = await client.run(tool, await Promise.all(inputs.map(fileAt)), options);
    const outputs = [];
    for (const { name, variant, file } of files) outputs.push({ name, variant, path: await save(await file(), name) });
    return { outputs, warnings };
  } catch (error) {
    return { refusal: describe(error as FilewrightError) };
  }
}

Object.assign(globalThis, { parity: { client, fileAt, save, upload, run } });
