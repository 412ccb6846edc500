import type { ActivityReply, StatsReply, TargetsReply, UsageReply } from "@filewright/protocol";
import { FORMATS } from "@filewright/protocol/catalogue";
import { expect, test } from "vitest";
import { newUser } from "../../../test/accounts/users.ts";
import { refusal, useOwnServer } from "../../../test/harness.ts";
import { blinking, card } from "../../../test/pictures.ts";

const server = useOwnServer();
const targetsOf = async (query: string) => (await server.json<TargetsReply>("GET", `/api/targets?${query}`)).targets;

test("a format's targets and options are those that an upload of it gets", async () => {
  for (const [query, path] of [
    ["format=png", await card("card.png")],
    ["format=gif&animated=true", await blinking()],
  ]) {
    const upload = await server.upload(path);
    const targets = await targetsOf(query);
    expect(targets.map(({ id }) => id)).toEqual(upload.targets);
    for (const { id, options, losses } of targets) {
      expect(options).toEqual(upload.options[id] ?? []);
      expect(upload.losses[id] ?? []).toEqual(expect.arrayContaining(losses));
    }
  }
  expect((await targetsOf("format=pdf")).find(({ id }) => id === "docx")?.losses).toEqual(["pdf_layout_rebuilt"]);
  for (const { id } of FORMATS) expect(await targetsOf(`format=${id}`)).toBeInstanceOf(Array);
});

test("a job on the device is listed without a name, costs nothing and is in no statistics", async () => {
  const { api } = await newUser(server);
  const job = { tool: "convert", target: "webp", input_bytes: 9e11, output_bytes: 100 };
  const post = (body: object) => api.request("POST", "/api/account/activity", body);
  const wrong = [{ name: "a.png" }, { target: "a.png" }, { input_bytes: -1 }, { tool: "none" }];
  for (const change of wrong) expect((await refusal(post({ ...job, ...change }))).status).toBe(400);
  await post(job);

  const { entries } = await api.json<ActivityReply>("GET", "/api/account/activity");
  expect(entries).toMatchObject([{ ...job, status: "succeeded", on_device: true, title: null, credits: 0 }]);
  expect(await api.json<UsageReply>("GET", "/api/account/usage")).toMatchObject({ used: 0 });
  expect(await api.json<StatsReply>("GET", "/api/stats")).toEqual({ total_conversions: 0, total_tb: 0 });
  expect((await api.request("DELETE", `/api/jobs/${entries[0].id}`)).status).toBe(204);
});
