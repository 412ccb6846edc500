import type { JobStatus, ToolName } from "@filewright/protocol";
import type { Kysely } from "kysely";
import type { CostClass } from "../queue/job-queue.ts";

// Times are milliseconds since 1970 and structures are JSON text, so SQLite and Postgres store them alike.

export interface FileRow {
  id: string;
  kind: "upload" | "output" | "bundle" | "preview";
  /** The file that a preview shows. A preview of size 0 has no bytes, and uses that file's. */
  source_id?: string | null;
  owner_id: string | null;
  /** Whose quota it counts against, and with how much. A bundle has no bytes of its own. */
  caller: string | null;
  quota_bytes: number;
  /** Whose warm engines read it, if not the caller's. */
  tenant?: string | null;
  /** The subject of the token that uploaded it. */
  subject?: string | null;
  /** The job whose deletion removes it. For an upload, the last job that deletes it on success. */
  job_id: string | null;
  position: number;
  name: string;
  size: number;
  mime: string;
  variant?: string | null;
  /** The date and the Unix permissions that it had in an archive, as replies spell them. */
  modified?: string | null;
  mode?: string | null;
  /** Null until the file has been inspected. For a preview, its kind and its pages. */
  findings: string | null;
  created_at: number;
  expires_at: number;
}

export interface BundleMemberRow {
  bundle_id: string;
  position: number;
  file_id: string;
}

export interface PartialUploadRow {
  id: string;
  caller: string;
  subject?: string | null;
  quota_bytes: number;
  touched_at: number;
}

export interface JobRow {
  id: string;
  tool: ToolName;
  status: JobStatus;
  owner_id: string | null;
  /** The account or address that fairness and credits are counted for. */
  caller: string;
  /** Whose warm engines run it, if not the caller's. */
  tenant?: string | null;
  topic: string;
  cost: CostClass;
  priority: number;
  attempts: number;
  options: string;
  /** The passwords among the options, encrypted. Null once the job has ended. */
  secrets: string | null;
  keep_inputs: number;
  /** The first input's name, for the owner's history. */
  title: string | null;
  input_bytes: number;
  output_bytes: number;
  progress: number | null;
  stage: string | null;
  warnings: string;
  failure: string | null;
  timings: string | null;
  credits: number;
  /** What its record takes of the caller's storage quota, until its results would have expired. */
  quota_bytes: number;
  created_at: number;
  /** When the running attempt began. */
  started_at: number | null;
  finished_at: number | null;
  /** Digests of the caller with their `Idempotency-Key`, and of the request that it came with. */
  idempotency_key?: string | null;
  request_hash?: string | null;
  /** The address and the signing secret, encrypted. Null once the webhook is delivered or given up. */
  webhook?: string | null;
  webhook_attempts?: number | null;
  webhook_due_at?: number | null;
  subject?: string | null;
  metadata?: string | null;
  /** Where the results go, encrypted. Null once the job has ended. */
  delivery?: string | null;
  /** The token whose quota it counts against. */
  token_id?: string | null;
}

/** Rows exist only while their job is unfinished, so they also say which files are in use. */
export interface JobInputRow {
  job_id: string;
  position: number;
  file_id: string;
}

export interface UsageRow {
  caller: string;
  /** As `2026-01-31`, in UTC. */
  day: string;
  jobs: number;
  credits: number;
}

/** Counted apart from the jobs, since a job can be deleted. */
export interface TokenQuotaRow {
  id: string;
  jobs: number;
  expires_at: number;
}

/** One row. */
export interface TotalsRow {
  conversions: number;
  bytes: number;
}

export interface ApiKeyRow {
  id: string;
  owner_id: string;
  name: string;
  prefix: string;
  hash: string;
  created_at: number;
  last_used_at: number | null;
  /** When the operator made it or vouched for it. Such a key outlives a new password. */
  trusted_at?: number | null;
}

export interface Tables {
  api_keys: ApiKeyRow;
  bundle_members: BundleMemberRow;
  files: FileRow;
  partial_uploads: PartialUploadRow;
  jobs: JobRow;
  job_inputs: JobInputRow;
  token_quotas: TokenQuotaRow;
  usage: UsageRow;
  totals: TotalsRow;
}

export type Database = Kysely<Tables>;
