import { z } from "zod";

const fieldBoxSchema = z
  .object({
    page: z.int().describe("Counts from 1."),
    box: z
      .object({ left: z.number(), top: z.number(), width: z.number(), height: z.number() })
      .describe("In fractions of the page as a viewer shows it."),
    choice: z.string().optional().describe("The value that this button of a radio group stands for."),
    size: z.number().optional().describe("Of its text, in points."),
    angle: z.number().optional().describe("Of its text, in degrees anticlockwise."),
    align: z.enum(["left", "center", "right"]).optional(),
  })
  .meta({ id: "FormFieldBox" });

const formFieldSchema = z
  .object({
    name: z.string().describe("The full name, as the option `fields` takes it."),
    label: z.string().optional().describe("The form's own description of the field."),
    type: z.enum(["text", "checkbox", "radio", "dropdown", "list", "signature"]),
    value: z.union([z.string(), z.boolean(), z.array(z.string())]),
    choices: z.array(z.object({ value: z.string(), label: z.string() })).optional(),
    required: z.boolean().optional(),
    read_only: z.boolean().optional(),
    multiline: z.boolean().optional(),
    comb: z.boolean().optional().describe("Each character has a cell of its own."),
    max_length: z.int().optional(),
    multiple: z.boolean().optional().describe("A list that takes several choices."),
    editable: z.boolean().optional().describe("A dropdown that also takes other text."),
    boxes: z.array(fieldBoxSchema).describe("Where it is shown. A hidden field has none."),
  })
  .meta({ id: "FormField" });

export const formFieldsReplySchema = z.object({ fields: z.array(formFieldSchema) }).meta({ id: "FormFields" });
