/** The types allow shared memory, which a Blob cannot take. Nothing here uses it. */
export const blobOf = (parts: (Uint8Array | Blob | string)[], type?: string): Blob =>
  new Blob(parts as BlobPart[], { type });
