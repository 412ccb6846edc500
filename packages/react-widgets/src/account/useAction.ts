import { useState } from "react";
import { useFilewright } from "../provider/useFilewright.ts";
import { faultOf, useAccountWords } from "./wording.ts";

/** For a button outside a form: `run` shows a failure as a toast. */
export function useAction(): { busy: boolean; run(work: () => Promise<unknown>): Promise<void> } {
  const { toast } = useFilewright();
  const t = useAccountWords();
  const [busy, setBusy] = useState(false);
  return {
    busy,
    async run(work) {
      setBusy(true);
      await work().catch((error: unknown) => toast(faultOf(error, t).message, "error"));
      setBusy(false);
    },
  };
}
