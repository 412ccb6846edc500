import { WifiOff } from "lucide-react";
import { type ReactNode, useSyncExternalStore } from "react";

function onConnectionChange(listener: () => void): () => void {
  const listening = new AbortController();
  for (const name of ["online", "offline"]) addEventListener(name, listener, { signal: listening.signal });
  return () => listening.abort();
}

export function OfflineBanner(): ReactNode {
  const offline = useSyncExternalStore(
    onConnectionChange,
    () => !navigator.onLine,
    () => false,
  );
  return (
    offline && (
      <p className="offline" role="status">
        <WifiOff size={18} />
        You are offline. Only tools that run on this device, and that you have used before, work now.
      </p>
    )
  );
}
