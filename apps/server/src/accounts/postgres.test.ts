import type { JobReply, UsageReply } from "@filewright/protocol";
import { expect, onTestFinished, test } from "vitest";
import { NOTE, newUser } from "../../test/accounts/users.ts";
import { useServer } from "../../test/harness.ts";
import { usePostgres } from "../../test/postgres.ts";
import { Accounts } from "./accounts.ts";

const postgres = usePostgres();
const server = useServer(() => ({
  DATABASE_URL: postgres.url,
  FILEWRIGHT_RATE_LIMIT: "100000",
  FILEWRIGHT_DAILY_CREDITS: "3",
}));

test("nodes that open the accounts at once agree on users and sessions", async () => {
  const { settings, secret, log } = server.running.service;
  const others = [1, 2].map(() => new Accounts(settings, secret, log));
  for (const other of others) onTestFinished(() => other.close());
  const [{ id, token, api }] = await Promise.all([newUser(server), ...others.map((other) => other.findUserId("none"))]);
  const owners = () => Promise.all(others.map((other) => other.userIdOf(token)));
  expect(await owners()).toEqual([id, id]);
  await api.request("DELETE", "/api/delete-account");
  expect(await owners()).toEqual([undefined, undefined]);
});

test("of twelve parallel jobs, three credits admit three", async () => {
  const { api } = await newUser(server);
  const request = { tool: "archive", inputs: [(await api.upload(NOTE)).filename], keep_inputs: true };
  const submit = () => api.json<JobReply>("POST", "/api/jobs", request).catch(() => undefined);
  const accepted = (await Promise.all(Array.from({ length: 12 }, submit))).filter((job) => job !== undefined);
  for (const job of accepted) await api.finish(job);
  expect([accepted.length, (await api.json<UsageReply>("GET", "/api/account/usage")).used]).toEqual([3, 3]);
});
