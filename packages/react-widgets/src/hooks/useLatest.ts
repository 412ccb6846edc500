import { useInsertionEffect, useRef } from "react";

/** Holds a host's newest callbacks, so that an inline function restarts nothing. */
export function useLatest<Value>(value: Value): { readonly current: Value } {
  const latest = useRef(value);
  useInsertionEffect(() => {
    latest.current = value;
  });
  return latest;
}
