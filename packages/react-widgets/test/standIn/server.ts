import type { JobReply, JobRequest } from "@filewright/protocol";
import { CONFIG_REPLY, describeUpload, FORMATS_REPLY } from "./catalogue.ts";
import { outcomeOf } from "./outcome.ts";

const notFound = (): Response => Response.json({ code: "not_found", error: "Nothing is there." }, { status: 404 });

/** Answers the server's routes inside the page, for stories. It converts nothing. A "slow" job never ends. */
export function createStandIn(): { fetch: typeof fetch; nameOf?(id: string): string | undefined } {
  const files = new Map<string, File>();
  const jobs = new Map<string, JobReply>();
  const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("");

  function store(file: File): string {
    const id = newId();
    files.set(id, file);
    return id;
  }

  async function run(request: JobRequest): Promise<JobReply> {
    const inputs = (request.inputs ?? []).flatMap((id) => files.get(id) ?? []);
    const names = inputs.map(({ name }) => name);
    const job: JobReply = {
      id: newId(),
      tool: request.tool,
      status: "running",
      progress: 0.6,
      outputs: [],
      warnings: [],
    };
    jobs.set(job.id, job);
    if (`${names} ${request.options?.url}`.includes("slow")) return job;
    const outcome = await outcomeOf(request, inputs);
    if ("error" in outcome) return { ...job, ...outcome, status: "failed" };
    const outputs = outcome.files.map((file) => ({ file: store(file), name: file.name, size: file.size }));
    return { ...job, status: "succeeded", progress: 1, outputs, warnings: outcome.warnings };
  }

  async function answer(request: Request): Promise<Response> {
    const [route, id = "", action] = new URL(request.url).pathname.replace(/.*\/api\//, "").split("/");
    const [job, file] = [jobs.get(id), files.get(id)];
    if (request.method === "DELETE") return new Response(null, { status: 204 });
    if (route === "formats") return Response.json(FORMATS_REPLY);
    if (route === "config") return Response.json(CONFIG_REPLY);
    if (route === "stats") return Response.json({ total_conversions: 1234, total_tb: 0.5 });
    if (action === "copy" && file) return Response.json(describeUpload(store(file), file));
    if (route === "download" && file) return new Response(file);
    if (route === "upload" && file) return Response.json(describeUpload(id, file));
    if (route === "upload" && !id) {
      const sent = (await request.formData()).get("file") as File;
      return Response.json(describeUpload(store(sent), sent));
    }
    if (route === "jobs" && !id) return Response.json(await run(await request.json()), { status: 202 });
    if (job && action === "cancel") job.status = "cancelled";
    return job && action !== "events" ? Response.json(job) : notFound();
  }

  return { fetch: (input, init) => answer(new Request(input, init)), nameOf: (id) => files.get(id)?.name };
}
