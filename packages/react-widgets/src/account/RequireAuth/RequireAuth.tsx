import { Fragment, type ReactElement, type ReactNode, useEffect } from "react";
import { Spinner } from "../../primitives/Spinner/Spinner.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { pathsFrom, type WithPaths, withNext } from "../paths.ts";
import { useAuth } from "../useAuth.ts";

export interface RequireAuthProps extends WithPaths {
  /** What anonymous visitors see. Without it they are sent to sign in, and come back afterwards. */
  fallback?: ReactNode;
  children?: ReactNode;
}

/** Shows its children to signed-in users only. */
export function RequireAuth({ fallback, paths, children }: RequireAuthProps): ReactElement {
  const { navigate } = useFilewright("<RequireAuth>");
  const { loading, user } = useAuth();
  const { signIn } = pathsFrom(paths);
  const mustLeave = !loading && !user && fallback === undefined;

  useEffect(() => {
    const { pathname, search, hash } = location;
    if (mustLeave && pathname !== signIn) navigate(withNext(signIn, pathname + search + hash), { replace: true });
  }, [mustLeave, navigate, signIn]);

  if (loading || mustLeave) return <Spinner />;
  // Another user starts afresh, with nothing of the last one's on the page.
  return <Fragment key={user?.id}>{user ? children : fallback}</Fragment>;
}
