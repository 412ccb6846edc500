import { z } from "zod";

export const previewReplySchema = z
  .object({
    id: z
      .string()
      .optional()
      .describe("Gives the pages or the media, without credentials. Absent for the kind `none`."),
    name: z.string(),
    kind: z.enum(["pages", "picture", "audio", "video", "none"]),
    pages: z
      .array(z.object({ width: z.number(), height: z.number() }))
      .describe("The size of each page in points, or of the one picture or video in pixels."),
    excerpt: z.number().optional().describe("Set if only this many seconds from the start are shown."),
  })
  .meta({ id: "Preview" });
