import type { CLASSIC_STRINGS } from "../../strings/classic.ts";
import type { Translation } from "../../strings/translate.ts";

export const classic: Translation<typeof CLASSIC_STRINGS> = {
  "classic.target": "目标格式",
  "classic.choose": "选择格式",
  "classic.detected": "检测到的类型：{type}",
  "classic.convert": "转换文件",
  "classic.converting": "正在转换...",
  "classic.wait": "正在转换，请稍候...",
  "classic.success": "文件转换成功！点击下载按钮获取文件。",
  "classic.download": "下载转换后的文件",
  "classic.incomplete": "请选择文件和目标格式",
  "counter.text": "我们已转换 {files} 个文件，总大小 {size} TB",
};
