/**
 * Token formats. Vendors change lengths more often than prefixes, so a row gives the alphabet and a least length,
 * and a token runs to the end of that alphabet.
 */

/** The secret's name, the prefixes that announce it (separated by spaces), and a pattern for what follows. */
type Vendor = readonly [kind: string, prefixes: string, body: string];

/** An open-ended repeat overflows the stack on megabytes of one letter. */
const MOST = 4096;

const hex = (least: number): string => `[0-9a-fA-F]{${least},${MOST}}`;
const alnum = (least: number): string => `[A-Za-z0-9]{${least},${MOST}}`;
const word = (least: number): string => `\\w{${least},${MOST}}`;
const urlSafe = (least: number): string => `[\\w-]{${least},${MOST}}={0,2}`;
const base64 = (least: number): string => `[\\w+/-]{${least},${MOST}}={0,2}`;
const dotted = (least: number): string => `[\\w.-]{${least - 1},${MOST}}[\\w-]={0,2}`;
const UUID = "[0-9a-fA-F-]{36}";

export function vendors(): Vendor[] {
  return [
    // Models and agents
    ["Anthropic API key", "sk-ant-", urlSafe(24)],
    ["OpenAI API key", "sk-proj- sk-svcacct- sk-admin- sk-None-", urlSafe(24)],
    ["Letta API key", "sk-let- at-let-", base64(20)],
    ["OpenRouter API key", "sk-or-", urlSafe(32)],
    ["Langfuse secret key", "sk-lf-", UUID],
    ["model provider API key", "sk-", urlSafe(20)],
    ["Google API key", "AIza", urlSafe(30)],
    ["Hugging Face token", "hf_ api_org_", alnum(30)],
    ["Groq API key", "gsk_", alnum(40)],
    ["xAI API key", "xai-", alnum(40)],
    ["Perplexity API key", "pplx-", alnum(40)],
    ["Replicate token", "r8_", alnum(30)],
    ["Fireworks API key", "fw_", alnum(22)],
    ["Together API key", "tgp_v1_", urlSafe(36)],
    ["Cerebras API key", "csk-", alnum(40)],
    ["NVIDIA API key", "nvapi-", urlSafe(40)],
    ["Anyscale API key", "esecret_", alnum(20)],
    ["Amazon Bedrock API key", "ABSK bedrock-api-key-", base64(60)],
    ["LangSmith API key", "lsv2_pt_ lsv2_sk_ ls__", word(30)],
    ["LlamaCloud API key", "llx-", alnum(40)],
    ["Pinecone API key", "pcsk_", word(40)],
    ["Voyage API key", "pa-", "[\\w-]{43}"],
    ["Jina API key", "jina_", urlSafe(50)],
    ["Tavily API key", "tvly-", urlSafe(24)],
    ["Firecrawl API key", "fc-", hex(32)],
    ["E2B API key", "e2b_", alnum(32)],
    ["Mem0 API key", "m0-", alnum(32)],
    ["Browserbase API key", "bb_live_ bb_test_", urlSafe(22)],
    ["Apify token", "apify_api_", alnum(30)],
    ["RunPod API key", "rpa_", alnum(36)],
    ["Weights & Biases API key", "wandb_v1_", word(40)],
    ["Daytona API key", "dtn_", hex(48)],
    ["Brave Search API key", "BSA", "[\\w-]{28}"],

    // Source hosts, registries and CI
    ["GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", alnum(30)],
    ["GitHub token", "github_pat_", word(40)],
    ["GitLab token", "glpat- gldt- glrt- glptt- glcbt- gloas- glft- glimt- glagent- glsoat- GR1348941", dotted(20)],
    ["Atlassian token", "ATATT ATCTT ATBB", "[\\w=-]{28,999}"],
    ["Sourcegraph token", "sgp_", word(40)],
    ["npm token", "npm_", alnum(32)],
    ["PyPI token", "pypi-", urlSafe(50)],
    ["RubyGems API key", "rubygems_", hex(40)],
    ["crates.io token", "cio", "[A-Za-z0-9]{32}"],
    ["NuGet API key", "oy2", "[a-z0-9]{43}"],
    ["Clojars token", "CLOJARS_", alnum(50)],
    ["Docker token", "dckr_pat_ dckr_oat_", urlSafe(24)],
    ["JFrog token", "AKCp cmVmdGtu", alnum(50)],
    ["CircleCI token", "CCIPAT_ CCIPRJ_", word(40)],
    ["Buildkite token", "bkua_ bkct_", dotted(36)],
    ["SonarQube token", "squ_ sqp_ sqa_", hex(40)],

    // Clouds and hosting
    ["AWS access key", "AKIA ASIA ABIA ACCA", "[A-Z0-9]{16}"],
    ["Google OAuth client secret", "GOCSPX-", urlSafe(24)],
    ["Google OAuth token", "ya29. 1//0", dotted(30)],
    ["Alibaba Cloud access key", "LTAI", alnum(12)],
    ["Tencent Cloud access key", "AKID", alnum(32)],
    ["Volcengine access key", "AKLT", alnum(36)],
    ["Yandex Cloud API key", "AQVN", urlSafe(35)],
    ["DigitalOcean token", "dop_v1_ doo_v1_ dor_v1_", hex(48)],
    ["Cloudflare token", "cfut_ cfat_ cfk_", alnum(40)],
    ["Heroku token", "HRKU-", urlSafe(36)],
    ["Fly.io token", "fo1_ fm1a_ fm1r_ fm2_", base64(40)],
    ["Netlify token", "nfp_ nfc_ nfo_ nfu_", alnum(32)],
    ["Vercel token", "vcp_ vck_ vca_ vci_ vcr_ vercel_blob_rw_", word(24)],
    ["Render API key", "rnd_", alnum(24)],
    ["Deno Deploy token", "ddp_ ddo_", alnum(32)],
    ["Pulumi token", "pul-", hex(40)],
    ["Tailscale key", "tskey-", urlSafe(20)],
    ["OpenShift token", "sha256~", urlSafe(43)],

    // Secret stores and identity
    ["Vault token", "hvs. hvb. hvr.", urlSafe(24)],
    ["Doppler token", "dp.pt. dp.st. dp.sa. dp.ct. dp.scim. dp.audit.", dotted(36)],
    ["1Password service account token", "ops_eyJ", base64(40)],
    ["1Password secret key", "A3-", "[A-Z0-9-]{36,38}"],
    ["JSON Web Token", "eyJ", "[\\w-]{8,9999}\\.[\\w-]{0,99999}\\.[\\w-]{16,9999}(?:(?:\\.[\\w-]{8,9999}){2})?"],
    ["age secret key", "AGE-SECRET-KEY-1", alnum(50)],
    ["private key in base64", "LS0tLS1CRUdJTiB", `(?:QUklW|SU0EgUFJJ|FQyBQUklW|PUEVOU1NI)${base64(80)}`],
    ["wallet private key", "xprv yprv zprv", alnum(100)],
    ["Nostr private key", "nsec1", alnum(58)],

    // Data and monitoring
    ["Supabase secret key", "sbp_ sb_secret_", urlSafe(24)],
    ["PlanetScale credential", "pscale_tkn_ pscale_pw_ pscale_oauth_", dotted(30)],
    ["Neon credential", "npg_", alnum(12)],
    ["Neon credential", "napi_", alnum(48)],
    ["Aiven password", "AVNS_", urlSafe(16)],
    ["Databricks token", "dapi dose", `${hex(32)}(?:-\\d)?`],
    ["Xata API key", "xau_", alnum(30)],
    ["Prefect API key", "pnu_ pnb_", alnum(32)],
    ["Airtable token", "pat", `[A-Za-z0-9]{14}\\.${hex(60)}`],
    ["Grafana token", "glsa_ glc_ eyJrIjoi", base64(32)],
    ["Sentry token", "sntrys_ sntryu_ sntrya_", "[\\w+/=]{40,999}"],
    ["New Relic key", "NRAK- NRAA- NRII- NRIQ-", urlSafe(24)],
    ["Dynatrace token", "dt0c01. dt0s01.", dotted(60)],
    ["PostHog personal API key", "phx_", alnum(36)],
    ["Honeycomb key", "hcaik_ hcxik_", alnum(50)],
    ["Axiom token", "xaat- xapt-", UUID],

    // Payments and shops
    ["Stripe secret key", "sk_live_ sk_test_ rk_live_ rk_test_", alnum(20)],
    ["webhook signing secret", "whsec_", base64(24)],
    ["Square credential", "sq0atp- sq0csp-", urlSafe(22)],
    ["Shopify token", "shpat_ shpca_ shppa_ shpss_", hex(32)],
    ["Braintree token", "access_token$production$", `[a-z0-9]{16}\\$${hex(32)}`],
    ["Plaid access token", "access-production- access-development- access-sandbox-", UUID],
    ["Paddle API key", "pdl_live_ pdl_sdbx_", word(40)],
    ["Flutterwave secret key", "FLWSECK- FLWSECK_TEST-", urlSafe(32)],
    ["Shippo token", "shippo_live_ shippo_test_", hex(40)],
    ["EasyPost API key", "EZAK EZTK", alnum(50)],
    ["Duffel token", "duffel_live_ duffel_test_", urlSafe(40)],

    // Messaging and mail
    ["Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxc- xoxe- xoxe.xoxb- xoxe.xoxp- xapp-", urlSafe(24)],
    ["Slack session cookie", "xoxd-", "[\\w%+/=]{40,999}"],
    ["Meta or Square access token", "EAA", urlSafe(56)],
    ["Matrix token", "syt_", word(30)],
    ["Twilio API key", "SK", "[0-9a-f]{32}"],
    ["SendGrid API key", "SG.", `[\\w-]{16,32}\\.${urlSafe(30)}`],
    ["Mailgun API key", "key-", "[0-9a-z]{32}"],
    ["Brevo API key", "xkeysib- xsmtpsib-", urlSafe(60)],
    ["Resend API key", "re_", `[A-Za-z0-9]{8}_${alnum(20)}`],
    ["MailerSend token", "mlsn.", hex(60)],

    // Work tools
    ["Notion token", "ntn_ secret_", alnum(40)],
    ["Linear API key", "lin_api_ lin_oauth_", alnum(32)],
    ["Figma token", "figd_ figu_", urlSafe(36)],
    ["Postman API key", "PMAK-", urlSafe(50)],
    ["HubSpot token", "pat-na1- pat-na2- pat-eu1-", UUID],
    ["Dropbox token", "sl.", dotted(100)],
    ["Contentful token", "CFPAT-", urlSafe(40)],
    ["Typeform token", "tfp_", word(40)],
    ["ReadMe API key", "rdme_", alnum(60)],
    ["Frame.io token", "fio-u-", urlSafe(60)],
    ["Adobe client secret", "p8e-", urlSafe(32)],
    ["Mapbox secret token", "sk.eyJ", dotted(40)],

    // Without a prefix
    ["Telegram bot token", "", "\\d{8,10}:A[\\w-]{34}(?![_-])"],
    ["Discord bot token", "", "[MNO][\\w-]{23,27}\\.[\\w-]{6}\\.[\\w-]{27,40}(?![_-])"],
    ["Mailchimp API key", "", "[0-9a-f]{32}-us\\d\\d?(?![_-])"],
    ["Terraform Cloud token", "", "[A-Za-z0-9]{14}\\.atlasv1\\.[\\w=-]{50,99}(?![_-])"],
    ["Azure client secret", "", "[\\w~.-]{3}\\dQ~[\\w~.-]{30,33}[\\w~-](?![_-])"],
    ["Zhipu API key", "", "[0-9a-f]{32}\\.[A-Za-z0-9]{16}(?![_-])"],
    ["fal API key", "", "[0-9a-f-]{36}:[0-9a-f]{32}(?![_-])"],
  ];
}

export const CARD = String.raw`\d{4}[ -]?\d{4}[ -]?\d{4}[ -]?\d{4}(?:\d{3})?|\d{4}[ -]?\d{6}[ -]?\d{4,5}`;
/** Visa, Mastercard, Mir, American Express, Diners Club, JCB, Discover and UnionPay, each with its length. */
const ISSUER = /^(?:(?:4\d|5[1-5]|2[2-7]|35|6[045])\d{14}|3[47]\d{13}|3[068]\d{12}|62\d{14}(?:\d{3})?)$/;

export function isCardNumber(text: string): boolean {
  const number = text.replace(/\D/g, "");
  const weighted = [...number].reverse().map((digit, at) => Number(at % 2 ? "0246813579"[Number(digit)] : digit));
  return weighted.reduce((sum, each) => sum + each, 0) % 10 === 0 && ISSUER.test(number);
}
