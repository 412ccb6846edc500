import type { REDACT_STRINGS } from "../../strings/redact.ts";
import type { Messages, Translation } from "../../strings/translate.ts";

export const redact: Translation<typeof REDACT_STRINGS> & Messages = {
  "redact.search": "Palavras a remover",
  "redact.find": "Buscar",
  "redact.wholeWords": "Somente palavras inteiras",
  "redact.help":
    "A busca pode não achar texto manuscrito e digitalizações ruins. Confira as páginas e desenhe uma caixa sobre o restante.",
  "redact.searching": "Buscando...",
  "redact.searchAgain": "Buscar de novo",
  "redact.unreviewed": "Não é possível mostrar as ocorrências. Todas serão removidas.",
  "redact.none": "Não encontrado. Confira a grafia ou desenhe uma caixa.",
  "redact.unread": "Não é possível buscar esta escrita nas imagens. Confira-as você mesmo.",
  "redact.cut": "Há ocorrências demais para listar. As outras também serão removidas.",
  "redact.more": "Mostrar mais",
  "redact.all": "Remover todas as ocorrências de “{text}”",
  "redact.forget": "Tirar “{text}” da lista",
  "redact.chosen": "{chosen} de {total}",
  "redact.match": "{place}: {context}",
  "redact.onPage": "Página {page}",
  "redact.inPicture": "Página {page}, em uma imagem",
  "redact.offPage": "Página {page}, fora da borda",
  "redact.elsewhere": "Também será removido de: {places}.",
  "redact.in.notes": "notas",
  "redact.in.fields": "campos de formulário",
  "redact.in.links": "links",
  "redact.in.bookmarks": "marcadores",
  "redact.in.destinations": "nomes de destinos",
  "redact.in.labels": "rótulos de página",
  "redact.in.tags": "textos para leitores de tela",
  "redact.in.metadata": "propriedades do documento",
  "redact.in.scripts": "scripts",
  "redact.in.attachments": "anexos",
  "redact.in.other": "outros dados ocultos",
  "redact.addArea": "Adicionar caixa",
  "redact.draw": "Desenhar",
  "redact.area": "Caixa {number}",
  "redact.matches": { one: "{count} ocorrência", other: "{count} ocorrências" },
  "redact.areas": { one: "{count} caixa", other: "{count} caixas" },
  "redact.nothing": "Busque palavras ou desenhe uma caixa.",
  "redact.findFirst": "Pressione “Buscar” para procurar o que você digitou.",
  "redact.apply": "Tarjar",
  "option.redact.whole_words": "Somente palavras inteiras",
  "error.conversion_failed.unredacted_pages":
    "O resultado foi retido porque uma segunda verificação falhou nestas páginas: {pages}. Cubra o local com uma caixa.",
  "error.conversion_failed.unredacted":
    "O resultado foi retido porque uma segunda busca ainda achou algo fora do texto das páginas. Imprima o arquivo em um novo PDF e tarje esse.",
  "loss.redaction_no_match": "Um texto não foi encontrado",
  "warning.redaction_no_match": "Nada foi encontrado para estes números da sua lista: {numbers}. Confira a grafia.",
  "loss.redaction_pictures_read": "Imagens pesquisadas por OCR",
  "warning.redaction_pictures_read":
    "As imagens foram pesquisadas por OCR, que não acha texto manuscrito nem impressão ruim. Confira estas páginas: {pages}.",
  "loss.redaction_script_unread": "Imagens não pesquisadas",
  "warning.redaction_script_unread":
    "O OCR deste servidor não lê a escrita destes números da sua lista: {numbers}. Eles ainda podem estar nas imagens.",
  "loss.redaction_attachments_removed": "Remove anexos",
  "warning.redaction_attachments_removed":
    "Foram removidos os anexos que contêm um dos textos ou que não podem ser pesquisados: {count}.",
  "loss.redaction_notes_removed": "Remove notas e campos",
  "warning.redaction_notes_removed":
    "As notas e os campos que entram em uma caixa foram removidos por inteiro: {count}.",
};
