import { useEffect, useMemo, useRef } from "react";

interface Attempts {
  /** Ends the attempt under way, and gives the signal of a new one. */
  begin(): AbortSignal;
  abort(): void;
}

/** One request at a time, which ends with its widget. */
export function useAttempt(): Attempts {
  const current = useRef<AbortController | null>(null);
  const attempts = useMemo(
    (): Attempts => ({
      begin(): AbortSignal {
        current.current?.abort();
        current.current = new AbortController();
        return current.current.signal;
      },
      abort: () => current.current?.abort(),
    }),
    [],
  );
  useEffect(() => attempts.abort, [attempts]);
  return attempts;
}
