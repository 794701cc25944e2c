/**
 * Tokens as vendors issue them, at their real lengths, written without regard to src/secrets/vendors.ts. The first word
 * of a line is a word of the kind that must be reported. `@` stands for letters and digits, `%` for those with `_` and
 * `-`, and `#` for hexadecimal digits; a count follows each.
 */
const ALPHABETS = { "@": "[A-Za-z0-9]", "%": "[A-Za-z0-9_-]", "#": "[0-9a-f]" };

const formats = (text) =>
  text
    .trim()
    .replaceAll("UUID", "#{8}-#{4}-#{4}-#{4}-#{12}")
    .split(/\s*\n\s*/)
    .map((line) => line.replace(/[@%#](?=\{)/g, (sign) => ALPHABETS[sign]).split(" "))
    .flatMap(([vendor, ...patterns]) => patterns.map((pattern) => [vendor, pattern]));

/** As Cloudflare's manual gives them, and as the rules of gitleaks and Kingfisher record the others. */
export const RECORDED = formats(`
  1Password A3-[A-Z0-9]{6}-[A-Z0-9]{11}-[A-Z0-9]{5}-[A-Z0-9]{5}-[A-Z0-9]{5} ops_eyJ[A-Za-z0-9+/]{600}
  Adobe p8e-@{32}
  age AGE-SECRET-KEY-1[AC-HJ-NP-Z02-9]{58}
  Airtable pat@{14}.#{64}
  Alibaba LTAI@{20}
  Anthropic sk-ant-api03-%{93}AA sk-ant-admin01-%{93}AA
  AWS AKIA[A-Z2-7]{16} ASIA[A-Z2-7]{16}
  Azure @{3}8Q~[A-Za-z0-9_~.-]{33}@{1}
  Bedrock ABSK[A-Za-z0-9+/]{126}==
  Brevo xkeysib-#{64}-@{16}
  Buildkite bkua_#{40}
  Clojars CLOJARS_#{60}
  Cloudflare cfut_@{40}#{8} cfat_@{40}#{8} cfk_@{40}#{8}
  Contentful CFPAT-%{43}
  crates.io cio@{32}
  Databricks dapi#{32} dapi#{32}-2
  DigitalOcean dop_v1_#{64} doo_v1_#{64} dor_v1_#{64}
  Docker dckr_pat_%{27}
  Doppler dp.pt.@{43}
  Duffel duffel_live_%{43}
  Dynatrace dt0c01.[A-Z0-9]{24}.[A-Z0-9]{64}
  EasyPost EZAK@{54} EZTK@{54}
  Figma figd_%{40}
  Flutterwave FLWSECK_TEST-#{32}-X
  Fly.io fo1_%{43} fm2_[A-Za-z0-9+/]{200}
  Frame.io fio-u-%{64}
  GitHub ghp_@{36} gho_@{36} ghu_@{36} ghs_@{36} ghr_@{36} github_pat_@{22}_@{59}
  GitLab glpat-%{20} glpat-%{34}.01[a-z0-9]{7} gldt-%{20} glrt-%{20} glptt-#{40} glcbt-64_%{20} gloas-#{64} GR1348941%{20}
  Google AIzaSy%{33} GOCSPX-%{28} ya29.a0%{160}
  Grafana glsa_@{32}_#{8} glc_[A-Za-z0-9+/]{120} eyJrIjoi@{80}
  Groq gsk_@{52}
  Heroku HRKU-AA%{58}
  Hugging hf_[A-Za-z]{34} api_org_[A-Za-z]{34}
  JFrog AKCp@{69} cmVmdGtu@{56}
  Linear lin_api_@{40}
  Mailgun key-#{32}
  Mapbox sk.eyJ@{80}.@{22}
  Meta EAAM@{180}
  Notion ntn_[0-9]{11}@{35}
  npm npm_@{36}
  NuGet oy2[a-z0-9]{43}
  OpenAI sk-proj-%{74}T3BlbkFJ%{74} sk-svcacct-%{74}T3BlbkFJ%{74} sk-admin-%{58}T3BlbkFJ%{58}
  OpenShift sha256~%{43}
  Perplexity pplx-@{48}
  PlanetScale pscale_tkn_%{42}@{1} pscale_pw_%{42}@{1}
  PostHog phx_@{43}
  Postman PMAK-#{24}-#{34}
  Prefect pnu_@{36}
  Pulumi pul-#{40}
  PyPI pypi-AgEIcHlwaS5vcmc%{160}
  ReadMe rdme_[a-z0-9]{70}
  Replicate r8_@{37}
  RubyGems rubygems_#{48}
  SendGrid SG.%{22}.%{43}
  Sentry sntryu_#{64} sntrys_eyJpYXQiO[A-Za-z0-9+/]{120}_[A-Za-z0-9+/]{43}
  Shippo shippo_live_#{40}
  Shopify shpat_#{32} shpca_#{32} shppa_#{32} shpss_#{32}
  Slack xoxb-[0-9]{13}-[0-9]{13}-@{24} xoxp-[0-9]{13}-[0-9]{13}-[0-9]{13}-#{32} xapp-1-A[A-Z0-9]{10}-[0-9]{13}-#{64}
  Sourcegraph sgp_#{40} sgp_#{16}_#{40}
  Square sq0atp-%{22} sq0csp-%{43} EAAA%{60}
  Stripe sk_live_@{24} sk_test_51@{97} rk_live_51@{97}
  Tailscale tskey-auth-k@{10}CNTRL-@{33}
  Terraform @{14}.atlasv1.@{67}
  Twilio SK#{32}
  Typeform tfp_@{44}_@{13}
  Vault hvs.CAESI%{90} hvb.%{140}
  xAI xai-@{80}
`);

/** No published format was at hand for these. Each prefix is the vendor's, and the rest is a model's recollection. */
export const RECALLED = formats(`
  Aiven AVNS_%{19}
  Anyscale esecret_[a-z0-9]{26}
  Apify apify_api_@{36}
  Atlassian ATATT3xFfGF0%{171}=[0-9A-F]{8}
  Axiom xaat-UUID
  base64 LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0t@{200}
  Braintree access_token$production$[a-z0-9]{16}$#{32}
  Brave BSA%{28}
  Browserbase bb_live_%{27}
  Cerebras csk-[a-z0-9]{48}
  CircleCI CCIPAT_@{22}_#{40}
  cookie xoxd-[A-Za-z0-9+/]{120}
  Daytona dtn_#{64}
  Deno ddp_@{36}
  Discord MTI@{23}.G%{5}.%{38}
  Dropbox sl.B%{135}@{1}
  E2B e2b_#{40}
  fal UUID:#{32}
  Firecrawl fc-#{32}
  Fireworks fw_@{24}
  Honeycomb hcaik_[a-z0-9]{58}
  HubSpot pat-na1-UUID
  Jina jina_#{32}%{28}
  Langfuse sk-lf-UUID
  LangSmith lsv2_pt_#{32}_#{10}
  Letta sk-let-@{98}==
  LlamaCloud llx-@{48}
  Mailchimp #{32}-us21
  MailerSend mlsn.#{64}
  Matrix syt_YW5h_[A-Za-z]{20}_@{6}
  Mem0 m0-@{40}
  model sk-#{32} sk-@{20}T3BlbkFJ@{20}
  Neon npg_@{12} napi_[a-z0-9]{64}
  Netlify nfp_@{36}
  Nostr nsec1[ac-hj-np-z02-9]{58}
  NVIDIA nvapi-%{64}
  OpenRouter sk-or-v1-#{64}
  Paddle pdl_live_apikey_[a-z0-9]{26}_@{22}_@{3}
  Pinecone pcsk_@{6}_@{63}
  Plaid access-production-UUID
  Relic NRAK-[A-Z0-9]{27}
  Render rnd_@{28}
  Resend re_@{8}_@{24}
  RunPod rpa_[A-Z0-9]{40}[a-z0-9]{6}
  SonarQube squ_#{40}
  Supabase sbp_#{40} sb_secret_%{22}_%{8}
  Tavily tvly-dev-@{32}
  Telegram [1-9]{10}:AA%{33}
  Tencent AKID@{32}
  Together tgp_v1_%{43}
  Vercel vcp_@{56}
  Volcengine AKLT@{43}
  Voyage pa-%{43}
  wallet xprv@{107}
  Web eyJhbGciOiJIUzI1NiJ9.eyJ%{60}.%{43}
  webhook whsec_@{32}
  Weights wandb_v1_@{27}_@{49}
  Xata xau_@{33}
  Yandex AQVN%{36}
  Zhipu #{32}.@{16}
`);
