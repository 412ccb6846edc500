#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { Option, program } from "commander";
import { declareTools, withConnectionFlags } from "./commands/tools/declare.ts";
import { ServiceError } from "./errors.ts";
import { StartError } from "./settings.ts";
import { VERSION } from "./version.ts";

// On a machine with much memory, V8 otherwise lets garbage grow to three times the live heap before it collects.
// Buffers count too, so a much lower value would cause a full collection for every few megabytes of a transfer.
setFlagsFromString("--heap-growing-percent=100");

// Each command is loaded only when it runs, so that a small one starts quickly.
program
  .name("filewright")
  .description("File conversion that any website can embed and anyone can host.")
  .version(VERSION);

program.commandsGroup("Tools:");
declareTools(program);
withConnectionFlags(program.command("formats"))
  .description("list what files or formats can become, or all formats")
  .argument("[files...]", "files, folders, or formats such as docx")
  .action(async (given, options) => (await import("./commands/tools/formats.ts")).listFormats(given, options));
withConnectionFlags(program.command("fields"))
  .description("list the fields of a PDF form, with their values and choices")
  .argument("<file>", "a PDF, or - for standard input")
  .addOption(new Option("--password <value>", "opens a protected file").env("FILEWRIGHT_PASSWORD"))
  .action(async (path, options) => (await import("./commands/tools/form-fields.ts")).listFormFields(path, options));

program.commandsGroup("Hosting:");

program
  .command("serve")
  .description("serve the site and the API with the engines that are installed")
  .option("--no-worker", "in a cluster, leave all jobs to the workers")
  .action(async (options) => (await import("./commands/serve.ts")).serve(options));

program
  .command("worker")
  .description("run a cluster's jobs")
  .option("--only <names>", "only these tools and families, such as media,transcribe")
  .option("--port <port>", "serve /api/health and /api/metrics on this port")
  .action(async (options) => (await import("./commands/worker.ts")).worker(options));

program
  .command("doctor")
  .description("check the sandbox, the engines and the stores, and say how to get what is missing")
  .action(async () => (await import("./commands/doctor.ts")).doctor());

program
  .command("setup")
  .description("install the engines, and update those that go stale")
  .option("--if-missing", "only add what is missing, and succeed even where that is not allowed")
  .option("--apt <packages...>", "more Debian packages to install, such as OCR languages")
  .action(async (options) => (await import("./commands/setup/index.ts")).setup(options));

const accounts = (): Promise<typeof import("./commands/accounts.ts")> => import("./commands/accounts.ts");

program
  .command("user")
  .description("manage accounts")
  .command("add <email>")
  .description("make an account if there is none, and print a link that sets its password")
  .option("--keep-keys", "keep the account's API keys, also when the link sets a new password")
  .action(async (email, options) => (await accounts()).addUser(email, options));

program
  .command("key")
  .description("manage API keys")
  .command("create <email>")
  .description("print a new API key of this account")
  .option("--name <name>", "what the dashboard calls it", "Command line")
  .action(async (email, options) => (await accounts()).addKey(email, options));

const admin = program.command("admin").description("choose who sees all users and the contact messages");
admin
  .command("grant <email>")
  .description("make this account an admin")
  .action(async (email) => (await accounts()).setAdmin(email, true));
admin
  .command("revoke <email>")
  .description("make it an ordinary account again")
  .action(async (email) => (await accounts()).setAdmin(email, false));

program.commandsGroup("Help:").helpCommand("help [command]", "list a command's flags");

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof StartError || error instanceof ServiceError)) throw error;
  program.error(error.message);
}
