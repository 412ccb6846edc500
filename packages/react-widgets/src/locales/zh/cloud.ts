import type { CLOUD_STRINGS } from "../../strings/cloud.ts";
import type { Translation } from "../../strings/translate.ts";

export const cloud: Translation<typeof CLOUD_STRINGS> = {
  "url.open": "通过网址添加文件",
  "url.label": "文件网址",
  "url.add": "添加文件",
  "url.added": "已从网址添加文件！",
  "url.invalid": "请输入以 http:// 或 https:// 开头的网址。",
  "url.status": "该网址返回了状态码 {status}。",
  "url.fetchFailed": "无法从网址获取文件",
  "url.downloadFailed": "无法从网址下载文件",
  "cloud.authFailed": "无法通过 {name} 验证身份。",
  "cloud.notLoaded": "{name} SDK 未加载。",
  "cloud.exportTo": "导出到 {name}",
  "cloud.exporting": "正在导出…",
  "cloud.exported": "已导出到 {name}！",
  "cloud.export.failed": "无法导出到 {name}。",
  "cloud.export.cancelled": "已取消导出。",
  "cloud.importFrom": "从 {name} 导入",
  "cloud.imported": "已从 {name} 添加！",
  "cloud.import.failed": "无法从 {name} 导入。",
  "cloud.import.cancelled": "已取消导入。",
  "cloud.back": "返回",
  "cloud.empty": "此文件夹为空。",
  "cloud.connect": "连接到 {name}",
  "cloud.soon": "正式集成即将推出",
  "cloud.demo": "本站尚未配置 {name}。此演示提供示例文件。",
};
