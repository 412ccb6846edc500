import type { User } from "@supabase/supabase-js";

/** For the `app_metadata` of a hosted project's user, which only the service role can write. */
export const OPERATOR_MARK = { added_by_operator: true };

/** By `filewright user add`, or by an invitation from the project's dashboard. */
export const isAddedByOperator = (user: User): boolean =>
  Boolean(user.app_metadata.added_by_operator || user.invited_at);
