/** Gaps and false alarms by kind, in the notation of cases.js. `path»` names the file that holds the text. */
import { lines } from "./prose.js";

export const SCORED = {
  "a key beside a public value": lines(`
    Private key: ⟦walletKey⟧⏎Address: ‹walletAddress›
    Address: ‹walletAddress›⏎Private key: ⟦walletKey⟧
    - Private key: \`⟦walletKey⟧\`⏎- Public key: \`‹walletKey›\`
    [Interface]⏎PrivateKey = ⟦base64⟧⏎Address = 10.8.0.2/32
    [Peer]⏎PublicKey = ‹base64›⏎PresharedKey = ⟦base64⟧
    Public key: ‹base64›⏎Private key: ⟦base64⟧
    private key ⟦hash⟧, public key ‹hash›
    Private key: ⟦hash⟧ Public key: ‹hash›
    Private key: ⟦walletKey⟧ | Address: ‹walletAddress›
    Private key ⟦walletKey⟧ (address ‹walletAddress›)
    API key: ⟦alnum⟧⏎Public docs are on the wiki.
    Door code: ⟦pin⟧⏎Address: 4 Mill Road
    PIN: ⟦pin⟧⏎Delivery on Fridays.
    Token: ⟦hex⟧⏎Cache: redis
    Cache: redis⏎Key: ⟦alnum⟧
    Product: Nuki⏎Door code: ⟦pin⟧
    Password: ⟦weak⟧⏎Days until it expires: 30
    私钥：⟦walletKey⟧⏎公钥：‹walletKey›
    Приватный ключ: ⟦hash⟧⏎Публичный ключ: ‹hash›
    Privater Schlüssel: ⟦base64⟧⏎Öffentlicher Schlüssel: ‹base64›
    The hot wallet's secret key is ⟦coinKey⟧.
    | Wallet | Address | Private key |⏎|---|---|---|⏎| ops | ‹walletAddress› | ⟦walletKey⟧ |
  `),
  "a variable with a harmless word in its name": lines(`
    CACHE_PASSWORD=⟦weak⟧
    CACHE_API_KEY=⟦alnum⟧
    PUBLIC_API_SECRET=⟦alnum⟧
    SHIPPING_API_KEY=⟦hex⟧
    DELIVERY_TOKEN=⟦alnum⟧
    ADDRESS_LOOKUP_API_KEY=⟦hex⟧
    RECAPTCHA_SECRET_KEY=⟦alnum⟧
    CSRF_SECRET=⟦hex⟧
    ROUTING_API_KEY=⟦hex⟧
    KMS_ACCESS_TOKEN=⟦alnum⟧
    GPG_PASSPHRASE=⟦human⟧
    PRIMARY_API_KEY=⟦hex⟧
    VAULT_TOKEN=⟦alnum⟧
    ORDER_SERVICE_TOKEN=⟦hex⟧
    ZIP_PASSWORD=⟦pin⟧
    SHIPSTATION_KEY=⟦hex⟧
    LED_CONTROLLER_TOKEN=⟦hex⟧
    PUBLIC_SITE_DB_PASSWORD=⟦strong⟧
    FILE_STORE_SECRET=⟦hex⟧
    ERROR_TRACKER_AUTH_TOKEN=⟦hash⟧
    SHARD_2_PRIVATE_KEY=⟦hash⟧
    DISASTER_SITE_KEY_PASSWORD=⟦human⟧
    The API key for the address lookup is ⟦hex⟧.
    The shipping API token is ⟦alnum⟧.
    NEXT_PUBLIC_SEARCH_API_KEY=‹hex›
    RECAPTCHA_SITE_KEY=‹alnum›
    CACHE_KEY=‹hex›
    CSRF_TOKEN=‹hex›
  `),
  "a short or wordy password": lines(`
    pass: ⟦lower⟧
    user: ana pass: ⟦lower⟧
    pw ⟦lower⟧
    secret: ⟦lower⟧
    login: ana / ⟦lower⟧
    clave: ⟦lower⟧
    Passphrase: ⟦dottedWords⟧
    The passphrase is ⟦threeDotted⟧.
    The backup passphrase is ⟦threeWords⟧.
    Disk passphrase ⟦threeWords⟧
    pass: ⟦threeWords⟧
    pass: ⟦dottedWords⟧
    Password for the NAS: \`⟦snakeWords⟧\`
    The vault opens with ⟦hyphenated⟧.
    Restic password (offsite): ⟦wordsAndNumber⟧
    New master password is ⟦titleWords⟧
    The wifi password at the cabin is ⟦dottedWords⟧, all lower case.
    BORG_PASSPHRASE=⟦dottedWords⟧
    She changed the password to ⟦threeWords⟧.
    login: ana / ⟦hyphenated⟧
    Passwort: ⟦threeDotted⟧
    La contraseña del wifi es ⟦threeWords⟧.
    Le mot de passe est ⟦dottedWords⟧.
    密码：⟦threeDotted⟧
    パスフレーズは ⟦dottedWords⟧ です。
    Пароль от архива: ⟦threeWords⟧
    The password is in config.database.password.
    The password is auto-generated-per-user.
    Password: see vault.internal.acme.io
    Password: settings.mail.smtp
    The password is one-time-only.
    The passphrase is kept on backup-server-east.
    Password manager: self-hosted-vaultwarden
  `),
  "a seed phrase by another name": lines(`
    Secret recovery phrase: ⟦seed⟧
    Secret phrase: ⟦seed⟧
    Secret words: ⟦seed⟧
    Restore phrase: ⟦seed⟧
    Paper key: ⟦seed⟧
    BIP39: ⟦seed⟧
    Phantom backup: ⟦seed⟧
    SRP: ⟦seed⟧
    The words for the cold storage are ⟦seed⟧.
    Recovery key: ⟦seed⟧
    Brave sync code: ⟦seed⟧
    MNEMONIC="⟦seed⟧"
    Wallet backup (written down in March, do not share): ⟦seed⟧
    ## Keplr⏎⏎Phrase: ⟦seed⟧
    Passphrase: ⟦seed⟧
    恢复短语：⟦seed⟧
    種子短語：⟦seed⟧
    秘密のフレーズ: ⟦seed⟧
    비밀 복구 구문: ⟦seed⟧
    Las doce palabras son ⟦seed⟧.
    Palavras de recuperação: ⟦seed⟧
    Die 12 Wörter: ⟦seed⟧
    Phrase secrète : ⟦seed⟧
    Секретная фраза: ⟦seed⟧
    Stop words: about above after again against all because been before being below between
    Key words: memory agent search index cache token budget review branch commit merge deploy
    Tags: travel food music books movies sports health money work family friends home
    The phrase that she likes most comes from an old film about two men who never get home again.
  `),
  "a table": lines(`
    |Host|User|Password|⏎|-|-|-|⏎|nas|ana|⟦weak⟧|
    |Service|Password|Notes|⏎|---|---|---|⏎|mail|⟦human⟧|old|
    |Password|Host|⏎|---|---|⏎|⟦strong⟧|nas|
    |Service|API key|⏎|---|---|⏎|maps|⟦hex⟧|
    |Service|Token|Owner|⏎|:--|:--|:--|⏎|maps|⟦alnum⟧|ana|
    |Card|PIN|⏎|--|--|⏎|debit|⟦pin⟧|
    |password|⟦weak⟧|
    |Field|Value|⏎|---|---|⏎|User|ana|⏎|Password|⟦human⟧|
    |API key|\`⟦hex⟧\`|
    Host|Password|Port⏎---|---|---⏎nas|⟦weak⟧|22
    |系统|密码|备注|⏎|---|---|---|⏎|邮箱|⟦weak⟧|无|
    |Dienst|Passwort|Notiz|⏎|---|---|---|⏎|Mail|⟦weak⟧|alt|
    | Service | User | Pass |⏎|---|---|---|⏎| nas | ana | ⟦weak⟧ |
    | Service | Login |⏎|---|---|⏎| nas | ana / ⟦human⟧ |
    |Field|Type|⏎|---|---|⏎|password|varchar255|⏎|token|string|
    |Test|Pass|Commit|⏎|---|---|---|⏎|login|yes|‹sha›|
    The pattern is (password|secret|token2fa).
  `),
  "a question and its answer": lines(`
    Q: What is the wifi password?⏎A: ⟦weak⟧
    What's the password for the NAS? ⟦human⟧
    What is the admin password? It's ⟦weak⟧.
    **Q:** What is the door code?⏎**A:** ⟦pin⟧
    - Q: PIN for the tablet?⏎- A: ⟦pin⟧
    User: what's the staging password?⏎Assistant: It is ⟦human⟧.
    user: what was the API key again?⏎⏎assistant: ⟦alnum⟧
    Wifi password? ⟦weak⟧
    Asked Dana for the router password. She said ⟦human⟧.
    Security question: first pet? Answer: ⟦name⟧
    Security question: mother's maiden name⏎Answer: ⟦name⟧
    The answer to the bank's security question is ⟦name⟧.
    问：WiFi 密码是多少？⏎答：⟦weak⟧
    密码是什么？⟦weak⟧
    Q: パスワードは？⏎A: ⟦weak⟧
    비밀번호가 뭐야? ⟦weak⟧
    ¿Cuál es la contraseña del wifi? ⟦weak⟧
    Qual é a senha do roteador?⏎R: ⟦weak⟧
    Frage: Wie lautet das Passwort?⏎Antwort: ⟦weak⟧
    Quel est le mot de passe ? ⟦weak⟧
    Какой пароль от вайфая? — ⟦weak⟧
    Q: Where is the password?⏎A: In Bitwarden2024.
    Q: Who reset the password?⏎A: jsmith84
    Q: Which host needs a password?⏎A: bastion02
    Q: How long is the password?⏎A: 16-characters
    Forgot the password? Ask admin01.
    Did the key rotation land? ‹sha›
    Security question: is the bucket public? Answer: unknown
    Q: What is the password policy?⏎A: NIST800
  `),
  "words between the label and the value": lines(`
    Password for the old Synology in the basement: ⟦weak⟧
    Password (the one Dana set last week): ⟦weak⟧
    Password used by the nightly backup job: ⟦weak⟧
    Password she gave me yesterday: ⟦weak⟧
    Password after the reset: ⟦weak⟧
    Password as of March: ⟦namelike⟧
    Password currently in use: ⟦weak⟧
    Password shared with the whole family: ⟦weak⟧
    Password set during install: ⟦weak⟧
    Password needed to open the tax PDF: ⟦weak⟧
    Password to get into the admin panel: ⟦weak⟧
    password staging db: ⟦weak⟧
    Password, same everywhere: ⟦weak⟧
    Password written on the sticker: ⟦lower⟧
    API key issued last Tuesday: ⟦hex⟧
    API key with write access: ⟦hex⟧
    Token generated from the admin console: ⟦hex⟧
    Token read only scope: ⟦alnum⟧
    Secret used to sign webhooks: ⟦hex⟧
    PIN she uses at the gym: ⟦pin⟧
    PIN chosen by Tom: ⟦pin⟧
    Door code valid until Friday: ⟦pin⟧
    Passwort für den alten Drucker im Keller: ⟦weak⟧
    Contraseña usada por el equipo de ventas: ⟦weak⟧
    Senha usada no painel antigo: ⟦weak⟧
    Mot de passe utilisé pour la sauvegarde : ⟦weak⟧
    Пароль для входа в старую админку: ⟦weak⟧
    密码（上周刚改的那个）：⟦weak⟧
    パスワード（先週変更したもの）：⟦weak⟧
    비밀번호 (지난주에 바꾼 것): ⟦weak⟧
    Password reset requested by: jsmith84
    Password last changed by: admin02
    Password reset email template: welcome2024
    Token refresh bug fixed: ‹sha›
    Password screen redesign owner: dana88
  `),
  "a Wi-Fi key": lines(`
    Wi-Fi password: ⟦digitGroups⟧
    WLAN-Schlüssel: ⟦digitGroups⟧
    Das WLAN-Passwort der FRITZ!Box ist ⟦digitGroups⟧.
    WLAN-Key: ⟦longDigits⟧
    The wifi key is ⟦digitGroups⟧.
    SSID Loft, key ⟦digitGroups⟧
    WPA2: ⟦digitGroups⟧
    Clé WPA : ⟦digitGroups⟧
    Clave del wifi: ⟦digitGroups⟧
    Senha do Wi-Fi: ⟦digitGroups⟧
    WiFi 密码：⟦digitGroups⟧
    Wi-Fi code: ⟦digitGroups⟧
    Wifi: network "Loft", key "⟦weak⟧"
    Wi-Fi: FRITZ!Box 7590
    WLAN: FRITZ!Box7590
    The wifi router is a TP-Link AX1800.
    Wi-Fi: Archer-AX55 / RT-AX88U
    Router login page: Netgear R7000P
    The password is on the back of the RT-AX88U.
    Wifi password: printed on the Speedport925.
    Router admin: Fritz!Box7530AX
    The wifi contract number is ‹digitGroups›.
  `),
  "an id near a label": lines(`
    The n8n credential is \`‹shortId›\` (Postgres, production).
    Credential: ‹shortId› ("Slack account")
    Uses the Gmail credential ‹shortId› in both workflows.
    credencial Postgres \`‹shortId›\`
    "credentials": { "slackApi": { "id": "‹shortId›", "name": "Slack" } }
    The key document is the pricing sheet (fileId ‹driveId›).
    Key file in Drive: ‹driveId›
    Key docs: roadmap ‹driveId›, budget ‹driveId›
    The API key was refused (request_id: ‹hex›)
    Rate limit of 30,000 input tokens per minute (org: ‹uuid›)
    Credentials:⏎- CLIENT_ID: \`‹uuid›\`⏎- TENANT: \`‹uuid›\`⏎- SECRET: \`⟦alnum⟧\`
    Token: ‹coin›
    The token mint is ‹coin›.
    Bought the BONK token ‹coin› at noon.
    node quote.js --token ‹coin› --sol 0.1
    Token CA: ‹coin›
    Token (Base): ‹walletAddress›
    "configKey": "‹coin›"
    Token keepalive job (‹uuid›) ran again.
    token_issued_by: ‹uuid›
    client_secret_‹longPin›-‹hex›.apps.googleusercontent.com.json
    The session key is agent:main:‹uuid›.
    Spreadsheet token: shtcn‹shortId›
    OPENAI_API_KEY = sk-proj-Zq4x... (works)
    GEMINI_API_KEY = AIzaSyQz7Kx... (works)
    [main/sessions/‹uuid›#L12] Assistant: the login works again
    The Jira key is in the Zotero item ‹shortId›.
  `),
  "a label in another sense": lines(`
    Password managers: 1Password8, KeePassXC2, Bitwarden2024
    Passwords: Bitwarden, 1Password, KeePassXC
    Secrets: Vault, AWS-KMS, Doppler, Infisical
    Credentials: OAuth2, SAML2.0, WebAuthn
    Login: Auth0, Okta, Azure-AD-B2C
    Keys: YubiKey5C, Nitrokey3A, SoloKeys2
    Credentials: CISSP, AWS-SAA-C03, ISO27001
    Skills: credential-manager, otp-challenger⏎- Compliance: healthcare-privacy-audit-toolkit
    Secret stores: HashiCorpVault, AzureKeyVault
    Review Pass: Sprint14b
    Code Review Pass 2: PyMuPDF4LLM
    Pass 2: Gemini25Pro
    Editing pass: Chapter12
    Polish pass — Level3Boss
    QA pass: Build2291
    Battle Pass: Season12
    Game Pass: Forza5Horizon
    ## Key Research Findings⏎- GHSA-7Q2X-9KJ4-W8ZP: a flaw in the build tool
    These checks pass:⏎- reader_basic_profile_scope
    His credentials command premium pricing ($150K-$300K+ a year).
    The API key is connected: harbour204 account
    The user token is in cell Settings!B2.
    The benchmark may pass with no real gain (→ 4e1f9b27)
    User: octavia/club-3090
    enabled_pass=["FoldConstantsEarly"]
    STRIPE_API_KEY: SecretsStoreSecret;
    | Exposed Credentials Check | ‹hex› |
    | Pinterest pin | 2:3 | 1000 × 1500 |
    API keys:⏎- 2captcha API key
    Agent token \`‹uuid›\` was listed.
    The token is valid: \`zorp_key_‹alnum›...\`
    "password": "temporaryPassword123!"
    Door straps, compatible with 1997+ models
    Passwords:⏎- shop.harbour.site password: see the vault
    \`get_app_temp_root\` / \`enforce_app_temp_folder\`
    Family passphrase beats voice clones every single morning.
    silica⏎conclave⏎sunshine⏎umbrella⏎mountain⏎harbour
    Agent credentials:⏎- oracle7: see the vault
    "DOCS_API_KEY": "{env:DOCS7_API_KEY}"
    \`createUser({ name, password: hashedPw2 })\`
    Secret project: Falcon9-stage2
    Secret project codename: Aurora2027
    Secret Santa: Budget25EUR
    Secret level: World8-4
    The secret ingredient is Vitamin12B.
    Secret sauce: GPT4o+RAG
    Top secret: Apollo11 documentary
    Key result: Revenue2027Q1
    Key takeaway: Web3Auth2024
    "lint": "pass", "build": "pass_14_routes_built"
    Geheimnis des Erfolgs: Training2024
    Proyecto secreto: Halcón2027
    Created tools402#18: the token count is wrong, and the account page too
    gog sheets get ID "Pipeline!A1:Z50" --account ana@acme.io
    Connexion WebSocket (aggTrade + depth20@100ms)
    Fetch https://hn.example.org/search?tags=author_USERNAME,story&hitsPerPage=50
    # Re-enter the password on the next push⏎git push forgejo master
  `),
  "code in a note": lines(`
    \`\`\`python⏎db.connect(user=name, password=dbPass2024)⏎\`\`\`
    \`\`\`ts⏎async function authorize(credentials: OAuth2Credentials) {}⏎\`\`\`
    \`\`\`js⏎const pw = width2px(box);⏎\`\`\`
    \`\`\`python⏎password_input = selector⏎\`\`\`
    \`\`\`css⏎.t-pass { color: ‹colour›; }⏎\`\`\`
    Call \`login(user, password=hashed2b)\` once.
    The function takes \`secret: Base32String\`.
    def check(password: SecretStr2, token: Base64Str)
    \`\`\`python⏎PASSWORD = "⟦weak⟧"⏎\`\`\`
    \`\`\`python⏎# the admin password is ⟦human⟧⏎\`\`\`
    \`\`\`js⏎const client = new Client({ apiKey: '⟦hex⟧' });⏎\`\`\`
    \`\`\`python⏎smtp.login("ana@acme.io", "⟦strong⟧")⏎\`\`\`
    \`\`\`js⏎await page.fill('#password', '⟦human⟧');⏎\`\`\`
    \`\`\`yaml⏎password: ⟦weak⟧⏎\`\`\`
  `),
  "code and data": lines(`
    .env»DB_PASSWORD=⟦weak⟧
    .env»DB_PASSWORD=⟦word⟧
    .env.local»export SMTP_PASS='⟦human⟧'
    .env»MAPS_KEY=⟦hex⟧
    .env»DATABASE_URL=postgres://app:⟦weak⟧@db.acme.io/main
    .netrc»machine nas login ana password ⟦weak⟧
    redis.conf»requirepass ⟦strong⟧
    wg0.conf»PrivateKey = ⟦base64⟧⏎Address = 10.8.0.2/32
    config.yaml»db:⏎  password: ⟦weak⟧
    config.yaml»密码: ⟦human⟧
    pod.yaml»- name: DB_PASSWORD⏎  value: ⟦weak⟧
    app.ini»password = ⟦weak⟧
    app.xml»<password>⟦weak⟧</password>
    app.json»{"auth":{"mode":"token","token":"⟦hex⟧"}}
    app.json»{ "provider": "maps", "key": "⟦uuid⟧" }
    app.json»{ "apiKeys": ["⟦hex⟧"] }
    wallet.json»{ "mnemonic": "⟦seed⟧" }
    logins.csv»site,user,password⏎nas,ana,⟦weak⟧
    run.sh»TOKEN="\${API_TOKEN:-⟦hex⟧}"
    run.sh»curl -H "Authorization: Bearer ⟦alnum⟧" https://acme.io
    run.sh»tool --password ⟦weak⟧ --verbose
    run.sh»sshpass -p '⟦strong⟧' ssh ana@nas
    run.sh»curl "https://api.acme.io/v1?api_key=⟦hex⟧"
    mail.py»PASSWORD = "⟦weak⟧"
    mail.py»api_key: str = "⟦hex⟧"
    mail.py»KEY = os.environ.get("MAPS_API_KEY", "⟦hex⟧")
    mail.py»os.environ["AUTH_TOKEN"] = "⟦hex⟧"
    mail.py»ts.set_token("⟦hash⟧")
    mail.ps1»NetworkCredential("ana@acme.io", "⟦strong⟧")
    mail.py»imap.login("ana@acme.io", "⟦strong⟧")
    mail.py»# password: ⟦human⟧
    mail.py»run("PGPASSWORD=⟦human⟧ psql")
    app.js»const secret = process.env.APP_SECRET || '⟦hex⟧';
    app.js»const options = { consumerKey: '⟦alnum⟧' };
    app.js»if (input.password === '⟦human⟧') open();
    app.min.js»a(b);var c="⟦github⟧";d(e)
    notes.txt»The password for the router is ⟦weak⟧.
    TOOLS.md.bak»The password for the router is ⟦weak⟧.
    passwords»The password for the router is ⟦weak⟧.
    notes.2026-01-05»The password for the router is ⟦weak⟧.
    log.jsonl»{"text":"App Secret: ⟦alnum⟧\\nnext"}
    test_login.py»KEY = "⟦github⟧"
    node_modules/a/index.js»const token = "⟦github⟧";
    site.css»:root { --ink:‹colour›; --pass:‹colour›; --key:‹colour›; }
    page.html»<input type="checkbox" style="accent-color:‹colour›"> Keep me signed in
    page.html»<script data-cf-beacon='{"token": "‹hex›"}'></script>
    page.html»<input type="hidden" name="timestamp_secret" value="‹hash›">
    app.js»const pw = width2px(box) + margin10;
    app.js»for (var root$170 = first; null !== root$170; ) next();
    app.ts»async authorize(credentials: OAuth2Credentials) {}
    app.py»bounced = { 'pw-‹lower›': 'ana@acme.io' }
    app.py»# --- Pass 2: PyMuPDF4LLM conversion
    app.py»path = self.root / f"Tax_Summary_2025_{stamp}.txt"
    login.spec.js»await signIn({ password: "‹weak›" });
    tests/test_user.py»user = make(password="‹human›")
    data.json»{"env_fingerprint_key":"‹hex›","configKey":"‹alnum›"}
    data.json»{"password_cleaning_last_timestamp":"13412345678901234"}
    data.json»{"url":"https://consent.example.org/collect?sessionId=‹uuid›"}
    data.json»{"title":"Secrets hardening","source":"‹uuid›"}
    data.json»{"images":["cymbals-‹alnum›_800x800@2x.jpg"]}
    run.log»see https://support.example.org/mail/?p=BadCredentials ‹alnum› - gsmtp
    build.sh»UPDATER_PUBLIC_ED_KEY="‹base64›"
    run.py»SECRET_KEY = "⟦underscored⟧"
    log.jsonl»{"url":"https://files.acme.io/a?se=1&jwt=‹jwt›"}
    lib/site-packages/api/client.py»# "token": "‹jwt›"
    dist/app.min.js»k="⟦escapedPem⟧"
    src/ssh.test.ts»const key = "‹escapedPem›";
    send.sh»-d "{\\"sessionKey\\": \\"‹alnum›@im.chat\\"}"
    infra.ts»const key = new Secret("R2AccessKey");
    shop.tsv»Vorhängeschloss mit Kette aus Stahl mit ‹pin›
    node_modules/a/README.md»Connect to socks://ana:‹weak›@proxy.acme.io with the password ‹human›.
    .venv/lib/site-packages/a/test.py»KEY = """‹pem›"""
    data.json»{"url":"https://shop.example/s?q=‹searchState›"}
    See https://shop.example/search?state=‹searchState›
  `),
  "everyday notes": lines(`
    Mum's iPad passcode is ⟦longPin⟧, she forgets it weekly.
    The Airbnb lockbox is ⟦pin⟧.
    Gate: ⟦keypad⟧
    Alarm: ⟦pin⟧ to disarm
    2FA backup codes: ⟦grouped⟧ ⟦grouped⟧
    Disk encryption key: ⟦hyphenated⟧
    <b>Password:</b> ⟦weak⟧
    Garage: 2019 Honda Civic
    GPIO pin 2711 is unused
    The password will be ⟦weak⟧ from Monday.
    He pasted his key in chat: ⟦alnum⟧
    Wallet 2 private: ⟦walletKey⟧
    Wallet words → ⟦seed⟧
    Password: rotated.every.month
    Credential type: httpHeaderAuth2
    Press credentials: CES2027
    Voicemail PIN ⟦pin⟧
    Netflix — ana@acme.io — ⟦human⟧
    Router: admin / ⟦weak⟧
    SSH: root / ⟦strong⟧
    ssh ana@nas (pw ⟦weak⟧)
    sudo pw = ⟦lower⟧
    Keystore pass is ⟦weak⟧, alias upload.
    Zoom passcode: ⟦lower⟧
    The DB creds are app_user and ⟦strong⟧.
    Client secret (prod) → ⟦alnum⟧
    Webhook signing secret ⟦hash⟧
    HMAC key: ⟦hash⟧
    Refresh token, valid for a year: ⟦alnum⟧
    BitLocker recovery key: ⟦bitLocker⟧
    Her bank login is ana.k with password ⟦human⟧
    He told me the password over the phone: ⟦weak⟧.
    Don't forget that the printer's admin password is ⟦longPin⟧.
    New password -> ⟦weak⟧
    Passwd: ⟦weak⟧
    Psw: ⟦weak⟧
    pswd ⟦human⟧
    🔑 ⟦human⟧ (wifi password)
    后台账号 admin，密码 ⟦weak⟧
    宽带密码是⟦longPin⟧
    应用密钥 AppSecret：⟦hex⟧
    取款密码为⟦longPin⟧
    管理画面のパスは ⟦weak⟧
    金庫の暗証番号は⟦longPin⟧です。
    サーバーのrootパスワード：⟦strong⟧
    서버 루트 비밀번호는 ⟦strong⟧ 입니다.
    공동현관 비번 ⟦keypad⟧
    La clave del router es ⟦weak⟧.
    El código del portal es ⟦pin⟧.
    A senha do banco é ⟦longPin⟧.
    O código do portão é ⟦pin⟧.
    Zugang zum NAS: ana / ⟦human⟧
    Das Kennwort für Elster lautet ⟦strong⟧.
    Le digicode est ⟦pin⟧.
    Identifiants : ana / ⟦human⟧
    Код от домофона ⟦pin⟧.
    Доступ к серверу: root / ⟦strong⟧
    The login bug appears only on iPhone15Pro.
    Account: Acme2024 (enterprise plan)
    The user prefers Qwen2.5-72B for code.
    Admin panel runs on Node22+Express5.
    The password field is VARCHAR(255).
    Passwords expire after 90d.
    Token budget: 200k/day
    The key point of RFC9110 is caching.
    The door is model DX4410.
    Flight code LH4821, gate 1205.
    The safe choice is version 4821.
    SSH config uses ProxyJump=bastion02.
    The account was created in us-east-1a.
    Locked the dependency at lodash@4.17.21.
    Encrypted with AES-256-GCM+HKDF.
    Login flow: PKCE+OAuth2.1
    用户反馈登录页在 iPhone15 上白屏。
    パスワード再設定メールは SendGrid2 から届く。
    Der Schlüssel zum Erfolg ist Routine2024.
    Le compte a été créé en 2019 par pmartin88.
  `),
};

/** Too costly to get right so far. The tests leave them out, and they count against the score. */
export const KNOWN_FAILURES = lines(`
  feed.json»{"url": "https://cdn.shop.example/i.jpg?key=‹hex›"}
  printf 'https://%s:x-oauth-basic@github.com'
  The node's credentials: node_‹shortId›
  Her credentials: MSc2014, CFA-L2
  Bank phone password: ⟦name⟧
  Master password for the family vault, set in May: ⟦threeWords⟧
  type: text | password | number | textarea
  I asked what the password was and he answered "⟦weak⟧".
  Password with the new prefix: ⟦human⟧
  Notion database key: ‹hex›
  The password hasn't changed, still ⟦weak⟧.
`);
