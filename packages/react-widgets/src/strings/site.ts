import type { Messages } from "./translate.ts";

export const SITE_STRINGS = {
  "header.home": "{name} home",
  "header.navigation": "Main",
  "header.tools": "Tools",
  "header.darkMode": "Dark mode",
  "header.help": "Help",
  "header.helpTitle": "How to convert a file",
  "header.stepFile": "Select or drag a file.",
  "header.stepFormat": "Choose a format.",
  "header.stepConvert": "Click Convert.",
  "header.helpDashboard": "The dashboard tracks your credits and activity.",
  "header.helpAccount": "For account and billing issues, go to the Account or Billing section.",
  "header.account": "Account",
  "header.billing": "Billing",
  "header.support": "Contact support",
  "header.docs": "Read the docs",
} satisfies Messages;
