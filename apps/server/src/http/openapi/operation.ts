import type { z } from "zod";
import type { ZodOpenApiMediaTypeObject, ZodOpenApiOperationObject, ZodOpenApiResponseObject } from "zod-openapi";

export type Operation = ZodOpenApiOperationObject;

export function json(description: string, schema: z.ZodType): ZodOpenApiResponseObject {
  return { description, content: { "application/json": { schema } } };
}

export function body(
  type: string,
  schema: z.ZodType,
  examples?: ZodOpenApiMediaTypeObject["examples"],
): Pick<Operation, "requestBody"> {
  return { requestBody: { required: true, content: { [type]: { schema, examples } } } };
}

export function operation(
  operationId: string,
  summary: string,
  responses: Operation["responses"],
  more?: Partial<Operation>,
): Operation {
  return { operationId, summary, responses, ...more };
}
