/** How long a request waits for a session's renewal before it goes without. */
const PATIENCE_MS = 8000;

/** Keeps the first success. A failure is tried again by the next caller. */
export function remembered<Value>(load: () => Promise<Value>): () => Promise<Value> {
  let loading: Promise<Value> | undefined;
  return () => {
    loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}

/** The work goes on after `otherwise` has answered for it. */
export function patiently<Value>(work: Promise<Value>, otherwise: () => Value, ms = PATIENCE_MS): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(otherwise()), ms);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
