import type {
  ActivityEntry,
  ContactMessageRow,
  KeyInfo,
  ProfileRow,
  SocialProvider,
  UsageReply,
} from "@filewright/protocol";
import { createClient, type FilewrightClient } from "@filewright/sdk";
import { CONFIG_REPLY } from "./catalogue.ts";

interface Scene {
  /** Default: nobody is signed in. */
  as?: "user" | "admin";
  /** No jobs, keys or messages. */
  empty?: boolean;
  providers?: SocialProvider[];
  signup?: boolean;
  /** The path of requests that the account service fails. */
  failing?: RegExp;
}

const HOUR_MS = 3_600_000;
const ago = (hours: number): string => new Date(Date.now() - hours * HOUR_MS).toISOString();
const refusal = (error_code: string): Response => Response.json({ error_code, msg: error_code }, { status: 400 });

function usage(empty: boolean): UsageReply {
  const days = Array.from({ length: 30 }, (_, index) => {
    const credits = empty || index % 7 === 2 ? 0 : ((index * 37) % 41) + 3;
    return { day: ago((29 - index) * 24).slice(0, 10), jobs: credits, credits };
  });
  const used = days.at(-1)?.credits ?? 0;
  return { allowance: 1000, used, left: 1000 - used, resets_at: `${ago(-24).slice(0, 10)}T00:00:00Z`, days };
}

function history(): ActivityEntry[] {
  const result = { output_count: 1, first_output: { file: "result", name: "example.com.pdf", size: 1 } };
  const done = {
    tool: "convert",
    status: "succeeded",
    input_bytes: 2_400_000,
    output_bytes: 310_000,
    credits: 1,
  } as const;
  const nothing = { output_count: 0, first_output: null, failure: null };
  const failure = { code: "wrong_password", error: "That password does not open this file." } as const;
  const jobs: Omit<ActivityEntry, "id" | "created_at">[] = [
    { ...done, ...nothing, tool: "transcribe", status: "running", title: "interview.mp3", target: "srt", credits: 0 },
    { ...done, ...nothing, ...result, title: "Quarterly report.docx", target: "pdf" },
    { ...done, ...nothing, ...result, tool: "capture", title: null, target: "pdf" },
    { ...done, ...nothing, tool: "extract", status: "failed", title: "photos.zip", target: null, credits: 0, failure },
    ...Array.from({ length: 9 }, (_, index) => ({ ...done, ...nothing, title: `IMG_${index}.heic`, target: "jpeg" })),
  ];
  return jobs.map((job, index) => ({ ...job, id: `job${index}`, created_at: ago(index * 5) }));
}

const PROFILES: ProfileRow[] = Array.from({ length: 60 }, (_, index) => ({
  id: `user${index}`,
  email: `user${index}@example.com`,
  display_name: index % 4 === 3 ? null : `User ${index}`,
  provider: index % 3 === 1 ? "github" : "email",
  created_at: ago(index * 30),
}));

function pageOf(rows: object[], query: URLSearchParams): Response {
  const start = Number(query.get("offset"));
  return Response.json(rows.slice(start, start + Number(query.get("limit"))), {
    headers: { "content-range": `*/${rows.length}` },
  });
}

/** A client whose account service runs inside the page, for stories. Only the password "right one" signs in. */
export function accountClient({
  as,
  empty = false,
  providers = [],
  signup = true,
  failing,
}: Scene = {}): FilewrightClient {
  const baseUrl = `${location.origin}/stand-in`;
  const user = { id: "user0", email: "user@example.com", user_metadata: { displayName: "Example User" } };
  const session = {
    access_token: "a.b.c",
    refresh_token: "d",
    expires_at: Date.now() / 1000 + 86_400,
    expires_in: 86_400,
    user,
  };
  let stored = as ? JSON.stringify(session) : null;
  let jobs = empty ? [] : history();
  let keys: KeyInfo[] = empty
    ? []
    : [{ id: "key", name: "Shop", prefix: "fwk_3fa91c", created_at: ago(400), last_used_at: ago(2) }];
  const sender = { name: "Example Sender", email: "sender@example.com", user_id: null };
  const texts = empty
    ? []
    : ["Can it keep the bookmarks when merging?\nMy files have many.", "<b>Markup</b> stays text."];
  let messages: ContactMessageRow[] = texts.map((message, index) => ({
    ...sender,
    id: `${index}`,
    message,
    handled: index > 0,
    created_at: ago(index),
  }));

  async function answer(request: Request): Promise<Response> {
    const { pathname, searchParams: query } = new URL(request.url);
    const [route = "", id] = pathname.replace(/.*\/(api\/(account\/)?|v1\/)/, "").split("/");
    const body = await request.json().catch(() => ({}));
    if (failing?.test(pathname))
      return Response.json({ code: "accounts_unavailable", error: "Out of reach." }, { status: 500 });

    switch (`${request.method} ${route}`) {
      case "GET config":
        return Response.json({ ...CONFIG_REPLY, supabase: { url: baseUrl, anon_key: "key" }, providers, signup });
      case "POST token":
        if (body.email?.startsWith("unconfirmed")) return refusal("email_not_confirmed");
        return body.password === "right one" ? Response.json(session) : refusal("invalid_credentials");
      case "POST signup":
        return body.email === user.email
          ? refusal("user_already_exists")
          : Response.json({ ...user, identities: [{}] });
      case "GET user":
        return Response.json(user);
      case "PUT user":
        Object.assign(user.user_metadata, body.data);
        if (body.email) Object.assign(user, { new_email: body.email, email_change_sent_at: ago(0) });
        return Response.json(user);
      case "GET admins":
        return Response.json(as === "admin" ? [{}] : []);
      case "GET profiles": {
        const search = /%(.*?)%/.exec(query.get("search_text") ?? "")?.[1] ?? "";
        return pageOf(
          PROFILES.filter(({ email }) => email?.includes(search)),
          query,
        );
      }
      case "GET contact_messages":
        return pageOf(messages, query);
      case "DELETE contact_messages":
        messages = messages.filter((message) => `eq.${message.id}` !== query.get("id"));
        break;
      case "GET usage":
        return Response.json(usage(empty));
      case "GET activity": {
        const start = Number(query.get("after"));
        const end = start + Number(query.get("limit"));
        return Response.json({ entries: jobs.slice(start, end), next: end < jobs.length ? `${end}` : null });
      }
      case "DELETE jobs":
        jobs = jobs.filter((job) => job.id !== id);
        break;
      case "GET keys":
        return Response.json({ keys });
      case "POST keys": {
        const key = {
          id: `${keys.length}`,
          name: body.name,
          prefix: "fwk_000000",
          created_at: ago(0),
          last_used_at: null,
        };
        keys = [key, ...keys];
        return Response.json({ ...key, key: key.prefix.padEnd(52, "0") });
      }
      case "DELETE keys":
        keys = keys.filter((key) => key.id !== id);
    }
    return Response.json([{}]);
  }

  // An address of its own keeps one story's session from reaching another.
  const accountUrl = `${baseUrl}-${Math.random().toString(36).slice(2)}`;
  const isSession = (key: string): boolean => key.endsWith(accountUrl);
  return createClient({
    baseUrl,
    accountUrl,
    fetch: (input, init) => answer(new Request(input, init)),
    sessionStore: {
      getItem: (key) => (isSession(key) ? stored : null),
      setItem(key, value) {
        if (isSession(key)) stored = value;
      },
      removeItem(key) {
        if (isSession(key)) stored = null;
      },
    },
  });
}
