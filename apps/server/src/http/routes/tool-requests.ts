import type { ToolName } from "@filewright/protocol";
import { describeOptions, inputCountOf, TOOL_NAMES } from "@filewright/protocol/catalogue";
import { convertRequestSchema, idSchema, jobRequestSchema, OPTION_SCHEMAS } from "@filewright/protocol/schemas";
import { z } from "zod";
import { binary } from "../operation.ts";

// The server validates these requests in two steps: first the common fields, then the tool's options and count of
// inputs. The OpenAPI document shows both in one schema.

const pascalCase = (tool: ToolName): string => tool.replace(/(?:^|-)(.)/g, (_, first: string) => first.toUpperCase());

function requestFor(tool: ToolName): z.ZodType {
  const { min, max } = inputCountOf(tool);
  const { description = "" } = jobRequestSchema.shape.inputs;
  const inputs = z.array(idSchema).min(min).max(max).describe(description);
  const options = OPTION_SCHEMAS[tool].meta({ id: `${pascalCase(tool)}Options` });
  const needsOptions = describeOptions(tool).some(({ required }) => required);
  return jobRequestSchema
    .extend({
      tool: z.literal(tool),
      inputs: min > 0 ? inputs : inputs.optional(),
      options: needsOptions ? options : options.optional(),
    })
    .meta({ id: `${pascalCase(tool)}Request` });
}

function exampleFor(tool: ToolName): object {
  const { min, max } = inputCountOf(tool);
  const required = describeOptions(tool).filter((option) => option.required);
  const options = Object.fromEntries(required.map((option) => [option.name, "example" in option && option.example]));
  return { tool, inputs: Array.from({ length: min || Math.min(max, 1) }, (_, index) => `upload${index + 1}`), options };
}

const examples = Object.fromEntries(TOOL_NAMES.map((tool) => [tool, { value: exampleFor(tool) }]));
const conversionOptions = OPTION_SCHEMAS.convert.omit({ target_format: true });

export const jobRequest = z.xor(TOOL_NAMES.map(requestFor)).meta({ "x-examples": examples });
export const convertRequest = convertRequestSchema
  .extend({ options: conversionOptions.meta({ id: "ConversionOptions" }).optional() })
  .meta({ id: "ConvertUploadRequest" });
export const uploadForm = z.object({ file: binary }).meta({ id: "UploadForm" });
export const conversionForm = uploadForm.extend(conversionOptions.shape).meta({ id: "ConversionForm" });
/** A password works in the query too, but is not documented there because proxies log URLs. */
export const conversionQuery = conversionOptions
  .omit({ password: true })
  .extend({ crop: z.string().optional().describe("Crop, as `left,top,width,height` in fractions from 0 to 1.") });
