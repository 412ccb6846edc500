import { constants } from "node:os";

const { SIGABRT, SIGBUS, SIGILL, SIGKILL, SIGSEGV, SIGTERM } = constants.signals;
/** bubblewrap reports a death by signal as a shell does. */
const CRASH_STATUSES = new Set([SIGABRT, SIGBUS, SIGILL, SIGKILL, SIGSEGV, SIGTERM].map((signal) => 128 + signal));

/** A program failed. What it printed may quote a user's file, so it is kept out of the message. */
export class ProgramFailure extends Error {
  override name = "ProgramFailure";
  /** It died rather than gave up, so another attempt may succeed. */
  readonly crashed: boolean;

  constructor(
    readonly program: string,
    readonly status: number | null,
    readonly stderr: string,
  ) {
    super(`${program} ended with ${status === null ? "a signal" : `status ${status}`}`);
    this.crashed = status === null || CRASH_STATUSES.has(status);
  }
}
