import type { FileDetails, ToolName } from "@filewright/protocol";
import type { FilewrightError } from "../errors.ts";
import type { JobSettings } from "../jobs/job-settings.ts";
import type { OptionValues } from "../tool-options.ts";
import type { Abortable } from "../waiting.ts";
import type { Place } from "../where.ts";

/** A file that the backend has stored and inspected, ready to be a job's input. */
export interface Upload {
  id: string;
  name: string;
  size: number;
  /** A MIME type, found from the content. */
  detectedType: string;
  format: string | null;
  /** The formats that it can be converted to. */
  targets: string[];
  /** The warning codes to expect, for each target that has any. */
  losses: Record<string, string[]>;
  /** The names of the `convert` options that apply, for each target that has any. */
  options: Record<string, string[]>;
  details: FileDetails;
  previewUrl: string | null;
  /** For a file on the device, which has no `previewUrl`: draws its thumbnail. The URL works until the signal aborts. */
  loadThumbnail?(signal?: AbortSignal): Promise<string | null>;
  /** Set for a file that was inspected on the device. */
  onDevice?: {
    /** The targets that need no upload. */
    targets: string[];
    /** The server's copy, if a job or a preview has needed one. */
    uploaded?: Upload;
  };
  /** Why it cannot be converted. `archive` still accepts it. */
  problem: FilewrightError | null;
  /** The tools that accept it. Undefined if the backend does not report them, as with the basic protocol. */
  tools?: ToolName[];
  /** Why each other tool does not. */
  refusals: Partial<Record<ToolName, FilewrightError>>;
  /** Why it cannot reach some targets of its format. For example, a silent video cannot become an MP3. */
  targetRefusals: Record<string, FilewrightError>;
}

/** What is known of the job that a file is for. */
export interface UploadPurpose extends Pick<JobSettings, "deliverTo" | "webhookUrl"> {
  tool: ToolName;
  /** `to` is a target that will not change. */
  options?: OptionValues;
  /** The job's id must be one that the server knows. */
  needsJob?: boolean;
}

export interface UploadOptions extends Abortable {
  /** From 0 to 1. Not called for a stream, whose length is unknown. */
  onProgress?: (fraction: number) => void;
  /** Unless `where` is `server`: says whether the file stays on the device, and is called again if it is uploaded later. */
  onPlace?: (place: Place) => void;
  /** With `where: "auto"`, a file that surely needs the server for this is uploaded at once. */
  purpose?: UploadPurpose;
}
