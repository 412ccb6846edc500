import type { Messages } from "./translate.ts";

/** A proxy in front of a server that is down can look like a wrong address, or like a refusal by CORS. */
const UNREACHABLE = "The service cannot be reached. Check your connection, or try again later.";

export const CORE_STRINGS = {
  close: "Close",
  cancel: "Cancel",
  retry: "Try again",
  loading: "Loading...",
  "error.unreachable": UNREACHABLE,
  "error.cors_refused": UNREACHABLE,
  "error.wrong_base_url": UNREACHABLE,
  "dropzone.choose.many": "Choose files",
  "dropzone.choose.one": "Choose a file",
  "dropzone.more.many": "Add files",
  "dropzone.more.one": "Replace file",
  "dropzone.drop.many": "or drop them here",
  "dropzone.drop.one": "or drop it here",
  "dropzone.too_many": "Only one file may be dropped.",
  "dropzone.unreadable": "The folder is empty or cannot be read.",
  "dropzone.refused": {
    one: "“{name}” is not accepted here. Choose from: {accepted}.",
    other: "{count} files, such as “{name}”, are not accepted here. Choose from: {accepted}.",
  },
  "where.never": "Never upload my files",
  "group.documents": "Documents",
  "group.images": "Images",
  "group.audio": "Audio",
  "group.video": "Video",
  "group.ebooks": "Ebooks",
  "group.fonts": "Fonts",
  "group.archives": "Archives",
  "group.subtitles": "Subtitles",
  files: { one: "{count} file", other: "{count} files" },
  "list.expired": "Expired, and left out: {names}",
  "field.waiting": "Wait until the files are converted.",
  "field.unfinished": "Convert or remove the remaining files.",
} satisfies Messages;
