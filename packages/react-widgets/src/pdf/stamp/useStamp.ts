import type { ToolOptions } from "@filewright/sdk";
import { useMemo } from "react";
import type { PdfDocument, PdfEditorProps } from "../PdfTool/frame.ts";
import { pagesOf, parseRanges } from "../pageRanges.ts";
import { type History, useUndo } from "../useUndo.ts";

export type StampOptions = ToolOptions<"stamp">;

export interface StampState {
  document: PdfDocument;
  /** `pages` is as the user typed it. */
  options: StampOptions;
  /** The chosen pages in rising order. Undefined if the user's text names other pages than the document has. */
  pages?: number[];
  change(changes: StampOptions): void;
  history: History<StampOptions>;
}

/** The settings of a stamp. The host's options replace `defaults`. */
export function useStamp({ document, options: given }: PdfEditorProps, defaults: StampOptions): StampState {
  const history = useUndo<StampOptions>(() => {
    const { password: _sentByFrame, ...own } = given;
    return { ...defaults, ...Object.fromEntries(Object.entries(own).filter(([, value]) => value !== undefined)) };
  });
  const options = history.value;
  const count = document.preview.pages.length;
  const pages = useMemo(() => {
    const ranges = parseRanges(options.pages?.trim() || "1-", count);
    return ranges?.length ? [...new Set(ranges.flatMap(pagesOf))].sort((one, other) => one - other) : undefined;
  }, [options.pages, count]);
  const change = (changes: StampOptions): void =>
    history.set((now) => ({ ...now, ...changes }), Object.keys(changes).join());
  return { document, options, pages, change, history };
}
