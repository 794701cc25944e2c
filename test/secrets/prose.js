/** Notes in each language, in the notation of cases.js. A line with no `⟦name⟧` must have no finding. */

export const lines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => line.trim().replaceAll("⏎", "\n"));

export const PROSE = {
  English: lines(`
    The thermostat let me in with ⟦tagged⟧.
    alarm panel p/w: ⟦weak⟧
    Lock the PDF with the password ⟦camel⟧ before sending.
    admin boss@shop.example / ⟦strong⟧; test user tester@shop.example / ⟦weak⟧
    The password is ⟦human⟧ (it used to be ⟦weak⟧).
    The password is ⟦weak⟧, or ⟦namelike⟧ on the old router.
    She changed the password from ⟦human⟧ to ⟦weak⟧.
    password: ⟦weak⟧, backup one ⟦tagged⟧
    Old password ⟦weak⟧, new password ⟦dotted⟧.
    The password is ⟦weak⟧ for prod and ⟦dotted⟧ for staging.
    Passwords: prod ⟦tagged⟧, staging ⟦human⟧, test: ⟦weak⟧
    password: ⟦weak⟧ / ⟦dotted⟧
    The password is ⟦weak⟧. The spare is ⟦dotted⟧.
    password: ⟦weak⟧, user: ‹weak›, host: ‹weak›
    PINs: ⟦pin⟧ and ⟦pin⟧
    wifi: Loft5G / ⟦weak⟧
    The zip is locked with ⟦tagged⟧.
    "token": "⟦longToken⟧"
    Cookie: _app=⟦alnum⟧
    PW="\${SEED_PASSWORD:-⟦changeable⟧}"
    The wifi pass is ⟦weak⟧
    Her password's ⟦weak⟧ these days.
    The password is probably ⟦namelike⟧.
    The NAS password ended up being ⟦weak⟧.
    Tried ⟦tagged⟧ as the password and it worked.
    Password for ana42 is ⟦weak⟧.
    Password Grafana: ⟦weak⟧
    I set her email password to ⟦weak⟧ this morning.
    The spreadsheet is protected with ⟦tagged⟧.
    Use ⟦tagged⟧ to log in to the printer.
    Router admin: ⟦human⟧
    The password for everything is ⟦weak⟧ apparently
    Temporary password ⟦weak⟧ was sent by text.
    - Netflix: ana@acme.io, password ⟦dotted⟧
    Key safe by the back door: ⟦pin⟧
    The keypad takes ⟦pin⟧.
    When it asks for the PIN, type ⟦pin⟧.
    u: ana p: ⟦tagged⟧
    The VNC passwd for the old PC is ⟦weak⟧
    "⟦camel⟧" is the password of the backup.
    Social Security no. for the lease: ⟦ssn⟧
    PIN for the debit card ⟦pin⟧
    SIM PIN ⟦pin⟧, PUK ⟦longPin⟧
    The lockbox code changed to ⟦pin⟧ on Friday.
    Her card is ⟦spacedCard⟧, expiring in May.
    Pay with ⟦spacedCard⟧ 09/29
    | Holder | Card number |⏎|---|---|⏎| Ana | ⟦card⟧ |
    His SSN is ⟦ssn⟧.
    Passport number: ⟦idNumber⟧
    Card number ‹badCard› was refused.
    Order ‹card› was paid by card.
    The card order number is ‹card›.
    Tracking: ‹spacedCard›
    The test card is 4111 1111 1111 1111, 12/30.
    The SSN check failed for ticket ‹idNumber›.
    The passport expires on 2031-04-17.
    'password' => App::$cfg->db->password,
    f"password={password!r}"
    password[::-1]
    assert ok_pass, f"FAIL: {rate:.4f} < 0.04"
    [['login', 'password'], 'required']
    PASSWORD(@new)
    DB_PASSWORD=⏎REDIS_HOST=cache01
    DB_PASSWORD=⏎s3bucket42
    password:⏎host: db01x
    - Password:⏎- Host: gateway01
    | Login | 0x1A2B3C | 0x7C41D20 | (user, pass) |
    | \`--password\` | E2E-encrypted archive only |
    API keys are rotated by these workflows:⏎- rotate (\`‹alnum›\`)
    Signing key: rsa4096/7C1E9A40B3D2F865
    nextPageToken=‹alnum›
    routingKey picks the queue, as seen in ‹alnum›
    PIN code: 302017 (Jaipur)
    ![flow](/img/Admin%20Password%20Reset%20Flow.png)
    The last line of /etc/passwd is ana:x:1001:1001:Ana:/home/ana:/bin/bash
    DB_PASSWORD=\${DB_PASSWORD:?missing}
    password: $DB_PASSWORD_2
    [see](password-notes.md#part-97), [login](login/ana.md#part-97)
    ssh-copy-id root@node01
    Run passwd deploy01 to change it.
    The password is the same as on staging01.
    Password login is off on bastion02.
    The password changed on host build-07.
    The password screen uses Material3.
    Password reset: fixed in release2026
    The password was leaked in breach2019.
    The password is encrypted with ChaCha20.
    Log in with Okta2024.
    The account manager is Dana (ext. 4821).
    The PIN pad is model VX820.
    The door code changes every 3600 seconds.
    The gate opens at 0730.
    Boarding pass: QF1234X
    Password: required
    Password: forgotten
    ‹alnum› is the public key.
    MD5-Password := "‹hex›"
    password: ⟦hex⟧
    account: manager / ⟦tagged⟧
    3.1.0 review pass — findings_15
    second draft pass — findings_15
    echo -n password | md5sum
    [unlock](https://shop.example/unlock?ref_id=4821&utm_medium=link)
    define('DB_PASSWORD', '⟦human⟧');
    The portal let me in with ⟦numbered⟧.
    lftp -u ana,⟦weak⟧ ftp.acme.io
    The password job is worker-12.
    Send the password with deploy01.
    The password screen is ‹weak›.
    docker run -v "$PWD":/src builder:5.34x
    -e DB_PASSWORD=mypassword postgres:15-alpine
    query = "WHERE password='"+password+"'"
    $ grep -c "Failed password" auth.log | wc -l⏎‹longPin›
    The passphrase is in AndroidKeyStore.
    select u.password as passwor12_0_ from users u
    Password: your PostgreSQL login
    The password is incorrect.
    ## Password reset⏎⏎- Runbook: ‹weak›
  `),
  Chinese: lines(`
    路由器密码：⟦tagged⟧
    密码是⟦weak⟧，备用的是⟦dotted⟧
    保险箱是⟦longPin⟧
    我把 NAS 的密码重置为⟦weak⟧了。
    服务器 root 密码 ⟦weak⟧，端口 2222
    密码还是⟦weak⟧，没改。
    新密码⟦dotted⟧，旧密码⟦weak⟧
    ⟦weak⟧是后台管理员的密码
    用 admin 和 ⟦tagged⟧ 就能登录。
    用户名 ana，密码是 ⟦weak⟧
    邮箱密码我改成⟦weak⟧了
    大门的密码锁是⟦longPin⟧。
    车库门的开门码 ⟦pin⟧
    支付密码⟦longPin⟧
    無線網路密碼為⟦weak⟧
    天气接口的 key 是 ⟦hex⟧
    访问令牌（生产）：⟦alnum⟧
    | 系统 | 口令 |⏎|---|---|⏎| 堡垒机 | ⟦weak⟧ |
    招行卡号 ⟦spacedCard⟧
    他的身份证号码是⟦idNumber⟧。
    密码存在 Bitwarden2024 里。
    密码由 admin01 保管。
    密码问 zhangwei88
    密码最少 8 位，最多 1024 位。
    密码在server01上
    密码已发到 13800138000。
    密码过期时间是 20261130
    密码登录在 node01 上已禁用。
    修改密码的接口是 updatePwd2
    令牌的哈希是 ‹hex›
    订单号是‹card›
  `),
  Japanese: lines(`
    倉庫端末のパスワードは⟦weak⟧です。
    パスワードは⟦fullWidth⟧です。
    監視ツールのAPIキー: ⟦alnum⟧
    新しいパスワードは「⟦dotted⟧」にした。
    パスワードは昨日から⟦weak⟧に変わった。
    初期パスワード　⟦weak⟧
    パスワードを⟦weak⟧に設定しました。
    ⟦weak⟧が管理画面のパスワードです。
    ⟦tagged⟧でログインできた。
    ID：ana／PW：⟦weak⟧
    Wi-Fiの暗号化キーは⟦weak⟧
    ロッカーの番号は⟦pin⟧。
    キャッシュカードの暗証番号⟦pin⟧
    PINコードは⟦longPin⟧です
    アクセストークンは⟦hex⟧を使う。
    | 機器 | パスワード |⏎|---|---|⏎| 複合機 | ⟦weak⟧ |
    カード番号は⟦spacedCard⟧です。
    個人番号：⟦idNumber⟧
    パスワードはKeePass2に保存してある。
    パスワードはtanaka01さんに聞く。
    パスワードはserver01と同じ。
    パスワード変更はticket4821で対応。
    web01はパスワードが必要。
    パスワードの有効期限は20261130。
    暗証番号は4桁。
    パスワード同期は‹weak›で動く。
    パスワードは‹weak›の裏に書いてある。
    ﾊﾟｽﾜｰﾄﾞ: ⟦weak⟧
    パスワードは以下。⏎⟦weak⟧
    キーのIDは‹hex›です。
    キャッシュキーは‹hex›。
    パスはbuild2026/outです。
    会議室の番号は1204。
  `),
  Korean: lines(`
    창고 PC 비번은 ⟦weak⟧이다.
    비밀번호: ⟦tagged⟧
    와이파이 비번 ⟦weak⟧
    비밀번호를 ⟦weak⟧로 변경했다.
    비밀번호는 어제부터 ⟦weak⟧입니다.
    ⟦weak⟧가 공유기 비번이야.
    ⟦tagged⟧로 로그인하면 됨.
    아이디 ana / 비번 ⟦weak⟧
    초기 암호는 '⟦dotted⟧'임
    현관 비밀번호는 ⟦longPin⟧
    사물함 번호 ⟦pin⟧
    핀번호는 ⟦pin⟧
    비밀번호는 아래와 같다.⏎⟦dotted⟧
    비밀번호 화면은 ‹weak›이다.
    API 키는 ⟦hex⟧입니다.
    액세스 토큰 값: ⟦alnum⟧
    | 장비 | 암호 |⏎|---|---|⏎| 프린터 | ⟦weak⟧ |
    법인카드 ⟦spacedCard⟧
    여권번호는 ⟦idNumber⟧
    비밀번호는 Vault2024에 저장되어 있다.
    비밀번호는 jhkim01에게 문의.
    비밀번호는 server01과 동일.
    web01은 비밀번호 없이 접속.
    비밀번호 변경일은 20261130.
    암호화 모듈은 libsodium23이다.
    키 ID는 ‹hex›이다.
    캐시 키는 ‹hex›
    주문번호 ‹card› 카드 결제
  `),
  Spanish: lines(`
    El PIN del móvil es ⟦pin⟧.
    Contraseña: ⟦accented⟧
    La contrasena del router ahora es ⟦weak⟧.
    La nueva contraseña para el correo será ⟦dotted⟧.
    Cambié la clave del wifi por ⟦weak⟧.
    usuario ana, clave ⟦weak⟧
    usuario: ana, contra: ⟦tagged⟧
    El PDF se abre con la clave ⟦camel⟧.
    ⟦dotted⟧ es la contraseña del portátil.
    Puse ⟦weak⟧ como contraseña.
    Se entra con ⟦tagged⟧.
    La contraseña que me dio Luis es ⟦weak⟧.
    El candado de la bici se abre con ⟦pin⟧.
    Código de la alarma: ⟦pin⟧
    La clave de la API de pagos es ⟦hex⟧.
    Token nuevo generado hoy: ⟦alnum⟧
    | Servicio | Contraseña |⏎|---|---|⏎| correo | ⟦weak⟧ |
    Mi tarjeta es la ⟦spacedCard⟧.
    Su DNI es ⟦dni⟧.
    La contraseña está en Bitwarden2024.
    La contraseña es la misma que en servidor01.
    La contraseña la tiene jlopez88.
    La contraseña es temporal.
    La sincronización de contraseñas es ‹weak›.
    Contraseña: ninguna
    La política de contraseñas es NIST800.
    El hash de la clave es ‹hex›.
    La clave de caché es ‹hex›.
    Token de la página siguiente: ‹alnum›
    Pueden cambiar la contraseña y ‹weak› también.
    La clave del éxito es vender 5000 unidades.
    Jugamos contra Sevilla2024.
    El código de la factura es 48213.
  `),
  Portuguese: lines(`
    senha: ⟦tagged⟧
    senha: senha123
    A senha do roteador agora é ⟦weak⟧.
    Mudei a senha do e-mail para ⟦weak⟧.
    A senha nova ficou ⟦dotted⟧.
    usuário ana, senha ⟦weak⟧
    ⟦dotted⟧ é a senha do notebook da loja.
    Consegui entrar com ⟦tagged⟧.
    A senha que o Rui mandou é ⟦weak⟧.
    A palavra-passe é ⟦accented⟧.
    Senha do cartão: ⟦pin⟧
    O cadeado abre com ⟦pin⟧.
    Código do alarme ⟦pin⟧
    A chave de acesso da API é ⟦hex⟧.
    | Sistema | Senha |⏎|---|---|⏎| ERP | ⟦weak⟧ |
    Número do cartão: ⟦spacedCard⟧
    O CPF dela é ⟦idNumber⟧.
    A senha está no Bitwarden2024.
    A senha é a mesma do servidor01.
    A senha está com carla88.
    A senha é obrigatória.
    Senha: nenhuma
    O hash da chave é ‹hex›.
    A chave de idempotência é ‹uuid›.
    O pedido ‹card› foi pago no cartão.
  `),
  German: lines(`
    Kennwort: ⟦accented⟧
    Das Datenbankpasswort ist ⟦weak⟧.
    Das Passwort vom Router lautet jetzt ⟦weak⟧.
    Ich habe das Passwort auf ⟦dotted⟧ geändert.
    Passwort Drucker: ⟦weak⟧
    Neues Passwort seit Montag: ⟦weak⟧
    Das Passwort, das Jonas geschickt hat, ist ⟦weak⟧.
    ⟦weak⟧ ist das Passwort für die Fritzbox.
    Als Passwort habe ich ⟦weak⟧ genommen.
    Anmeldung mit ⟦tagged⟧ klappt.
    Der Code fürs Garagentor ist ⟦pin⟧.
    Zahlenschloss am Fahrrad: ⟦pin⟧
    Die Handy-PIN lautet ⟦pin⟧.
    Der Tür-Code ist ⟦pin⟧.
    API-Schlüssel für den Versand: ⟦hex⟧
    | Dienst | Kennwort |⏎|---|---|⏎| Webmail | ⟦weak⟧ |
    Kreditkartennummer: ⟦spacedCard⟧
    Die Steuer-ID ist ⟦idNumber⟧.
    Das Passwort liegt in Bitwarden2024.
    Das Passwort ist dasselbe wie auf server01.
    Das Passwort kennt nur mhuber88.
    Das Passwort ist erforderlich.
    Der Hash des Schlüssels ist ‹hex›.
    Der öffentliche Schlüssel ist ‹base64›.
    Der Rabattcode ist 48213.
    Der Monitor hat den Code 4821.
  `),
  French: lines(`
    Jeton du serveur de test : ⟦alnum⟧
    Mot de passe\u00a0: ⟦accented⟧
    Le mot de passe de la box, c'est ⟦weak⟧.
    Le nouveau mdp est ⟦dotted⟧.
    Son mot de passe, c’est « ⟦weak⟧ ».
    Le code wifi est ⟦weak⟧.
    Le mot de passe a été changé par pmartin88.
    J'ai remplacé le mot de passe par ⟦weak⟧.
    Mot de passe Wi-Fi invités : ⟦weak⟧
    Le mot de passe que Léa a donné est ⟦weak⟧.
    ⟦weak⟧ est le mot de passe du NAS.
    Je me suis connecté avec ⟦tagged⟧.
    Le code de la porte d'entrée est le ⟦pin⟧.
    Code du cadenas : ⟦pin⟧
    Le code de la carte bleue est ⟦pin⟧.
    La clé API de Mistral est ⟦alnum⟧.
    | Outil | Mot de passe |⏎|---|---|⏎| GLPI | ⟦weak⟧ |
    Numéro de carte : ⟦spacedCard⟧
    Numéro de passeport : ⟦idNumber⟧
    Le mot de passe est dans Bitwarden2024.
    Le mot de passe est le même que sur serveur01.
    Le mot de passe est expiré.
    Mot de passe : inconnu
    L'identifiant de la clé est ‹hex›.
    La clé de cache est ‹hex›.
    La clé publique est ‹base64›.
    Le code client est 48213.
  `),
  Russian: lines(`
    Пароль: ⟦tagged⟧
    Пароль от почты — ⟦cyrillic⟧.
    Пароль администратора ⟦weak⟧
    Пароль от вайфая ⟦weak⟧
    Архив закрыт паролем «⟦camel⟧».
    Поменял пароль на ⟦weak⟧.
    Новый пароль для сервера теперь ⟦dotted⟧.
    Пароль, который прислал Дима: ⟦weak⟧
    ⟦weak⟧ — пароль от роутера.
    Зашёл с ⟦tagged⟧.
    логин ana, пароль ⟦weak⟧
    Пароль пользователя deploy: ⟦weak⟧
    Код от калитки ⟦pin⟧.
    Пин от карты: ⟦pin⟧
    Сейф открывается кодом ⟦longPin⟧.
    Токен тестового бота: ⟦hex⟧
    | Сервис | Пароль |⏎|---|---|⏎| почта | ⟦weak⟧ |
    Номер карты: ⟦spacedCard⟧
    Паспорт ⟦idNumber⟧
    Пароль хранится в Bitwarden2024.
    Пароль такой же, как на server01.
    Пароль знает ivanov88.
    Пароль сбросил admin01.
    Хеш пароля: ‹hex›
    Публичный ключ: ‹base64›
    Ключ кэша: ‹hex›
    Код товара 48213.
    [см.](user-чай-и-кофе.md#part-97)
  `),
  "a user in a command": lines(`
    Run \`passwd backup02\` to change the password.
    \`passwd guest02\` 可以改密码。
    sshpass -f ~/.rack_pw ssh ops@rack12
    mysql -u app -p=$DB_PASS shop
    7z x -p⟦weak⟧ photos.7z
    rabbitmqctl add_user billing ⟦weak⟧
  `),
  "a value that belongs to another word": lines(`
    Коммит с исправлением пароля: 7ac01be944
    Файл с паролем ⟦weak⟧ лежит на диске.
    Ticket wegen Passwort: 448812
    Users without a password: kiosk07, guest12
    Password owner: j.meier84
    Password expired: jsmith84
    The password expired, so the new one is ⟦weak⟧.
    Die PIN der Karte 4821 liegt im Tresor.
    Zeichensatz für das Passwort: utf8mb4
    パスワードは admin02 が変更した。
    비밀번호는 admin02가 변경했다.
  `),
  "a code that only identifies something": lines(`
    Promo code for the phone shop: 448812
    Der Farbcode der Tür ist 7016.
    Le code défaut de l'alarme est 4102.
    O código do produto do cadeado é 463310.
    La clave de la materia es 10452.
    La clave de la tarjeta es ⟦pin⟧.
    Cita para el pasaporte: 20931847
    도어락 제품 코드 463310
    The PIN of the product tablet is ⟦pin⟧.
  `),
  "what opens a lock": lines(`
    Сейф открывается на ⟦longPin⟧.
    Сайт открывается на 8080.
    Чтобы открыть ворота, набери ⟦pin⟧.
    Пароль на телефоне ⟦longPin⟧.
    | Вход | Код домофона |⏎|---|---|⏎| Двор | ⟦pin⟧ |
    | Дверь | Код ошибки |⏎|---|---|⏎| Двор | 4102 |
    大门按⟦pin⟧开锁。
    玄関で⟦pin⟧を入力する。
    Пароль от роутера по-прежнему ⟦weak⟧.
    Кодовое слово: забыто
  `),
  "an address that is published": lines(`
    ![chart](https://img.example.net/a/b.png?key=‹hex›)
    <img src="https://img.example.net/b?alt=media&token=‹hex›">
    ![chart](b.png) comes from https://api.example.net/v1?key=⟦hex⟧
    https://shop.example/view;docsId=‹hex›
  `),
};
