import type { NEXT_STRINGS } from "../../strings/next.ts";
import type { Translation } from "../../strings/translate.ts";

export const next: Translation<typeof NEXT_STRINGS> = {
  "next.which": "要发送的文件",
  "next.all": "所有文件",
  "next.none": "这里没有其他工具可以处理它。",
};
