import type { Language } from "./language.js";

export const portuguese: Language = {
  words: {
    password: "senha senhas palavra_passe palavras_passe frase_secreta palavra_chave_de_acesso",
    answer: "pergunta_de_segurança pergunta_secreta resposta_secreta",
    secret: "segredo credencia*",
    key: "chave chaves",
    login: "usuário usuária usuario utilizador conta acesso credencia* entra entrar entrei loga* desbloque*",
    pin: "código_de_acesso código_secreto código_de_desbloqueio código_de_segurança cadeado",
    code: "código* codigo* combinação segredo",
    lock: `porta portão portaria garagem alarme cofre cadeado fechadura armário interfone celular telemóvel prédio
      desarm*`,
    recovery: `código_de_recuperação códigos_de_recuperação código_de_backup códigos_de_backup chave_de_licença
      chave_de_produto chave_do_produto chave_de_recuperação código_de_ativação`,
    seed: "semente frase_de_recuperação carteira mnemônic*",
    phrase: "frase palavras_de_recuperação doze_palavras 12_palavras 24_palavras",
    card: "cartão cartao cartões",
    cvv: "código_de_segurança",
    identity: "cpf rg cnh nif passaporte cartão_de_cidadão",
    link: "é è era são será foi ficou fica virou continua como agora tá está passou_a_ser eh",
    change: "troc* troqu* mud* alter* redefin* atualiz* passou",
    to: "para pra por",
    use: "com usa usar digit* inser* insira usando",
    and: "e ou",
    filler: `minha meu sua seu ainda sendo nova novo atual número a o um uma padrão provisória temporária inicial
      numérica ele ela`,
    aside: "de do da dos das em no na ao que desde ver está_com alterada_por trocada_por",
    owner: "servidor rede cliente projeto",
    topic: `identificador impressão_digital versão nome política tamanho campo arquivo ficheiro caminho gerenciador
      gestor formato chamado rastreio rastreamento dica validade algoritmo protocolo guardad* armazenad* salva pedido
      fatura atendimento responsável expirad* dicionário tentativas`,
    asks: "quem onde quando",
    unit: "vezes caracteres dígitos dias segundos",
    public: "pública público publicável pix",
    catalogue: "cep produto barras falha erro desconto promo* cupom cor modelo agendamento atendimento autorização",
    index: "idempotência primária estrangeira partição paginação página",
    unrelated: `palavra_chave palavras_chave código_postal sem_senha senha_da_fila senha_do_atendimento
      senha_de_atendimento`,
  },
  remark: /(?:[ai]d[ao]|ri[ao]|vel|[nr]te|[ct][ao]|al|ão|[gmrv][ao]|[aei]r)s?$/,
};
