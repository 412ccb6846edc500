import type { SITE_STRINGS } from "../../strings/site.ts";
import type { Translation } from "../../strings/translate.ts";

export const site: Translation<typeof SITE_STRINGS> = {
  "header.home": "{name} 首页",
  "header.navigation": "主导航",
  "header.tools": "工具",
  "header.darkMode": "深色模式",
  "header.help": "帮助",
  "header.helpTitle": "如何转换文件",
  "header.stepFile": "选择或拖入文件。",
  "header.stepFormat": "选择格式。",
  "header.stepConvert": "点击“转换”。",
  "header.helpDashboard": "仪表板会记录您的额度和活动。",
  "header.helpAccount": "如有账户或账单问题，请前往“账户”或“账单”。",
  "header.account": "账户",
  "header.billing": "账单",
  "header.support": "联系支持",
  "header.docs": "阅读文档",
};
