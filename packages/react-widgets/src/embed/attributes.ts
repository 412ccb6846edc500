/** Present means true, as in HTML; `"false"` turns off what is on by default. */
const flag = (value: string): boolean => value !== "false";

function json(value: string, name: string): unknown {
  try {
    return JSON.parse(value);
  } catch (cause) {
    throw new Error(`The attribute "${name}" must be JSON, such as ${name}='{"quality": 80}'.`, { cause });
  }
}

/** Also reads a ratio as CSS writes it, such as `16/9`, or as `16:9`. */
function number(value: string, name: string): number {
  const [first, second = 1] = value.split(/[/:]/).map(Number);
  const result = Number(first) / second;
  if (result >= 0 && Number.isFinite(result)) return result;
  throw new Error(`The attribute "${name}" must be a number, not "${value}".`);
}

/** Any other attribute is text. */
const PARSERS: Record<string, (value: string, name: string) => unknown> = {
  strings: json,
  options: json,
  variants: json,
  metadata: json,
  "deliver-to": (value, name) => (value.trimStart().startsWith("{") ? json(value, name) : value),
  "max-bytes": number,
  "min-files": number,
  "max-files": number,
  "aspect-ratio": number,
  capture: (value) => value !== "false" && (value || "environment"),
  combine: flag,
  "storage-key": (value) => value !== "false" && value,
  "keep-inputs": flag,
  multiple: flag,
  required: flag,
  disabled: flag,
  "auto-start": flag,
  "show-options": flag,
};

/** Every element takes these, besides its own. */
export const COMMON_ATTRIBUTES = ["base-url", "protocol", "where", "token", "theme", "locale", "strings"];

/** Parses an attribute's text into the value of its prop. */
export function readAttribute(name: string, value: string | null): unknown {
  return value === null ? undefined : (PARSERS[name] ?? String)(value, name);
}
