import { ensure } from "@filewright/protocol/rules/errors";
import type { Permission } from "@filewright/protocol/rules/pdf/protect";
import { needsServer } from "../../errors.ts";
import type { Qpdf } from "../../libraries/qpdf.ts";
import { pdfDocBytes } from "./syntax/objects.ts";

const FAILED = 2;
/** Each run leaves its arguments on the stack, which a split into many parts would fill. */
const RUNS_AN_INSTANCE = 20;
const HEX_PASSWORD = "--password-mode=hex-bytes";
const KEEP_STREAMS = "--stream-data=preserve";
/** After these, qpdf goes on with a guess or without the object. */
const DAMAGE = /file is damaged|error|expected|unknown token|not found|treating/i;

let started: Promise<Qpdf> | undefined;
let printed = "";
let runs = 0;

/** Runs qpdf on the first of `files`. It returns no bytes if the password is wrong. */
async function run(files: Record<string, Uint8Array>, flags: string[]): Promise<Uint8Array | undefined> {
  if (++runs % RUNS_AN_INSTANCE === 0) started = undefined;
  started ??= import("../../libraries/qpdf.ts").then(({ startQpdf }) =>
    startQpdf((byte) => {
      printed += String.fromCharCode(byte);
    }),
  );
  const { FS, callMain } = await started;
  const names = [...Object.keys(files), "result"];
  for (const name of names) FS.writeFile(name, files[name] ?? new Uint8Array());
  printed = "";
  try {
    const status = callMain([...names.slice(0, 1), ...flags, "result"]);
    if (status === FAILED && printed.includes("invalid password")) return undefined;
    if (status === FAILED || DAMAGE.test(printed)) throw needsServer("Rewriting this PDF");
    return FS.readFile("result");
  } finally {
    for (const name of names) FS.unlink(name);
  }
}

/** A password's bytes in hexadecimal. AES-256 takes a password as UTF-8, and older ciphers in a Latin encoding. */
function spellingsOf(password: string): string[] {
  const texts = [password, password.normalize("NFKC")];
  const spellings = [...texts.map((text) => [...new TextEncoder().encode(text)]), ...texts.map(pdfDocBytes), []];
  return [
    ...new Set(spellings.flatMap((bytes) => bytes?.map((byte) => byte.toString(16).padStart(2, "0")).join("") ?? [])),
  ];
}

/** Also returns the spelling of the password that opened it. A password that the file does not need is ignored. */
export async function decrypt(
  file: Uint8Array,
  password = "",
): Promise<{ bytes: Uint8Array; spelling: string } | undefined> {
  for (const spelling of spellingsOf(password)) {
    const bytes = await run({ file }, [HEX_PASSWORD, `--password=${spelling}`, "--decrypt", KEEP_STREAMS]);
    if (bytes) return { bytes, spelling };
  }
  return undefined;
}

async function rewritten(files: Record<string, Uint8Array>, flags: string[]): Promise<Uint8Array> {
  const bytes = await run(files, flags);
  ensure(bytes, "its password does not open it");
  return bytes;
}

/** Replaces old compressions, such as LZW, with Flate. */
export const recompress = (file: Uint8Array): Promise<Uint8Array> =>
  rewritten({ file }, ["--decode-level=specialized"]);

/** Gives the file the passwords and restrictions of another one. */
export function encryptLike(file: Uint8Array, model: Uint8Array, spelling: string): Promise<Uint8Array> {
  const flags = [
    "--copy-encryption=model",
    HEX_PASSWORD,
    `--encryption-file-password=${spelling}`,
    "--allow-weak-crypto",
  ];
  return rewritten({ file, model }, [...flags, KEEP_STREAMS]);
}

export interface Protection {
  user: string;
  owner: string;
  allow: readonly Permission[];
}

/** With AES-256. Screen readers may always read. */
export function encrypt(file: Uint8Array, { user, owner, allow }: Protection): Promise<Uint8Array> {
  const answer = (permission: Permission): string => (allow.includes(permission) ? "y" : "n");
  return rewritten({ file }, [
    KEEP_STREAMS,
    "--encrypt",
    `--user-password=${user}`,
    `--owner-password=${owner}`,
    "--bits=256",
    `--print=${allow.includes("print") ? "full" : "none"}`,
    `--extract=${answer("copy")}`,
    `--modify-other=${answer("edit")}`,
    `--annotate=${answer("annotate")}`,
    `--form=${answer("fill")}`,
    `--assemble=${answer("assemble")}`,
    "--",
  ]);
}
