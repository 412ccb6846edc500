/** Firefox stops decoding a picture at an empty part, so those are left out. */
export function blobOf(parts: (Uint8Array | Blob | string)[], type?: string): Blob {
  const filled = parts.filter((part) => part instanceof Blob || part.length > 0);
  // The types allow shared memory, which a Blob cannot take. Nothing here uses it.
  return new Blob(filled as BlobPart[], { type });
}
