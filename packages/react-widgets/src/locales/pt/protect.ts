import type { PROTECT_STRINGS, REPAIR_STRINGS } from "../../strings/protect.ts";
import type { Translation } from "../../strings/translate.ts";

export const protect: Translation<typeof PROTECT_STRINGS & typeof REPAIR_STRINGS> = {
  "protect.password": "Nova senha",
  "protect.repeat": "Repita a senha",
  "protect.mismatch": "As senhas não coincidem.",
  "protect.show": "Mostrar senhas",
  "protect.keep": "Guarde-a bem. Ninguém consegue recuperar uma senha perdida.",
  "protect.capsLock": "Caps Lock está ativado.",
  "protect.spaces": "A senha começa ou termina com um espaço.",
  "protect.needed": "Digite uma senha ou restrinja o que os leitores podem fazer.",
  "protect.viewers": "A maioria dos leitores respeita estas restrições, mas só a senha mantém o conteúdo em segredo.",
  "repair.offer": "Reparar este PDF",
  "repair.running": "Reparando",
  "repair.continue": "Usar o arquivo reparado",
  "repair.download": "Baixar o arquivo reparado",
};
