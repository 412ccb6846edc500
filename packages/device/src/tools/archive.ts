import { formatOf } from "@filewright/protocol/catalogue";
import { totalSize } from "@filewright/protocol/rules/archive/entry";
import { archiveName, checkPacking, entriesToPack } from "@filewright/protocol/rules/archive/packing";
import { sanitise } from "@filewright/protocol/rules/archive/sanitise";
import { ensureContains } from "@filewright/protocol/rules/archive/verify";
import { ensure } from "@filewright/protocol/rules/errors";
import { needsServer } from "../errors.ts";
import { inspectZip } from "../families/archive/index.ts";
import { MAX_ARCHIVE_ENTRIES, MAX_UNPACKED_BYTES } from "../limits.ts";
import { appendTo, createSink, sinkMemory } from "../scratch/sink.ts";
import type { Input, Tool } from "./tool.ts";

const BYTES_PER_SECOND = 40e6;
const ENTRIES_PER_SECOND = 500;
const SAMPLE_BYTES = 65_536;

/** Photos and videos are compressed already, and deflating them would take most of the time. */
async function isCompressible(content: Blob): Promise<boolean> {
  if (content.size <= 2 * SAMPLE_BYTES) return true;
  const middle = Math.floor(content.size / 2);
  const sample = content.slice(middle, middle + SAMPLE_BYTES).stream();
  const { size } = await new Response(sample.pipeThrough(new CompressionStream("deflate"))).blob();
  return size < SAMPLE_BYTES * 0.97;
}

export const archiveTool: Tool<"archive"> = {
  name: "archive",
  choices: { format: ["zip"] },

  async admit({ inputs, options }) {
    if (options.format !== "zip") throw needsServer(`Making a ${options.format.toUpperCase()} archive`);
    const contents = inputs.map(({ content }) => content);
    checkPacking(contents, options, { entries: MAX_ARCHIVE_ENTRIES, bytes: MAX_UNPACKED_BYTES });
    const bytes = totalSize(contents);
    return { seconds: bytes / BYTES_PER_SECOND + inputs.length / ENTRIES_PER_SECOND, memory: await sinkMemory(bytes) };
  },

  async run({ inputs, options }, { progress, warn }) {
    const { password } = options;
    const raw = entriesToPack(
      inputs.map(({ name, content: { size } }) => ({ name, size })),
      options,
    );
    const { entries, warnings } = sanitise(raw, "none", true);
    warnings.forEach(warn);

    const { BlobReader, ZipWriter } = await import("../libraries/zip.ts");
    const bytes = totalSize(raw);
    const sink = await createSink(bytes);
    const writer = new ZipWriter(appendTo(sink));
    let done = 0;
    for (const entry of entries) {
      if (entry.kind !== "file") {
        await writer.add(`${entry.name}/`, undefined, { directory: true });
        continue;
      }
      const { content } = inputs[Number(entry.place.file)] as Input;
      await writer.add(entry.name, new BlobReader(content), {
        password,
        level: (await isCompressible(content)) ? undefined : 0,
        lastModDate: entry.modified === undefined ? undefined : new Date(entry.modified * 1000),
        unixMode: entry.mode,
        onprogress: (read) => progress((done + read) / bytes),
      });
      done += entry.size;
    }
    await writer.close();

    const packed = await sink.finish();
    const facts = await inspectZip(packed, password);
    ensureContains(facts, { files: inputs.length, bytes });
    ensure(facts.encrypted || !password || bytes === 0, "its password was not applied");
    return [{ file: new File([packed], await archiveName(entries, "zip"), { type: formatOf("zip").mime }) }];
  },
};
