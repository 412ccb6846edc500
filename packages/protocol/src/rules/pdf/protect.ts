import { type ParsedToolOptions, TOOL_DEFINITIONS } from "../../catalogue.ts";
import { ServiceError } from "../errors.ts";

export type Permission = ParsedToolOptions<"protect">["allow"][number];

/** Some viewers cut a longer password off, and others refuse it. */
const MAX_BYTES = 127;

const ERRORS = {
  nothing_to_protect: "Give a new password, or restrict what readers may do.",
  password_too_long: `The password is too long. Use at most ${MAX_BYTES} Latin letters, or 40 letters of another script.`,
  password_characters:
    "The password has invisible or special forms of characters, with which some viewers would not open the file. Type it with ordinary ones.",
  same_passwords: "The owner's password must differ from the new password, or the restrictions would not hold.",
};

function refuse(reason: keyof typeof ERRORS): never {
  throw new ServiceError("invalid_request", ERRORS[reason], { reason, visitor_text: ERRORS[reason] });
}

/** The standard has viewers normalise what is typed. Acrobat does, and many others do not. */
function normalised(password: string): string {
  const normal = password.normalize("NFKC");
  if (/[\p{C}\p{Default_Ignorable_Code_Point}]/u.test(password)) refuse("password_characters");
  if ([password, normal].some((text) => new TextEncoder().encode(text).length > MAX_BYTES)) refuse("password_too_long");
  return normal;
}

/** A PDF has two passwords. Both open it, and only the owner's lifts its restrictions. */
export function passwordsFor(options: ParsedToolOptions<"protect">): { user: string; owner: string } {
  const { new_password: typed = "", owner_password: owner, allow } = options;
  const isRestricted = TOOL_DEFINITIONS.protect.options.allow.default.some((action) => !allow.includes(action));
  if (!typed && !isRestricted) refuse("nothing_to_protect");
  const user = normalised(typed);
  // The owner's place is free for the other spelling, so that every viewer takes the password.
  if (!isRestricted && !owner) return { user: typed, owner: user };
  if (user !== typed || (owner && normalised(owner) !== owner)) refuse("password_characters");
  if (isRestricted && owner && owner === user) refuse("same_passwords");
  return { user, owner: owner || btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(24)))) };
}
