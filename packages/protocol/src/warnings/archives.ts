import type { WarningDeclarations } from "./declaration.ts";

export const ARCHIVE_WARNINGS = {
  entries_renamed: {
    label: "Renames some files",
    message: "Files whose names were taken or unsafe were renamed ({count} in all), such as “{name}”.",
  },
  links_dropped: {
    label: "Loses links",
    message: "Links and special files that could not be kept were left out ({count} in all), such as “{name}”.",
  },
  links_copied: {
    label: "Turns links into copies",
    message: "Links became copies of the files they point to ({count} in all), such as “{name}”.",
  },
  names_encoding_guessed: {
    label: "Guesses the encoding of names",
    message: "The file names were read as {encoding}. If they look wrong, choose their encoding and try again.",
  },
  archive_unprotected: {
    label: "Loses its password",
    message: "The new archive has no password.",
  },
} satisfies WarningDeclarations;
