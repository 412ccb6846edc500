import type { NEXT_STRINGS } from "../../strings/next.ts";
import type { Translation } from "../../strings/translate.ts";

export const next: Translation<typeof NEXT_STRINGS> = {
  "next.which": "Arquivos a enviar",
  "next.all": "Todos os arquivos",
  "next.none": "Nenhuma outra ferramenta daqui aceita isto.",
};
