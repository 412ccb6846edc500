import { writeFile } from "node:fs/promises";
import { basename, delimiter, join } from "node:path";
import { TOOL_NAMES } from "@filewright/protocol/catalogue";
import sharp from "sharp";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { newKey, newUser } from "../../apps/server/test/accounts/users.ts";
import { useServer } from "../../apps/server/test/harness.ts";
import { program, scratchFolder } from "../../apps/server/test/programs.ts";
import { smallPicture } from "../../apps/server/test/samples.ts";
import { ALLOWED, content, startSite } from "../../apps/server/test/site.ts";
import { pythonTools } from "../../scripts/python-tools.js";
import { launchBrowser } from "../support/browser.ts";
import { startPinningProxy } from "./pinning-proxy.ts";

// Every address is pinned to a loopback site, and with a folder for a model none is fetched.
const server = useServer({
  FILEWRIGHT_ALLOWED_HOSTS: ALLOWED,
  FILEWRIGHT_WHISPER_MODEL: scratchFolder(),
  FILEWRIGHT_MAX_MEGAPIXELS: "1",
});
const CHECKS =
  "not_a_server_error,status_code_conformance,content_type_conformance,response_headers_conformance,response_schema_conformance";

let tools: string;
beforeAll(() => {
  tools = pythonTools("api-checks", "tests/api/python-tools.txt");
});

function python(command: string[], cwd: string) {
  return program(["env", `PATH=${tools}${delimiter}${process.env.PATH}`, ...command], { cwd }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
}

async function resumableId() {
  const client = server.withHeaders({ "tus-resumable": "1.0.0", "upload-length": "1000" });
  return basename((await client.request("POST", "/api/tus")).headers.get("location") ?? "");
}

test("schemathesis finds no server error and no reply outside the schema", async () => {
  const picture = await smallPicture();
  const site = await startSite(ALLOWED, { "/photo.png": content("image/png", picture.content) });
  const user = await newUser(server);
  const { job } = await user.api.convert(picture, "webp");
  // Another user's results, since the fuzzer deletes the jobs that it finds.
  const { api: other } = await newUser(server);
  const { file } = await other.convert(picture, "jpeg");
  const packed = await other.finish(await other.json("POST", "/api/jobs", { tool: "archive", inputs: [file] }));
  const pdf = await other.convert(picture, "pdf");
  const pdfTools = ["stamp", "fill", "split", "organize", "protect", "unlock", "repair", "redact"];
  const proxy = await startPinningProxy(server.url, {
    address: `${site.origin}/photo.png`,
    fields: { inputs: file, files: file, filename: file, target_format: "jpeg" },
    inputsByTool: new Map([["extract", packed.outputs[0]?.file ?? ""], ...pdfTools.map((tool) => [tool, pdf.file])]),
    optionsByTool: new Map([
      ["stamp", { text: "Draft" }],
      ["fill", { texts: [{ page: 1, text: "Yes", box: { left: 0, top: 0, width: 1, height: 1 } }] }],
      ["protect", { new_password: "sesame" }],
      ["redact", { texts: ["ant"] }],
    ]),
    paths: {
      "/api/jobs/": job.id,
      "/api/upload/": (await user.api.upload(picture)).filename,
      "/api/download/": file,
      "/api/convert/": "pdf",
      "/api/tus/": await resumableId(),
    },
  });
  const fuzz = (credential: string, ...selection: string[]) =>
    python(
      [
        ...["schemathesis", "run", `${proxy.url}/api/openapi.json`, "--url", proxy.url, "--checks", CHECKS],
        ...[
          "--seed",
          "1",
          "--max-examples",
          "40",
          "--phases",
          "examples,coverage,fuzzing",
          "--generation-database",
          "none",
        ],
        ...["--suppress-health-check", "all", "--max-redirects", "0", "--request-timeout", "60", "--no-color"],
        ...["--header", `Authorization: Bearer ${credential}`, ...selection],
      ],
      scratchFolder(),
    );

  const last = ["createToken", "deleteAccount"];
  const jobs = vi.spyOn(server.running.service.jobStore, "create");
  await fuzz(user.token, ...last.flatMap((id) => ["--exclude-operation-id", id]));
  await fuzz((await newKey(await newUser(server))).key, ...last.flatMap((id) => ["--include-operation-id", id]));

  // The requests got past validation, and into the work itself.
  expect([...proxy.statuses]).toEqual(expect.arrayContaining([200, 201, 202, 204, 400, 403, 404, 413, 415]));
  // Transcribing is refused, since the pinned file is a picture.
  const started = new Set(jobs.mock.calls.map(([{ tool }]) => tool));
  expect(TOOL_NAMES.filter((tool) => !started.has(tool))).toEqual(["transcribe"]);
  expect(new Set(site.asked)).toEqual(new Set(["/photo.png"]));
}, 600_000);

const GENERATED_CLIENT_USE = `
import io, sys, time
from generated import Client, models
from generated.api.convert import convert_file
from generated.api.files import download, upload
from generated.api.jobs import create_job, get_job
from generated.api.resumable_uploads import create_resumable, get_resumable, send_resumable
from generated.types import File

client = Client(base_url=sys.argv[1])
photo = lambda: File(open("photo.png", "rb"), "photo.png")

direct = convert_file.sync("jpeg", client=client, body=models.ConversionForm(file=photo(), quality=80), width=10)
open("direct", "wb").write(direct.payload.read())

whole = upload.sync(client=client, body=models.UploadForm(file=photo()))
tus, content = {"client": client, "tus_resumable": "1.0.0"}, photo().payload.read()
stored = create_resumable.sync_detailed(upload_length=whole.size, **tus).headers["location"].split("/")[-1]
for part in content[:20], content[20:]:
    offset = get_resumable.sync_detailed(stored, **tus).headers["upload-offset"]
    send_resumable.sync_detailed(stored, body=File(io.BytesIO(part)), upload_offset=int(offset), **tus)

options = models.ConvertOptions(target_format="webp", width=20)
job = create_job.sync(client=client, body=models.ConvertRequest(tool="convert", inputs=[stored], options=options))
while job.status in (models.JobStatus.QUEUED, models.JobStatus.RUNNING):
    time.sleep(0.05)
    job = get_job.sync(job.id, client=client)
open("by-job", "wb").write(download.sync(job.outputs[0].file, client=client).payload.read())
`;

test("a generated client converts a file, in one request and as a job on a resumable upload", async () => {
  const folder = scratchFolder();
  await writeFile(join(folder, "photo.png"), (await smallPicture()).content);
  const source = ["--url", `${server.url}/api/openapi.json`, "--fail-on-warning"];
  await python(
    ["openapi-python-client", "generate", ...source, "--meta", "none", "--output-path", "generated"],
    folder,
  );
  await python(["python", "-c", GENERATED_CLIENT_USE, server.url], folder);
  expect(await sharp(join(folder, "direct")).metadata()).toMatchObject({ format: "jpeg", width: 10 });
  expect(await sharp(join(folder, "by-job")).metadata()).toMatchObject({ format: "webp", width: 20 });
});

test("the reference shows the routes and tries one, with nothing from elsewhere", async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const strays: string[] = [];
  page.on("request", (request) => request.url().startsWith(server.url) || strays.push(request.url()));
  page.on("console", (message) => message.type() === "error" && strays.push(message.text()));

  await page.goto(`${server.url}/api/docs`);
  await page.getByText("Count the conversions so far").click();
  await page.getByRole("button", { name: "Try it out" }).click();
  await page.getByRole("button", { name: "Execute" }).click();
  expect(await page.locator(".live-responses-table").innerText()).toContain("total_conversions");
  expect(strays).toEqual([]);
});
