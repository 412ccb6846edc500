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

const chapterSchema = z.object({
  page: z.int().describe("Its first page. Counts from 1."),
  title: z.string().nullable().describe("Null for the pages before the first bookmark."),
});

export const chaptersReplySchema = z.object({ chapters: z.array(chapterSchema) }).meta({ id: "Chapters" });

const textLineSchema = z.object({
  text: z.string(),
  box: z
    .object({ left: z.number(), top: z.number(), width: z.number(), height: z.number() })
    .describe("The upright box around the line, in fractions of the page as a viewer shows it."),
  size: z.number().describe("Of its largest letters, in points."),
  angle: z.number().describe("In degrees anticlockwise."),
});

export const pageTextReplySchema = z.object({ lines: z.array(textLineSchema) }).meta({ id: "PageText" });
