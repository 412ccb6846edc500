import type { Messages } from "../../strings/translate.ts";

const UNREACHABLE = "Não foi possível acessar o serviço. Verifique sua conexão ou tente mais tarde.";
const NOT_SET_UP = "Esta página não está configurada corretamente. Avise o responsável pelo site.";
const UNAVAILABLE = "Esta ferramenta não está disponível aqui.";

export const errors = {
  "error.invalid_request": "A solicitação não é válida. {detail}",
  "error.not_found": "O servidor não tem este item; talvez tenha expirado.",
  "error.unauthorized": "É preciso se identificar. {detail}",
  "error.forbidden": "Isso não é permitido. {detail}",
  "error.unsupported_conversion": "Este tipo de arquivo ou conversão não é compatível. Tente outro formato.",
  "error.unsupported_conversion.no_text":
    "Nenhum texto legível foi encontrado. Tente uma digitalização ou foto mais nítida.",
  "error.unsupported_conversion.recording":
    "Esta gravação não contém texto escrito. Use a transcrição para passar a fala para texto.",
  "error.unsupported_conversion.not_a_page": "O endereço leva a um arquivo, não a uma página.",
  "error.empty_file": "O arquivo está vazio. Escolha um com conteúdo.",
  "error.damaged_file": "O arquivo está danificado ou incompleto. Tente outra cópia.",
  "error.damaged_file.repairable":
    "Este PDF está danificado ou cortado, mas pode ser lido em parte. Repare-o primeiro ou obtenha outra cópia.",
  "error.invalid_request.no_bookmarks":
    "Este PDF não tem marcadores onde dividir. Divida-o por intervalos ou por número de páginas.",
  "error.invalid_request.nothing_to_protect": "Digite uma nova senha ou restrinja o que os leitores podem fazer.",
  "error.invalid_request.password_too_long":
    "A senha é longa demais. Use no máximo 127 letras latinas ou 40 de outra escrita.",
  "error.invalid_request.password_characters":
    "A senha tem caracteres invisíveis ou de forma especial, com os quais alguns leitores não abririam o arquivo. Use caracteres comuns.",
  "error.invalid_request.same_passwords":
    "A senha do proprietário deve ser diferente da nova senha, ou as restrições não valeriam.",
  "error.password_required": "O arquivo está protegido. Digite a senha.",
  "error.wrong_password": "Essa senha não abre o arquivo.",
  "error.limit_exceeded": "Um limite do servidor foi excedido. {detail}",
  "error.limit_exceeded.cannot_fit":
    "Não é possível reduzir o resultado a {max_size} sem perder muita qualidade. Escolha menos arquivos ou arquivos menores.",
  "error.rate_limited": "Solicitações demais. Aguarde um pouco e tente de novo.",
  "error.out_of_credits": "Os créditos de hoje acabaram. Tente amanhã.",
  "error.out_of_credits.token_quota":
    "Você atingiu o limite de arquivos desta página. Recarregue-a ou tente mais tarde.",
  "error.fetch_failed.delivery": "Não foi possível salvar o arquivo. Tente novamente em instantes.",
  "error.invalid_request.not_one_file":
    "Só é possível salvar um arquivo aqui, e o resultado tem vários. Escolha um único arquivo de uma página.",
  "error.queue_full": "O servidor está ocupado. Tente de novo em instantes.",
  "error.url_not_allowed": "Este endereço não é permitido. Use um endereço http ou https público.",
  "error.fetch_failed": "Não foi possível obter o conteúdo do endereço. {detail}",
  "error.fetch_failed.no_captions": "Este vídeo não tem legendas.",
  "error.fetch_failed.private": "Este vídeo é privado.",
  "error.fetch_failed.removed": "Este vídeo foi removido ou não existe.",
  "error.fetch_failed.live": "É uma transmissão ao vivo. Tente quando terminar.",
  "error.fetch_failed.bot_check": "O site tomou este servidor por um robô. Tente mais tarde.",
  "error.fetch_failed.age_restricted": "Este vídeo tem restrição de idade e exige login.",
  "error.fetch_failed.members_only": "Este vídeo é só para membros.",
  "error.fetch_failed.region": "Este vídeo não está disponível no país do servidor.",
  "error.invalid_request.no_language": "Não há legendas nesse idioma. Disponíveis: {languages}.",
  "error.engine_missing": "Falta um programa necessário no servidor. {detail}",
  "error.timeout": "Demorou demais e foi interrompido. Tente um arquivo menor.",
  "error.conversion_failed": "A conversão falhou. {detail}",
  "error.offline": "Você está sem conexão. Reconecte-se para continuar.",
  "error.connection_lost": "A conexão com o servidor caiu. Tente de novo.",
  "error.file_missing": "É preciso adicionar “{name}” de novo.",
  "error.expired": "O resultado expirou.",
  "error.incomplete": "Escolha um arquivo e um formato de destino",
  "error.download_failed": "Erro ao baixar o arquivo. Tente de novo.",
  "error.unreachable": UNREACHABLE,
  "error.cors_refused": UNREACHABLE,
  "error.wrong_base_url": UNREACHABLE,
  "error.invalid_request.setup": NOT_SET_UP,
  "error.not_found.setup": NOT_SET_UP,
  "error.unauthorized.key": NOT_SET_UP,
  "error.unauthorized.invalid_key": NOT_SET_UP,
  "error.forbidden.setup": NOT_SET_UP,
  "error.forbidden.key": NOT_SET_UP,
  "error.forbidden.tool_unavailable": UNAVAILABLE,
  "error.engine_missing.tool_unavailable": UNAVAILABLE,
  "error.invalid_request.tool_unavailable": UNAVAILABLE,
  "error.invalid_request.required": "“{option}” precisa de um valor.",
  "error.invalid_request.whole_range": "“{option}” deve ser um número inteiro de {min} a {max}.",
  "error.invalid_request.range": "“{option}” deve ser um número de {min} a {max}.",
  "error.invalid_request.example": "“{option}” deve ter esta forma: {example}",
  "error.invalid_request.value": "O valor de “{option}” não é válido.",
  "error.invalid_request.end_before_start": "“Terminar em” deve vir depois de “Começar em”.",
  "error.invalid_request.start_past_end": "“{option}” fica depois do fim: a gravação dura {seconds} segundos.",
  "error.invalid_request.unapplied":
    "“{option}” não se aplica a esta conversão, então o resultado teria o arquivo inteiro. Esvazie o campo ou escolha outro formato.",
  "error.invalid_request.codec": "Este formato não aceita esse codec. Escolha entre: {codecs}.",
  "error.invalid_request.field": "Algum dado informado não é válido. Confira e tente de novo.",
} satisfies Messages;
