import type { SITE_STRINGS } from "../../strings/site.ts";
import type { Translation } from "../../strings/translate.ts";

export const site: Translation<typeof SITE_STRINGS> = {
  "header.home": "Página inicial de {name}",
  "header.navigation": "Principal",
  "header.tools": "Ferramentas",
  "header.darkMode": "Modo escuro",
  "header.help": "Ajuda",
  "header.helpTitle": "Como converter um arquivo",
  "header.stepFile": "Selecione ou arraste um arquivo.",
  "header.stepFormat": "Escolha um formato.",
  "header.stepConvert": "Clique em Converter.",
  "header.helpDashboard": "O painel mostra seus créditos e sua atividade.",
  "header.helpAccount": "Para questões de conta e cobrança, acesse a seção Conta ou Cobrança.",
  "header.account": "Conta",
  "header.billing": "Cobrança",
  "header.support": "Falar com o suporte",
  "header.docs": "Ler a documentação",
};
