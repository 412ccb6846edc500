#!/usr/bin/env node
import { program } from "commander";
import { StartError } from "./settings.ts";

// Each command is loaded when it is asked for, so that a small one starts at once.
program.name("filewright").description("File conversion that any website can embed and anyone can host.");

program
  .command("serve")
  .description("serve the site and the API with the engines that are installed")
  .action(async () => (await import("./commands/serve.ts")).serve());

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof StartError)) throw error;
  program.error(error.message);
}
