import { type FilePreview, isFilewrightError, type ResultFile, type Upload } from "@filewright/sdk";
import { useEffect, useState } from "react";
import type { Loaded } from "../../hooks/useLoaded.ts";
import { useFilewright } from "../../provider/useFilewright.ts";

/** An upload, a result, the id of either, or a file of the page. */
export type PreviewSource = Upload | ResultFile | string | Blob;

export interface PreviewState extends Loaded<FilePreview> {
  unlock(password: string): void;
  /** Finds out whether the file is gone, which a failed `<img>` cannot tell. */
  checkFile(): void;
}

interface Outcome {
  data?: FilePreview;
  error?: unknown;
}

/** The id that the backend knows, or the bytes to upload. A result that is kept in the page has `content`. */
export function idOrContent(file: PreviewSource): string | Blob {
  if (typeof file === "string" || "slice" in file) return file;
  return "content" in file && file.content instanceof Blob ? file.content : file.id;
}

/** Opens one file. `source` must not change. Bytes are uploaded, and deleted again when the component goes. */
export function usePreview(source: string | Blob, givenPassword?: string): PreviewState {
  const { client } = useFilewright();
  const [id, setId] = useState(typeof source === "string" ? source : undefined);
  const [attempt, setAttempt] = useState<{ password?: string }>({});
  const [outcome, setOutcome] = useState<Outcome & { attempt: object }>();
  const password = attempt.password ?? givenPassword;

  useEffect(() => {
    const control = new AbortController();
    const { signal } = control;
    const settle = (result: Outcome): unknown => signal.aborted || setOutcome({ ...result, attempt });
    const work = id
      ? client.preview(id, { password, signal }).then((data) => settle({ data }))
      : client.upload(source, { signal }).then((upload) => setId(upload.id));
    work.catch((error: unknown) => settle({ error }));
    return () => control.abort();
  }, [client, source, id, attempt, password]);

  useEffect(() => {
    if (id && id !== source) return () => void client.deleteUpload(id).catch(() => {});
  }, [client, source, id]);

  return {
    ...outcome,
    loading: outcome?.attempt !== attempt,
    reload() {
      if (id !== source && isFilewrightError(outcome?.error, "not_found")) setId(undefined);
      setAttempt({ ...attempt });
    },
    unlock: (typed) => setAttempt({ password: typed }),
    checkFile() {
      if (!id) return;
      client.preview(id, { password }).catch((error: unknown) => {
        if (isFilewrightError(error, "not_found")) setOutcome({ error, attempt });
      });
    },
  };
}
