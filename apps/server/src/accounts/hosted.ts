import { type Backend, orThrow, supabaseClient } from "./backend.ts";

const TIMEOUT_MS = 10_000;

export function openHosted(url: string, serviceKey: string): Backend {
  const client = supabaseClient(url, serviceKey, (input, init) =>
    fetch(input, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }),
  );
  const { admin } = client.auth;
  return {
    client,
    async createUser(email) {
      orThrow(await admin.createUser({ email, email_confirm: true }));
    },
    async passwordLink(email, redirectTo) {
      const { data } = orThrow(await admin.generateLink({ type: "recovery", email, options: { redirectTo } }));
      return data.properties.action_link;
    },
    isConfirmed: async (userId) => Boolean(orThrow(await admin.getUserById(userId)).data.user.email_confirmed_at),
    async deleteUser(userId) {
      orThrow(await admin.deleteUser(userId));
    },
    close: async () => {},
  };
}
