import { z } from "zod";

const text = z.int().describe("The index of the text that was found, from 0.");
const page = z.int().describe("Counts from 1.");
const box = z.object({ left: z.number(), top: z.number(), width: z.number(), height: z.number() });

const matchSchema = z.object({
  text,
  page,
  boxes: z
    .array(box.extend({ page }))
    .describe("One for each line, in fractions of its page. Text that is cropped away lies outside 0 to 1."),
  context: z.object({ before: z.string(), text: z.string(), after: z.string() }),
  recognised: z.boolean().describe("OCR found it in a picture."),
});

const placeSchema = z.object({
  text,
  kind: z.enum([
    "notes",
    "fields",
    "links",
    "bookmarks",
    "destinations",
    "labels",
    "tags",
    "metadata",
    "scripts",
    "attachments",
    "other",
  ]),
  page: page.optional(),
  box: box.optional().describe("Of a note, field or link."),
});

export const searchReplySchema = z
  .object({
    matches: z.array(matchSchema).describe("In the order of the pages. At most 10,000."),
    total: z.int().describe("The count of all matches, also those that are not listed."),
    places: z.array(placeSchema).describe("Where a text occurs apart from the pages' content."),
    unread: z.array(text).describe("The texts that were not looked for in pictures, since OCR lacks their script."),
  })
  .meta({ id: "Search" });
