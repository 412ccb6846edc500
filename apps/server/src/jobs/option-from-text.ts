import type { OptionDescriptor } from "@filewright/protocol";

const BOOLEANS = new Map([
  ...["true", "1", "yes", "on"].map((word) => [word, true] as const),
  ...["false", "0", "no", "off"].map((word) => [word, false] as const),
]);

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** One text, or a JSON list of them. */
function parseTexts(text: string): unknown[] {
  const list = parseJson(text);
  return Array.isArray(list) ? list : [text];
}

function parseBox(text: string): unknown {
  const numbers = text.split(",").map((part) => (part.trim() ? Number(part) : Number.NaN));
  const [left, top, width, height] = numbers;
  return numbers.length === 4 && numbers.every(Number.isFinite) ? { left, top, width, height } : text;
}

/** The value of an option given in a query, a form or a flag. Text that cannot be parsed is left for validation. */
export function optionFromText(option: OptionDescriptor | undefined, texts: string[]): unknown {
  const text = texts.at(-1) ?? "";
  if (option?.type === "texts") return texts;
  if (text === "") return null;
  switch (option?.type) {
    case "choices":
      if (option.default && text === "none") return [];
      return texts.flatMap((list) => list.split(",")).map((choice) => choice.trim());
    case "integer":
    case "number":
      return text.trim() && Number.isFinite(Number(text)) ? Number(text) : text;
    case "boolean":
      return BOOLEANS.get(text.toLowerCase()) ?? text;
    case "box":
      return text.trim().startsWith("{") ? parseJson(text) : parseBox(text);
    case "list":
      return option.item.type === "text" ? texts.flatMap(parseTexts) : parseJson(text);
    case "map":
      return parseJson(text);
    default:
      return text;
  }
}
