import { expect, test } from "vitest";
import { refusal, useServer } from "../../../../../test/harness.ts";
import { smallPicture } from "../../../../../test/samples.ts";
import { installedName } from "./languages.ts";

const server = useServer();

test.each([
  ["de", "deu"],
  ["FRA", "fra"],
  ["zh", "chi_sim"],
  ["ja", "jpn"],
  ["latin", "Latin"],
])("%s means %s", (given, name) => {
  expect(installedName(given, ["Latin", "chi_sim", "deu", "fra", "jpn", "jpn_vert"])).toBe(name);
});

test.each([
  [["en", "xx"], /“xx”.*deu, eng/],
  [[], /at least one/],
])("%j is refused with the cause", async (languages, cause) => {
  expect(await refusal(server.run("ocr", [await smallPicture()], { languages }))).toMatchObject({
    code: "invalid_request",
    error: expect.stringMatching(cause),
  });
});
