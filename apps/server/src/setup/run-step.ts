import ora from "ora";
import { runOnHost } from "../sandbox/host.ts";

const LINES_SHOWN_ON_FAILURE = 15;
const LOG_INTERVAL_MS = 15_000;

/** Runs an installer's commands under one line of progress, and says whether they all succeeded. */
export async function runStep(title: string, commands: string[][], env?: Record<string, string>): Promise<boolean> {
  const spinner = ora({ text: title, discardStdin: false }).start();
  let lines: string[] = [];
  const onLine = (line: string): void => {
    lines = [...lines.slice(1 - LINES_SHOWN_ON_FAILURE), line];
    spinner.text = `${title}: ${line}`.slice(0, (process.stderr.columns || 80) - 4);
  };
  // A log file has no spinner, but minutes of silence would look like a hang.
  const timer = setInterval(() => spinner.isSpinning || console.error(`  ${lines.at(-1) ?? ""}`), LOG_INTERVAL_MS);
  try {
    for (const command of commands) {
      const status = await runOnHost(command, { env, onLine }).catch((error: Error) => onLine(error.message));
      if (status === 0) continue;
      spinner.fail(title);
      console.error(lines.join("\n"));
      return false;
    }
    spinner.succeed(title);
    return true;
  } finally {
    clearInterval(timer);
  }
}
