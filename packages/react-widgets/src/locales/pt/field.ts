import type { FIELD_STRINGS } from "../../strings/field.ts";
import type { Translation } from "../../strings/translate.ts";

export const field: Translation<typeof FIELD_STRINGS> = {
  "field.camera": "Tirar uma foto",
  "field.preparing": "Preparando",
  "field.device": "Preparado neste dispositivo",
  "field.server": "Preparado no servidor",
  "field.result": "Pronto para enviar",
  "field.held": "O formulário será enviado quando o arquivo estiver pronto.",
  "field.tooFew": { one: "Adicione pelo menos {count} arquivo.", other: "Adicione pelo menos {count} arquivos." },
  "field.tooMany": {
    one: "Só é permitido {count} arquivo. Remova os outros.",
    other: "Só são permitidos {count} arquivos. Remova os outros.",
  },
  "field.notAccepted": "Este tipo de arquivo não é aceito aqui. Escolha entre: {accepted}.",
  "field.unusable": "Este tipo de arquivo não pode ser usado aqui. Escolha outro.",
  "field.overLimit": "Este arquivo passa do limite de {size}. Escolha um menor.",
  "field.gone": "O arquivo adicionado antes não está mais armazenado. Remova-o e adicione-o de novo.",
  "field.notStored": "Não foi possível guardar o arquivo.",
  "field.crop": "Recortar {name}",
  "field.cropHelp": "Arraste a moldura ou os cantos. As setas a movem, e + e - mudam o tamanho.",
  "field.cropSize": "Tamanho da moldura",
  "field.cropDone": "Usar esta parte",
  "field.up": "Mover {name} para cima",
  "field.down": "Mover {name} para baixo",
  "field.moved": "{name} agora é o número {position} de {total}",
};
