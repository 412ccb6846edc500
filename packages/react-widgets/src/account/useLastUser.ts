import type { User } from "@filewright/sdk";
import { useState } from "react";
import { useAuth } from "./useAuth.ts";

/** The user, also while their session has ended under them, so that what they typed outlasts a new sign-in. */
export function useLastUser(): User | null {
  const { user, problem } = useAuth();
  const [last, setLast] = useState(user);
  const current = user ?? (problem === "session_expired" ? last : null);
  if (current !== last) setLast(current);
  return current;
}
