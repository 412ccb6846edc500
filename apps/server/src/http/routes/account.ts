import type { RateLimitOptions } from "@fastify/rate-limit";
import {
  activityQuerySchema,
  contactRequestSchema,
  deviceJobRequestSchema,
  idSchema,
  keyRequestSchema,
  tokenRequestSchema,
  usageQuerySchema,
} from "@filewright/protocol/schemas";
import * as replies from "@filewright/protocol/schemas/replies";
import { z } from "zod";
import { addDeviceJob, readActivity } from "../../accounts/activity.ts";
import { createKey, listKeys, revokeKey, revokeUntrustedKeys } from "../../accounts/api-keys.ts";
import { deleteAccount } from "../../accounts/delete-account.ts";
import { issueToken } from "../../accounts/embed-tokens.ts";
import { readUsage } from "../../jobs/credits.ts";
import { addressKey } from "../../platform/caller.ts";
import { userIdOf } from "../access.ts";
import type { Routes } from "../app-types.ts";
import { credentialOf } from "../identify-caller.ts";
import { DONE, json, operation } from "../operation.ts";

const MESSAGE_LIMIT: RateLimitOptions = { max: 10, timeWindow: "1 hour", keyGenerator: ({ ip }) => addressKey(ip) };
/** No credits limit these rows. */
const DEVICE_JOB_LIMIT: RateLimitOptions = { max: 1000, timeWindow: "1 hour" };

export const accountRoutes: Routes = async (app, { service }) => {
  const { database, settings, accounts } = service;

  const getUsage = operation("Account", "getUsage", "Get your credits and their use", {
    querystring: usageQuerySchema,
    response: { 200: json("Today and the last thirty days.", replies.usageReplySchema) },
  });
  app.get("/account/usage", { config: { access: "account" }, schema: getUsage }, ({ caller, query }) =>
    readUsage(database, settings, caller.key, query.subject),
  );

  const getActivity = operation("Account", "getActivity", "List your jobs", {
    querystring: activityQuerySchema,
    response: { 200: json("One page, the newest first.", replies.activityReplySchema) },
  });
  app.get("/account/activity", { config: { access: "account" }, schema: getActivity }, (request) =>
    readActivity(database, userIdOf(request), request.query),
  );

  const postActivity = operation("Account", "addDeviceJob", "List a job that ran in your browser", {
    body: deviceJobRequestSchema,
    response: DONE,
  });
  app.post(
    "/account/activity",
    { config: { access: "session", rateLimit: DEVICE_JOB_LIMIT }, schema: postActivity },
    async ({ caller, body }, reply) => {
      await addDeviceJob(database, caller, body);
      return reply.status(204).send();
    },
  );

  const getKeys = operation("Account", "listKeys", "List your API keys", {
    response: { 200: json("The keys.", replies.keysReplySchema) },
  });
  // A key cannot manage keys. Otherwise a leaked key could create another before it is revoked.
  app.get("/account/keys", { config: { access: "session" }, schema: getKeys }, async (request) => ({
    keys: await listKeys(database, userIdOf(request)),
  }));

  const postKey = operation("Account", "createKey", "Create an API key", {
    body: keyRequestSchema,
    response: { 201: json("The key, shown this once.", replies.newKeyReplySchema) },
  });
  app.post("/account/keys", { config: { access: "session" }, schema: postKey }, async (request, reply) =>
    reply.status(201).send(await createKey(database, userIdOf(request), request.body.name)),
  );

  const deleteKeys = operation("Account", "revokeKeys", "Revoke your API keys, except those of the operator", {
    response: DONE,
  });
  app.delete("/account/keys", { config: { access: "session" }, schema: deleteKeys }, async (request, reply) => {
    await revokeUntrustedKeys(database, userIdOf(request));
    return reply.status(204).send();
  });

  const deleteKey = operation("Account", "revokeKey", "Revoke an API key", {
    params: z.object({ id: idSchema }),
    response: DONE,
  });
  app.delete("/account/keys/:id", { config: { access: "session" }, schema: deleteKey }, async (request, reply) => {
    await revokeKey(database, userIdOf(request), request.params.id);
    return reply.status(204).send();
  });

  const createToken = operation("Account", "createToken", "Create a short-lived token for a web page", {
    body: tokenRequestSchema,
    response: { 201: json("The token.", replies.tokenReplySchema) },
  });
  app.post("/tokens", { config: { access: "key" }, schema: createToken }, async (request, reply) =>
    reply.status(201).send(await issueToken(service, request.caller.keyId ?? "", request.body)),
  );

  const removeAccount = operation("Account", "deleteAccount", "Remove your account and all its data", {
    response: DONE,
  });
  app.delete("/delete-account", { config: { access: "session" }, schema: removeAccount }, async (request, reply) => {
    await accounts.requireFreshSignIn(credentialOf(request) ?? "");
    await deleteAccount(service, accounts, userIdOf(request));
    return reply.status(204).send();
  });

  const sendMessage = operation("Account", "sendMessage", "Send the operator a message", {
    body: contactRequestSchema,
    response: DONE,
  });
  app.post(
    "/contact",
    { config: { access: "optional", rateLimit: MESSAGE_LIMIT }, schema: sendMessage },
    async ({ body, caller }, reply) => {
      await accounts.addMessage(body, caller.credential === "session" ? caller.userId : undefined);
      return reply.status(204).send();
    },
  );
};
