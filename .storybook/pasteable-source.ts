import type { StoryContext } from "@storybook/react-vite";
import { isValidElement } from "react";

type Props = Record<string, unknown>;

/** The sheets that a group of widgets needs besides `styles.css`. */
const SHEETS: Record<string, string[]> = { Account: ["account"], Site: ["account", "site"] };

/** Writes values as JSX, and notes the icons that the code has to import. */
class Writer {
  readonly icons = new Set<string>();
  /** Values that only the user has, such as a file. They become props of the example. */
  readonly given = new Set<string>();

  element(name: string, { children, ...props }: Props): string {
    const attributes = Object.entries(props).flatMap(([key, value]) =>
      value === undefined ? [] : this.#attribute(key, value),
    );
    const inline = [name, ...attributes].join(" ");
    const start = inline.length > 80 ? `${name}\n${indent(attributes.join("\n"))}\n` : inline;
    if (children === undefined) return `<${start}${start === inline ? " " : ""}/>`;
    const content = [children]
      .flat()
      .map((child) => (typeof child === "string" ? child : (this.#value(child) ?? `{${this.#given("children")}}`)));
    return `<${start}>\n${indent(content.join("\n"))}\n</${name}>`;
  }

  #attribute(name: string, value: unknown): string {
    if (value === true) return name;
    if (typeof value === "string" && !value.includes('"')) return `${name}="${value}"`;
    if (typeof value === "function" && /^on[A-Z]/.test(name)) return `${name}={console.log}`;
    return `${name}={${this.#value(value) ?? this.#given(name)}}`;
  }

  #given(name: string): string {
    this.given.add(name);
    return name;
  }

  /** Undefined for a value that cannot be written as code. */
  #value(value: unknown): string | undefined {
    if (typeof value === "function") return undefined;
    if (typeof value !== "object" || !value) return JSON.stringify(value) ?? "undefined";
    if (isValidElement<Props>(value)) {
      const name = typeof value.type === "string" ? value.type : this.#value(value.type);
      return name && this.element(name, value.props);
    }
    // lucide's icons are the only components that stories pass as values.
    if ("$$typeof" in value && "displayName" in value) {
      this.icons.add(String(value.displayName));
      return String(value.displayName);
    }
    const isList = Array.isArray(value);
    if (!isList && Object.getPrototypeOf(value) !== Object.prototype) return undefined;
    const parts: string[] = [];
    for (const [key, member] of Object.entries(value)) {
      const code = this.#value(member);
      if (!code) return undefined;
      parts.push(isList ? code : `${/^[a-z]\w*$/i.test(key) ? key : JSON.stringify(key)}: ${code}`);
    }
    const [open, close] = isList ? ["[", "]"] : ["{ ", " }"];
    const inline = open + parts.join(", ") + close;
    return inline.length > 80 ? `${open.trim()}\n${indent(parts.join(",\n"))},\n${close.trim()}` : inline;
  }
}

const indent = (code: string, depth = 1): string => code.replace(/^/gm, "  ".repeat(depth));

/** A story as a user would write it: a whole module, with a real client and none of the story's stand-ins. */
export function pasteableSource({ title, args }: Pick<StoryContext, "title" | "args">, baseUrl: string): string {
  const [group = "", name = ""] = title.split("/");
  const writer = new Writer();
  const { client, ...props }: Props = args;
  const provider =
    name === "FilewrightProvider"
      ? writer.element(name, props)
      : `<FilewrightProvider>\n${indent(writer.element(name, props))}\n</FilewrightProvider>`;
  const imports = [
    'import { createClient } from "filewright/sdk";',
    `import { ${[...new Set([name, "FilewrightProvider"])].sort().join(", ")} } from "filewright/react-widgets";`,
    ...["styles", ...(SHEETS[group] ?? [])].map((sheet) => `import "filewright/react-widgets/${sheet}.css";`),
    ...(writer.icons.size > 0 ? [`import { ${[...writer.icons].sort().join(", ")} } from "lucide-react";`] : []),
  ];
  return `${imports.join("\n")}

const client = createClient({ baseUrl: "${baseUrl}" });

export function Example(${writer.given.size > 0 ? `{ ${[...writer.given].join(", ")} }` : ""}) {
  return (
${indent(provider.replace("<FilewrightProvider", "$& client={client}"), 2)}
  );
}`;
}
