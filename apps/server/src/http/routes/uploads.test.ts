import { expect, test } from "vitest";
import { refusal, useServer } from "../../../test/harness.ts";

const server = useServer();

test("a result is copied as an upload that outlives its job, and an upload is not copied", async () => {
  const { filename } = await server.upload({ name: "note.txt", content: "Some notes" });
  expect((await refusal(server.json("POST", `/api/download/${filename}/copy`))).code).toBe("not_found");

  const job = await server.finish(await server.json("POST", "/api/jobs", { tool: "archive", inputs: [filename] }));
  const [{ file, name, size }] = job.outputs;
  const copy = await server.json("POST", `/api/download/${file}/copy`);
  expect(copy).toMatchObject({ name, size, format: "zip", tools: expect.arrayContaining(["extract"]) });

  await server.request("DELETE", `/api/jobs/${job.id}`);
  expect((await refusal(server.json("POST", `/api/download/${file}/copy`))).code).toBe("not_found");
  const next = await server.finish(
    await server.json("POST", "/api/jobs", { tool: "extract", inputs: [copy.filename] }),
  );
  expect(next.outputs).toMatchObject([{ name: "note.txt", size: 10 }]);
});
