import { join } from "node:path";
import type { Box, FormFieldsReply, ToolOptions } from "@filewright/protocol";
import type { Size } from "@filewright/protocol/rules/picture/geometry";
import type { StampPlacement } from "@filewright/protocol/rules/stamp";
import type { Workspace } from "../../../../platform/sandbox/workspace.ts";
import { ensure } from "../../../family.ts";
import { pdfProgram } from "../../read/pdf-program.ts";

const STAMPER = pdfProgram("pdf-stamp", "families/pdf/engines/stamp/stamp_worker.py");

/** A PDF, and the PNGs or JPEGs to put on it. Pictures count from 1. */
export interface PdfToMark {
  path: string;
  password?: string;
  pictures?: string[];
}

/** A text, or else a picture, that a result must show. */
export interface Mark {
  page: number;
  box: Box;
  text?: string;
}

type Lettering = Pick<ToolOptions<"stamp">, "font" | "bold" | "color">;

export interface Stamp extends StampPlacement {
  page: number;
  /** Empty for the picture. */
  text: string;
}

interface Filled {
  values: Record<string, unknown>;
  /** Where the fields show their new texts. */
  marks: Mark[];
  /** The fields whose scripts failed. */
  uncalculated: string[];
  dropsXfa: boolean;
}

async function call<Result>(
  workspace: Workspace,
  task: string,
  { path, password, pictures = [] }: PdfToMark,
  body: object = {},
): Promise<{ result: Result; path: string }> {
  const files = { "0.pdf": path, ...Object.fromEntries(pictures.map((each, index) => [`${index + 1}.picture`, each])) };
  const { result, folder } = await workspace.call<Result>(STAMPER, { ...body, task, password }, files);
  return { result, path: join(folder, "result.pdf") };
}

/** The size of each page as a viewer shows it, and of each text at 1 point. */
export async function measure(
  workspace: Workspace,
  pdf: PdfToMark,
  request: Lettering & { texts: string[] },
): Promise<{ pages: Size[]; texts: Size[] }> {
  return (await call<{ pages: Size[]; texts: Size[] }>(workspace, "measure", pdf, request)).result;
}

/** Returns the result's path. `kind` tells screen readers and editors what the stamps are. */
export async function drawStamps(
  workspace: Workspace,
  pdf: PdfToMark,
  request: Lettering & { stamps: Stamp[]; kind: "Watermark" | "Header" | "Footer" },
): Promise<string> {
  return (await call(workspace, "stamp", pdf, request)).path;
}

export function fillForm(
  workspace: Workspace,
  pdf: PdfToMark,
  options: ToolOptions<"fill">,
): Promise<{ result: Filled; path: string }> {
  return call<Filled>(workspace, "fill", pdf, options);
}

export async function listFields(workspace: Workspace, pdf: PdfToMark): Promise<FormFieldsReply["fields"]> {
  return (await call<FormFieldsReply["fields"]>(workspace, "list_fields", pdf)).result;
}

/** Fails unless another reader finds each mark in its place, and each of these values in its field. */
export async function verifyMarks(
  workspace: Workspace,
  result: PdfToMark,
  expected: { marks: Mark[]; values?: Filled["values"] },
): Promise<void> {
  const { result: fault } = await call<string | null>(workspace, "find_fault", result, expected);
  ensure(!fault, fault ?? "");
}
