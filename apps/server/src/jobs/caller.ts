import type { ToolName } from "@filewright/protocol";

export interface Caller {
  /** What fairness, rate limits and credits count by: `user:ID` or `ip:ADDRESS`. */
  key: string;
  userId?: string;
  /** The bounds of a short-lived token. */
  tools?: ToolName[];
  maxBytes?: number;
}
