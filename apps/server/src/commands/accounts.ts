import { mkdirSync } from "node:fs";
import { emailSchema, keyRequestSchema } from "@filewright/protocol/schemas";
import { destination, pino } from "pino";
import { Accounts } from "../accounts/accounts.ts";
import { createKey, listKeys, revokeKey, trustKey } from "../accounts/api-keys.ts";
import { installationSecret } from "../platform/data-folder.ts";
import { openDatabase } from "../platform/database/open-database.ts";
import type { Database } from "../platform/database/tables.ts";
import { readSettings, StartError } from "../settings.ts";

// Only the link or the key goes to standard output, so that a script can read it.

interface Context {
  email: string;
  accounts: Accounts;
  database: Database;
}

/** Takes no lock on the data folder, so it works beside a running server. */
async function forAddress(given: string, work: (context: Context) => Promise<void>): Promise<void> {
  const email = emailSchema.safeParse(given).data?.toLowerCase();
  if (!email) throw new StartError(`“${given}” is not an e-mail address.`);
  const settings = readSettings();
  const isNew = mkdirSync(settings.FILEWRIGHT_DATA_DIR, { recursive: true, mode: 0o700 }) !== undefined;
  if (isNew && !settings.DATABASE_URL) {
    console.error(
      `No server has used ${settings.FILEWRIGHT_DATA_DIR} yet. Does this command have the server's settings?`,
    );
  }
  const database = await openDatabase(settings);
  const accounts = new Accounts(settings, installationSecret(settings), pino({ base: undefined }, destination(2)));
  try {
    await work({ email, accounts, database });
  } finally {
    await accounts.close();
    await database.destroy();
  }
}

async function existingUser({ email, accounts }: Context): Promise<string> {
  const userId = await accounts.findUserId(email);
  if (userId) return userId;
  throw new StartError(`No confirmed account has the address ${email}. “filewright user add ${email}” makes one.`);
}

const OUTCOMES = {
  created: "now has an account",
  unchanged: "already has an account",
  reclaimed: "had an account whose address nobody had confirmed. Its password and sessions no longer work",
};

/** A stranger may have made them, and a key reads all the later jobs of its account. */
async function revokeAllKeys(context: Context): Promise<void> {
  const userId = await existingUser(context);
  for (const { id, prefix } of await listKeys(context.database, userId)) {
    await revokeKey(context.database, userId, id);
    console.error(`The API key ${prefix}… is revoked. “filewright key create ${context.email}” makes a new one.`);
  }
}

/** Otherwise the password that the link sets would revoke them. */
async function trustAllKeys(context: Context): Promise<void> {
  for (const { id } of await listKeys(context.database, await existingUser(context)))
    await trustKey(context.database, id);
}

export function addUser(address: string, { keepKeys = false } = {}): Promise<void> {
  return forAddress(address, async (context) => {
    const { email, accounts } = context;
    const outcome = await accounts.addUser(email);
    if (keepKeys) await trustAllKeys(context);
    else if (outcome === "reclaimed") await revokeAllKeys(context);
    const link = await accounts.use((backend) => backend.passwordLink(email, `${accounts.siteUrl}/reset-password`));
    console.error(`${email} ${OUTCOMES[outcome]}. This link sets its password, once:`);
    console.log(link);
  });
}

export function setAdmin(address: string, isAdmin: boolean): Promise<void> {
  return forAddress(address, async (context) => {
    const { email, accounts } = context;
    const userId = await existingUser(context);
    if (isAdmin && !(await accounts.use((backend) => backend.isVerified(userId)))) {
      throw new StartError(
        `Nobody has confirmed the address ${email}, so a stranger may have signed up with it. ` +
          `Run “filewright user add ${email}”, which locks them out, revokes the account's API keys and prints a link for the owner. Then grant again.`,
      );
    }
    await accounts.setAdmin(userId, isAdmin);
    console.error(`${email} is ${isAdmin ? "an admin" : "not an admin"}.`);
  });
}

export async function addKey(address: string, options: { name: string }): Promise<void> {
  const { data, error } = keyRequestSchema.safeParse(options);
  if (!data) throw new StartError(`The key's name ${error.issues[0]?.message}.`);
  await forAddress(address, async (context) => {
    const { id, key } = await createKey(context.database, await existingUser(context), data.name);
    await trustKey(context.database, id);
    console.error(`The new key of ${context.email}. It is not shown again:`);
    console.log(key);
  });
}
