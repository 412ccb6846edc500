import { type Account, getAccount } from "@filewright/sdk";
import { useMemo } from "react";
import { useFilewright } from "../provider/useFilewright.ts";

export function useAccount(widget: string): Account {
  const { client } = useFilewright(widget);
  return useMemo(() => getAccount(client), [client]);
}
