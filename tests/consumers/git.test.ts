import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../apps/server/src/paths.ts";
import { useServer } from "../../apps/server/test/harness.ts";
import { card, expectCard } from "../../apps/server/test/pictures.ts";
import { program, scratchFolder } from "../../apps/server/test/programs.ts";
import { converterBytes } from "../support/bundle-size.ts";
import { emptyProject, install, pinned, runIn } from "./support/project.ts";

const server = useServer();

/** The tracked files in a repository of their own, since the checkout may be shallow or on no branch. */
async function repositoryUrl() {
  const [repository, cwd] = [scratchFolder(), packagePath(".")];
  const git = ["git", `--git-dir=${repository}`, `--work-tree=${cwd}`];
  await program(["git", "init", "--bare", repository]);
  const input = await program(["git", "ls-files", "-z"], { cwd });
  await program([...git, "update-index", "--add", "--remove", "-z", "--stdin"], { cwd, input });
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  await program([...git, ...author, "commit", "--quiet", "--message=Snapshot"], { cwd });
  return `git+file://${repository}`;
}

const PROGRAM = `
import { Converter, FilewrightProvider } from "filewright/react-widgets";
import { createClient, type Result } from "filewright/sdk";
import { renderToString } from "react-dom/server";

const [baseUrl, picture = ""] = process.argv.slice(2);
const client = createClient({ baseUrl });
const save = ({ files }: Result) => files[0]?.save("card.webp");
await save(await client.convert(picture, { to: "webp", quality: 100 }));
console.log(renderToString(<FilewrightProvider client={client}><Converter onResult={save} /></FilewrightProvider>));
`;

test("a project that installs the repository by git URL gets the SDK and the widgets, typed and small", async () => {
  const project = await emptyProject();
  const beside = ["react", "react-dom", "typescript", "@types/node", "@types/react", "@types/react-dom"];
  await install(project, await repositoryUrl(), ...(await Promise.all(beside.map(pinned))));

  await writeFile(join(project, "main.tsx"), PROGRAM);
  await runIn(project, ..."npx --no -- tsc main.tsx --strict --module nodenext --jsx react-jsx".split(" "));
  expect(await runIn(project, "node", "main.js", server.url, await card("card.png"))).toContain("Choose files");
  await expectCard(join(project, "card.webp"));

  expect(await converterBytes(project, "filewright")).toBeLessThanOrEqual(30_000);
  expect(await runIn(project, "npx", "--no", "--", "filewright", "--help")).toContain("serve");
}, 1_800_000);
