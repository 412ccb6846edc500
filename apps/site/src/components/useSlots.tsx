import { AddByUrl, type ToolSlots, useLoaded } from "@filewright/react-widgets";
import type { Config } from "@filewright/sdk";
import { lazy, type ReactNode, Suspense } from "react";
import { useNavigate } from "react-router";
import { CarriedFiles } from "./CarriedFiles.tsx";
import type { OtherToolsProps } from "./OtherTools.tsx";
import { useConfig } from "./useConfig.ts";

const CloudImport = lazy(async () => ({ default: (await import("./cloud.ts")).CloudImport }));
const CloudExport = lazy(async () => ({ default: (await import("./cloud.ts")).CloudExport }));
const loadOtherTools = (): Promise<typeof import("./OtherTools.tsx")> => import("./OtherTools.tsx");

/** With `lazy`, a failed load would replace the whole page. */
function LoadedOtherTools(props: OtherToolsProps): ReactNode {
  const loaded = useLoaded(loadOtherTools).data;
  return loaded && <loaded.OtherTools {...props} />;
}

/** Adding by URL, the cloud drives that this installation has configured, and the tools that suit a result or a refused file. */
export function useSlots({
  hasFixedTarget = false,
} = {}): Required<Pick<ToolSlots, "renderSources" | "renderResult" | "renderRefusal" | "nextTools">> {
  const drives = Object.keys(useConfig()?.cloud ?? {}) as (keyof Config["cloud"])[];
  const navigate = useNavigate();
  return {
    nextTools: async () => (await import("./next-tools.ts")).nextTools(location.pathname, navigate),
    renderSources: (add) => (
      <>
        <CarriedFiles add={add} />
        <AddByUrl onAdd={add} />
        <Suspense>{drives.length > 0 && <CloudImport drives={drives} onAdd={add} />}</Suspense>
      </>
    ),
    renderRefusal: (refusal) => <LoadedOtherTools {...refusal} hasFixedTarget={hasFixedTarget} />,
    renderResult: ({ files }) =>
      drives.length > 0 && (
        <Suspense>
          <CloudExport drives={drives} files={files} />
        </Suspense>
      ),
  };
}
