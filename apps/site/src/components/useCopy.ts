import { useFilewright } from "@filewright/react-widgets";

/** Returns a function that copies a block of code, and says so. */
export function useCopy(): (block: Element) => Promise<void> {
  const { toast } = useFilewright();
  return async (block) => {
    try {
      await navigator.clipboard.writeText(block.textContent?.trimEnd() ?? "");
      toast("Code copied.", "success");
    } catch {
      // A page without HTTPS has no clipboard.
      getSelection()?.selectAllChildren(block);
      toast("The code is selected. Copy it with your keyboard.");
    }
  };
}
