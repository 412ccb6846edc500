import type { Messages } from "../../strings/translate.ts";

export const where = {
  "where.never": "从不上传我的文件",
  "status.reading": "正在读取",
  "where.device": "在本设备上",
  "where.server": "已上传",
  "where.later": "将会上传",
  "error.upload_declined": "此操作需要服务器，而您已选择从不上传。",
  "error.unsupported_conversion.device": "本设备无法完成此操作，需要服务器。",
  "error.limit_exceeded.device": "文件对本设备来说太大。请尝试更小或更少的文件。",
  "error.conversion_failed.device": "未能在本设备上完成。请检查网络连接，刷新页面后重试。",
  "error.invalid_request.unreadable": "无法读取此文件，它可能已被移动。请重新添加。",
} satisfies Messages;
