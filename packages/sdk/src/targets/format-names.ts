import { type FormatGroup, type FormatInfo, type FormatsReply, matchesFormat } from "@filewright/protocol";

type Name = FormatGroup | (string & {});

/** Families (`images`) and formats (`heic`), as a list or separated by commas. */
export type Accept = Name | readonly Name[];

/** A file name's possible extensions, the longest first. */
function endingsOf(fileName: string): string[] {
  const parts = fileName.toLowerCase().split(".").slice(1);
  return [...new Set([parts.slice(-2).join("."), parts.at(-1) ?? ""])];
}

/** The formats that a file's name suggests, the longest extension first. */
export function formatsByFileName(formats: FormatInfo[], fileName: string): FormatInfo[] {
  return endingsOf(fileName).flatMap((ending) => formats.filter(({ extensions }) => extensions.includes(ending)));
}

/** False if the name has the extension of a format that is not accepted. An unknown one leaves it to the content. */
export function acceptsFileName({ formats, refused }: FormatsReply, accepted: string[], fileName: string): boolean {
  const guesses = formatsByFileName(formats, fileName);
  return guesses.length
    ? guesses.some((format) => matchesFormat(format, accepted))
    : !endingsOf(fileName).some((ending) => refused?.includes(ending));
}

/** The accepted formats as the `accept` attribute of a file input, which knows only a name's last extension. */
export function acceptAttribute({ formats }: FormatsReply, accepted: string[]): string {
  return formats
    .filter((format) => matchesFormat(format, accepted))
    .flatMap(({ extensions }) => extensions.map((extension) => extension.replace(/^(.*\.)?/, ".")))
    .join();
}
