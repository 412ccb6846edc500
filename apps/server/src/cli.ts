#!/usr/bin/env node
import { program } from "commander";
import { StartError } from "./settings.ts";

// Each command is loaded when it is asked for, so that a small one starts at once.
program.name("filewright").description("File conversion that any website can embed and anyone can host.");

program
  .command("serve")
  .description("serve the site and the API with the engines that are installed")
  .action(async () => (await import("./commands/serve.ts")).serve());

program
  .command("setup")
  .description("install the engines, and update those that go stale")
  .option("--if-missing", "only add what is missing, and succeed even where that is not allowed")
  .option("--apt <packages...>", "more Debian packages to install, such as OCR languages")
  .action(async (options) => (await import("./commands/setup.ts")).setup(options));

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof StartError)) throw error;
  program.error(error.message);
}
