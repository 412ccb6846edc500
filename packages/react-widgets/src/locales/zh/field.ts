import type { FIELD_STRINGS } from "../../strings/field.ts";
import type { Translation } from "../../strings/translate.ts";

export const field: Translation<typeof FIELD_STRINGS> = {
  "field.camera": "拍照",
  "field.preparing": "正在准备",
  "field.device": "在本设备上处理",
  "field.server": "在服务器上处理",
  "field.result": "可以发送",
  "field.held": "文件准备好后将自动提交表单。",
  "field.tooFew": "请至少添加 {count} 个文件。",
  "field.tooMany": "最多只能添加 {count} 个文件。请移除其余文件。",
  "field.notAccepted": "此处不接受这种文件。可选类型：{accepted}。",
  "field.unusable": "此处无法使用这种文件。请选择其他文件。",
  "field.overLimit": "此文件超过了 {size} 的上限。请选择更小的文件。",
  "field.gone": "之前添加的文件已不再保存。请将其移除后重新添加。",
  "field.notStored": "无法保存文件。",
  "field.crop": "裁剪 {name}",
  "field.cropHelp": "拖动裁剪框或其四角。方向键可移动，+ 和 - 可调整大小。",
  "field.cropSize": "裁剪框大小",
  "field.cropDone": "使用此区域",
  "field.up": "上移 {name}",
  "field.down": "下移 {name}",
  "field.moved": "{name} 现在是第 {position} 个，共 {total} 个",
};
