import { expect, test } from "vitest";
import { useServer } from "../../../apps/server/test/harness.ts";
import { acceptAttribute, acceptsFileName, createClient } from "../src/index.ts";

const server = useServer();

test("a fixed target and accepted formats narrow the list, which still tells a file of another kind by its name", async () => {
  const client = createClient({ baseUrl: server.url });
  const forTarget = await client.formats({ to: "JPG" });
  expect(forTarget.formats.map(({ id }) => id)).toEqual(["jpeg"]);
  const options = forTarget.options.tools.convert.map(({ name }) => name);
  expect(options).toContain("keepMetadata");
  expect(options).not.toContain("sampleRate");

  const accepted = ["png", "application/pdf"];
  const narrow = await client.formats({ accept: accepted.join() });
  expect(acceptAttribute(narrow, accepted).split(",")).toEqual(expect.arrayContaining([".pdf", ".png"]));
  for (const list of [narrow, await client.formats()]) {
    const names = ["a.PNG", "b.pdf", "scan", "c.unheard-of", "d.mp4", "e.tar.gz"];
    expect(names.filter((name) => !acceptsFileName(list, accepted, name))).toEqual(["d.mp4", "e.tar.gz"]);
  }
});
