import type { CLASSIC_STRINGS } from "../../strings/classic.ts";
import type { Translation } from "../../strings/translate.ts";

export const classic: Translation<typeof CLASSIC_STRINGS> = {
  "classic.target": "Formato de destino",
  "classic.choose": "Escolha um formato",
  "classic.detected": "Tipo detectado: {type}",
  "classic.convert": "Converter arquivo",
  "classic.converting": "Convertendo...",
  "classic.wait": "Convertendo, aguarde...",
  "classic.success": "Arquivo convertido! Clique no botão de download para obtê-lo.",
  "classic.download": "Baixar arquivo convertido",
  "classic.incomplete": "Escolha um arquivo e um formato de destino",
  "counter.text": "Já convertemos {files} arquivos, com um tamanho total de {size} TB",
};
