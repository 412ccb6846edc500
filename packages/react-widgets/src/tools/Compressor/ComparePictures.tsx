import type { ResultFile } from "@filewright/sdk";
import { type ReactElement, useCallback } from "react";
import { ServerProblem } from "../../convert/Workbench/ServerProblem.tsx";
import { useLoaded } from "../../hooks/useLoaded.ts";
import { Spinner } from "../../primitives/Spinner/Spinner.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { BeforeAfter } from "./BeforeAfter.tsx";
import { useBlobUrl } from "./useBlobUrl.ts";

/** `before` is the picture, or its upload's id where the page does not have it. */
export function ComparePictures({ before, after }: { before: Blob | string; after: ResultFile }): ReactElement {
  const { client } = useFilewright();
  const loaded = useLoaded(
    useCallback(
      () => Promise.all([after.file(), typeof before === "string" ? client.preview(before) : undefined]),
      [client, before, after],
    ),
  );
  const [result, preview] = loaded.data ?? [];
  const ownUrl = useBlobUrl(typeof before === "string" ? undefined : before);
  const afterUrl = useBlobUrl(result);
  if (loaded.error) return <ServerProblem of={loaded} />;
  if (!afterUrl) return <Spinner size="small" />;
  return <BeforeAfter before={preview?.kind === "picture" ? preview.url : ownUrl} after={afterUrl} />;
}
