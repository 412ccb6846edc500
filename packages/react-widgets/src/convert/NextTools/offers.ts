import {
  chosenWhere,
  type FilewrightClient,
  FilewrightError,
  type Formats,
  formatsByFileName,
  matchesFormat,
  parseFormatNames,
  type ResultFile,
  type ToolName,
  type Upload,
} from "@filewright/sdk";
import type { HandedFile, NextTool, ResultKind } from "../Workbench/slots.ts";

export interface Described extends ResultKind {
  /** The tools that are on, and that take it as far as is known. */
  tools: string[];
  entry?: Formats["formats"][number];
}

type Found = Pick<Upload, "format" | "tools" | "details">;

/** For a result that must not be uploaded, only the device can say which tools take it. */
async function describeOnDevice(client: FilewrightClient, file: ResultFile): Promise<Found | undefined> {
  if ((client.where === "auto" ? chosenWhere() : client.where) !== "device") return undefined;
  try {
    const upload = await client.upload(await file.file());
    await client.deleteUpload(upload.id);
    return upload;
  } catch (error) {
    if (error instanceof FilewrightError && error.code === "upload_declined")
      return { format: null, tools: [], details: {} };
    throw error;
  }
}

/** Files with the same extension are taken to be alike, so that a hundred pages cost one inspection. */
export async function describeResults(client: FilewrightClient, files: ResultFile[]): Promise<Described[]> {
  const { formats, options } = await client.formats();
  const samples = new Map(files.map((file) => [file.name.split(".").pop(), file]));
  const describe = async (file: ResultFile): Promise<Described> => {
    const found = await (file.describe?.() ?? describeOnDevice(client, file));
    const entry = found ? formats.find(({ id }) => id === found.format) : formatsByFileName(formats, file.name)[0];
    const on = Object.keys(options.tools).filter((tool) => found?.tools?.includes(tool as ToolName) ?? true);
    return { entry, format: entry?.id ?? null, family: entry?.group, locked: found?.details.locked, tools: on };
  };
  return Promise.all([...samples.values()].map(describe));
}

export function isOffered({ tool, accept }: NextTool, { tools, entry, ...kind }: Described): boolean {
  if (!tools.includes(tool)) return false;
  if (typeof accept === "function") return accept(kind);
  const names = parseFormatNames(accept);
  return names.length === 0 || Boolean(entry && matchesFormat(entry, names));
}

/** Copies the results, so that they outlive their row. If one fails, the copies made so far are removed. */
export async function handOver(client: FilewrightClient, files: ResultFile[]): Promise<HandedFile[]> {
  const handed: HandedFile[] = [];
  try {
    for (const file of files) handed.push(await (file.copy?.() ?? file.file()));
    return handed;
  } catch (error) {
    for (const copy of handed) if ("targets" in copy) client.deleteUpload(copy.id).catch(() => {});
    throw error;
  }
}
