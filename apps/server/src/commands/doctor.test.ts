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
