import type { FormField } from "@filewright/sdk";
import { contentOf, findFiles, nameOf } from "./find-files.ts";
import type { ToolFlags } from "./invocation.ts";
import { printable } from "./reporter.ts";
import { withClient } from "./with-client.ts";

function describe({ name, label, type, value, choices, boxes, required, readOnly, maxLength }: FormField): string {
  const notes = [
    type,
    boxes[0] ? `page ${boxes[0].page}` : "hidden",
    required && "required",
    readOnly && "read-only",
    maxLength && `at most ${maxLength} characters`,
    choices && `choices: ${choices.map((choice) => JSON.stringify(choice.value)).join(", ")}`,
    label !== name && label,
  ];
  return `${JSON.stringify(name)}: ${JSON.stringify(value)} (${notes.filter(Boolean).join("; ")})`;
}

/** Prints names and values as JSON texts, which the flag `--fields` takes. */
export async function listFormFields(path: string, flags: ToolFlags & { password?: string }): Promise<void> {
  await findFiles([path]);
  return withClient(flags, async (client, signal) => {
    const { id } = await client.upload({ content: contentOf(path), name: nameOf(path) }, { signal });
    try {
      const preview = await client.preview(id, { password: flags.password, signal });
      const fields = (preview.kind === "pages" && (await preview.fields?.({ signal }))) || [];
      if (flags.json) console.log(JSON.stringify(fields, null, 2));
      else if (fields.length === 0) console.log(printable(`${path} has no form fields.`));
      else for (const field of fields) console.log(printable(describe(field)));
    } finally {
      await client.deleteUpload(id);
    }
  });
}
