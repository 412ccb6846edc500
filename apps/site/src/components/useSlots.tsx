import { AddByUrl, type ToolSlots } from "@filewright/react-widgets";
import type { Config } from "@filewright/sdk";
import { lazy, Suspense } from "react";
import { useConfig } from "./useConfig.ts";

const CloudImport = lazy(async () => ({ default: (await import("./cloud.ts")).CloudImport }));
const CloudExport = lazy(async () => ({ default: (await import("./cloud.ts")).CloudExport }));

/** Adding by URL, and the cloud drives that this installation has configured. */
export function useSlots(): Required<Pick<ToolSlots, "renderSources" | "renderResult">> {
  const drives = Object.keys(useConfig()?.cloud ?? {}) as (keyof Config["cloud"])[];
  return {
    renderSources: (add) => (
      <>
        <AddByUrl onAdd={add} />
        <Suspense>{drives.length > 0 && <CloudImport drives={drives} onAdd={add} />}</Suspense>
      </>
    ),
    renderResult: ({ files }) =>
      drives.length > 0 && (
        <Suspense>
          <CloudExport drives={drives} files={files} />
        </Suspense>
      ),
  };
}
