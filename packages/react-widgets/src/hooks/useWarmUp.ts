import { chosenWhere } from "@filewright/sdk";
import { useEffect } from "react";
import { useFilewright } from "../provider/useFilewright.ts";

/** Well within the time for which a server keeps an idle engine. */
const REPEAT_AFTER_MS = 60_000;

/**
 * Tells the server which formats to expect, so that it can start its slow engines while the user looks for a file. It
 * does so at once, and again at the first click or drag after a pause.
 */
export function useWarmUp(accept: string, to = ""): void {
  const { client } = useFilewright("A Filewright tool");
  useEffect(() => {
    let due = 0;
    function warm(): void {
      const { where, protocol, http } = client;
      const isLocal = (where === "auto" ? chosenWhere() : where) === "device";
      if (!(accept || to) || isLocal || protocol !== "full" || Date.now() < due) return;
      due = Date.now() + REPEAT_AFTER_MS;
      http.request("warm", { method: "post", searchParams: { accept, to }, retry: "never" }).catch(() => {});
    }
    const listening = new AbortController();
    for (const type of ["click", "dragenter"]) addEventListener(type, warm, { signal: listening.signal });
    warm();
    return () => listening.abort();
  }, [client, accept, to]);
}
