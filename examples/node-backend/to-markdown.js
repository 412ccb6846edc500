import { readdir } from "node:fs/promises";
import { join, relative } from "node:path";
import { createClient, isFilewrightError } from "@filewright/sdk";

const [from, to] = process.argv.slice(2);
if (!from || !to) throw new Error("Usage: node to-markdown.js FROM_FOLDER TO_FOLDER");

const { FILEWRIGHT_URL = "http://127.0.0.1:5000", FILEWRIGHT_API_KEY } = process.env;
const client = createClient({ baseUrl: FILEWRIGHT_URL, apiKey: FILEWRIGHT_API_KEY });

for (const entry of await readdir(from, { recursive: true, withFileTypes: true })) {
  if (!entry.isFile() || entry.name.startsWith(".")) continue;
  const path = join(entry.parentPath, entry.name);
  try {
    const { jobId, files, warnings } = await client.convert(path, { to: "md", pictures: "files" });
    // Each document gets a folder, so that report.pdf and report.docx do not replace each other.
    for (const file of files) await file.save(join(to, relative(from, path), file.name));
    await client.jobs.delete(jobId);
    console.log(`${path}: done`);
    for (const { message } of warnings) console.log(`  ${message}`);
  } catch (error) {
    if (!isFilewrightError(error)) throw error;
    console.log(`${path}: ${error.message}`);
    if (error.code !== "unsupported_conversion") process.exitCode = 1;
  }
}
