import type { User } from "@filewright/sdk";
import { useEffect } from "react";
import { useLatest } from "../hooks/useLatest.ts";
import { useFilewright } from "../provider/useFilewright.ts";
import { pathsFrom, useNext, type WithPaths } from "./paths.ts";
import { useAuth } from "./useAuth.ts";

export interface ArrivalProps extends WithPaths {
  /** Where a signed-in user is sent. `null` stays on the page. Default: the address's `?next=`, else the dashboard. */
  redirectTo?: string | null;
  onSignedIn?: (user: User) => void;
}

/** Sends the user on once there is one. Gives the place that links and providers should lead back to. */
export function useArrival(widget: string, { redirectTo, onSignedIn, paths }: ArrivalProps): () => string {
  const { navigate } = useFilewright(widget);
  const { user } = useAuth();
  const next = useNext();
  const destination = redirectTo === undefined ? (next ?? pathsFrom(paths).dashboard) : redirectTo;
  const latest = useLatest({ user, onSignedIn, destination });

  const userId = user?.id;
  useEffect(() => {
    const { user, onSignedIn, destination } = latest.current;
    if (!userId || !user) return;
    onSignedIn?.(user);
    if (destination) navigate(destination, { replace: true });
  }, [userId, navigate, latest]);

  // The session comes back in the fragment, so the address can have none of its own.
  return () => (destination ?? location.pathname + location.search).replace(/#.*/, "");
}
