import { Readable } from "node:stream";
import type { NewJobReply } from "@filewright/protocol";
import { idempotencyHeadersSchema, idSchema, jobRequestSchema } from "@filewright/protocol/schemas";
import { z } from "zod";
import { jobReply, jobReplyText } from "../../jobs/job-reply.ts";
import { ownJob, watchJob } from "../../jobs/read-job.ts";
import { removeJob } from "../../jobs/remove-job.ts";
import { submitJob } from "../../jobs/submit-job.ts";
import { submitOnce } from "../../jobs/submit-once.ts";
import { issuedSecret } from "../../jobs/webhooks/webhook.ts";
import type { Routes } from "../app-types.ts";
import { untilLeft } from "../until-left.ts";

const params = z.object({ id: idSchema });
const config = { access: "results" } as const;

export const jobRoutes: Routes = async (app, { service }) => {
  app.post(
    "/jobs",
    { schema: { body: jobRequestSchema, headers: idempotencyHeadersSchema } },
    async ({ body, caller, headers }, reply) => {
      const key = headers["idempotency-key"];
      const job = await (key ? submitOnce(service, body, caller, key) : submitJob(service, body, caller));
      const webhook_secret = body.webhook_url && !body.webhook_secret ? issuedSecret(service, job.id) : undefined;
      return reply.status(202).send({ ...(await jobReply(service, job)), webhook_secret } satisfies NewJobReply);
    },
  );

  app.get("/jobs/:id", { config, schema: { params } }, async ({ params: { id }, caller }, reply) => {
    const job = await ownJob(service, id, caller);
    return reply.type("application/json; charset=utf-8").send(Readable.from(jobReplyText(service, job)));
  });

  app.get("/jobs/:id/events", { config, schema: { params } }, async ({ params: { id }, caller }, reply) => {
    await ownJob(service, id, caller);
    async function* events(): AsyncGenerator<string> {
      for await (const job of watchJob(service, id, untilLeft(reply)))
        yield* jobReplyText(service, job, "data: ", "\n\n");
    }
    // The second header keeps nginx from holding events back.
    return reply.type("text/event-stream").header("x-accel-buffering", "no").send(Readable.from(events()));
  });

  app.post("/jobs/:id/cancel", { config, schema: { params } }, async ({ params: { id }, caller }) => {
    await ownJob(service, id, caller);
    await service.jobStore.cancel(id);
    return jobReply(service, await ownJob(service, id, caller));
  });

  app.delete("/jobs/:id", { config, schema: { params } }, async ({ params: { id }, caller }, reply) => {
    await ownJob(service, id, caller);
    await removeJob(service, id);
    return reply.status(204).send();
  });
};
