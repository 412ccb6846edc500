import type { ContactMessageRow, ProfileRow } from "@filewright/protocol";
import type { PostgrestResponse, SupabaseClient } from "@supabase/supabase-js";
import { type Camel, camelKeys } from "../casing.ts";
import { FilewrightError } from "../errors.ts";
import type { Admin, Page, Paging } from "./types.ts";

const MAX_PAGE_SIZE = 1000;
const PAST_THE_END = 416;

/** A pattern for `or()` that finds the text as it is: escaped for LIKE, then quoted for the filter's own syntax. */
function containing(text: string): string {
  return `"%${text.replace(/[\\%_]/g, "\\$&").replace(/[\\"]/g, "\\$&")}%"`;
}

function rowsOf<Row>({ data, error, status }: PostgrestResponse<Row>): Row[] {
  if (!error) return data;
  if (status === 401 || status === 403) throw denied(error);
  throw new FilewrightError("accounts_unavailable", "The account service cannot be reached. Try again in a moment.", {
    cause: error,
    status,
  });
}

function denied(cause?: unknown): FilewrightError {
  return new FilewrightError("forbidden", "Access denied. Admins only.", { cause, params: { reason: "admin" } });
}

export function createAdmin(supabase: () => Promise<SupabaseClient>): Admin {
  async function readPage<Row extends object>(
    table: string,
    { page = 0, pageSize = 25 }: Paging,
    filter?: string,
  ): Promise<Page<Camel<Row>>> {
    const size = Math.min(pageSize, MAX_PAGE_SIZE);
    const all = (await supabase()).from(table).select<"*", Row>("*", { count: "exact" });
    const reply = await (filter ? all.or(filter) : all)
      .order("created_at", { ascending: false })
      .order("id", { ascending: false })
      .range(page * size, (page + 1) * size - 1);
    if (reply.status === PAST_THE_END && page > 0) {
      return { rows: [], total: (await readPage(table, { pageSize: 1 }, filter)).total };
    }
    return { rows: rowsOf(reply).map(camelKeys), total: reply.count ?? 0 };
  }

  return {
    users({ search = "", ...paging } = {}) {
      const pattern = search.trim() && containing(search.trim());
      return readPage<ProfileRow>(
        "profiles",
        paging,
        pattern && `email.ilike.${pattern},display_name.ilike.${pattern}`,
      );
    },
    messages: (paging = {}) => readPage<ContactMessageRow>("contact_messages", paging),
    async markMessage(id, handled) {
      const messages = (await supabase()).from("contact_messages");
      await confirm(await messages.update({ handled }).eq("id", id).select("id"));
    },
    async deleteMessage(id) {
      await confirm(await (await supabase()).from("contact_messages").delete().eq("id", id).select("id"));
    },
  };

  /** A policy refuses by hiding rows. For an admin, none means that another has just deleted the message. */
  async function confirm(reply: PostgrestResponse<unknown>): Promise<void> {
    if (rowsOf(reply).length > 0) return;
    if (rowsOf(await (await supabase()).from("admins").select("user_id")).length === 0) throw denied();
  }
}
