import type { CLOUD_STRINGS } from "../../strings/cloud.ts";
import type { Translation } from "../../strings/translate.ts";

export const cloud: Translation<typeof CLOUD_STRINGS> = {
  "url.open": "Adicionar arquivo por URL",
  "url.label": "URL do arquivo",
  "url.add": "Adicionar arquivo",
  "url.added": "Arquivo adicionado pela URL!",
  "url.invalid": "Digite um endereço que comece com http:// ou https://.",
  "url.status": "O endereço respondeu com o status {status}.",
  "url.fetchFailed": "Não foi possível obter o arquivo da URL",
  "url.downloadFailed": "Não foi possível baixar o arquivo da URL",
  "cloud.authFailed": "Não foi possível autenticar com {name}.",
  "cloud.notLoaded": "O SDK do {name} não foi carregado.",
  "cloud.exportTo": "Exportar para o {name}",
  "cloud.exporting": "Exportando...",
  "cloud.exported": "Exportado para o {name}!",
  "cloud.export.failed": "Não foi possível exportar para o {name}.",
  "cloud.export.cancelled": "Exportação cancelada.",
  "cloud.importFrom": "Importar do {name}",
  "cloud.imported": "Adicionado do {name}!",
  "cloud.import.failed": "Não foi possível importar do {name}.",
  "cloud.import.cancelled": "Importação cancelada.",
  "cloud.back": "Voltar",
  "cloud.empty": "Esta pasta está vazia.",
  "cloud.connect": "Conectar ao {name}",
  "cloud.soon": "A integração real chegará em breve",
  "cloud.demo": "O {name} não está configurado neste site. Esta demonstração oferece arquivos de exemplo.",
};
