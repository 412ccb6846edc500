import type { PROTECT_STRINGS, REPAIR_STRINGS } from "../../strings/protect.ts";
import type { Translation } from "../../strings/translate.ts";

export const protect: Translation<typeof PROTECT_STRINGS & typeof REPAIR_STRINGS> = {
  "protect.password": "新密码",
  "protect.repeat": "再次输入密码",
  "protect.mismatch": "两次输入的密码不一致。",
  "protect.show": "显示密码",
  "protect.keep": "请妥善保管。密码丢失后无人能够找回。",
  "protect.capsLock": "大写锁定已开启。",
  "protect.spaces": "密码的开头或结尾有空格。",
  "protect.needed": "请输入密码，或限制读者可进行的操作。",
  "protect.viewers": "多数阅读器会遵守这些限制，但只有密码才能使内容保密。",
  "repair.offer": "修复此 PDF",
  "repair.running": "正在修复",
  "repair.continue": "使用修复后的文件",
  "repair.download": "下载修复后的文件",
};
