import type { Messages } from "../../strings/translate.ts";

export const where = {
  "where.never": "Nunca enviar meus arquivos",
  "status.reading": "Lendo",
  "where.device": "Neste dispositivo",
  "where.server": "Enviado ao servidor",
  "where.later": "Será enviado ao servidor",
  "error.upload_declined": "Isto precisa do servidor, e você escolheu nunca enviar seus arquivos.",
  "error.unsupported_conversion.device": "Isto não é possível neste dispositivo. É preciso um servidor.",
  "error.limit_exceeded.device": "É grande demais para este dispositivo. Tente um arquivo menor ou menos arquivos.",
  "error.conversion_failed.device":
    "Não foi possível fazer isto neste dispositivo. Verifique a conexão, recarregue a página e tente de novo.",
  "error.invalid_request.unreadable": "Não é possível ler este arquivo. Ele pode ter sido movido. Adicione-o de novo.",
} satisfies Messages;
