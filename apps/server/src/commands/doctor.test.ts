import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { start } from "../../test/command.ts";
import { scratchFolder } from "../../test/programs.ts";

test("it passes what works, and names the remedy for what is missing", async () => {
  const settings = { FILEWRIGHT_DATA_DIR: scratchFolder(), FILEWRIGHT_ENGINES_DIR: scratchFolder() };
  const { stdout, status } = await start(".", ["doctor"], settings).ended;
  expect(stdout).toMatch(/^ok +database\nok +storage\nok +queue\nok +sandbox\n/);
  expect(stdout).toMatch(/^FAIL whisper: lacks faster_whisper.*filewright setup.*pip: /m);
  expect(status).toBe(1);
});

test("it names an engine that is too old", async () => {
  const engines = scratchFolder();
  await mkdir(join(engines, "python/bin"), { recursive: true });
  await writeFile(join(engines, "python/bin/soffice"), "#!/bin/sh\necho LibreOffice 7.4.7.2 40\n", { mode: 0o755 });
  const settings = { FILEWRIGHT_DATA_DIR: scratchFolder(), FILEWRIGHT_ENGINES_DIR: engines };
  const { stdout } = await start(".", ["doctor"], settings).ended;
  expect(stdout).toMatch(/^FAIL libreoffice: .*soffice 7\.4\.7\.2 is too old: it needs 25\.2 or later/m);
});
