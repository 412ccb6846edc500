import type { JobStatus, ToolName } from "@filewright/protocol";
import type { CostClass } from "../engines/engine.ts";

export interface Ticket {
  id: string;
  tool: ToolName;
  cost: CostClass;
  /** Lower goes first. It is the count of the caller's unfinished jobs, so callers take turns. */
  priority: number;
}

/** Decides when jobs run. The database is the truth, and the queue can be rebuilt from it. */
export interface JobQueue {
  /** Adding a job that is already waiting or running changes nothing. */
  add(ticket: Ticket): Promise<void>;
  work(run: (id: string) => Promise<void>): void;
  /** Starts no more jobs, and waits for those that are running. */
  close(): Promise<void>;
}

/** Tells listeners that a job has changed. A message may be lost, so they also look now and then. */
export interface JobEvents {
  publish(id: string, status: JobStatus): void;
  subscribe(id: string, listener: (status: JobStatus) => void): () => void;
}
