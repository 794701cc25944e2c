/** The words of values that are no secret. exceptions.ts says where each list applies. */

/** Telling fragments of the examples in vendors' manuals, in standards, in local emulators and in libraries. */
export const DOCUMENTED_EXAMPLES = `
  4eC39HqLyj BQokikJOvB 26PHem9AhJ 16C7e42F29 e72e16c7e4 AAHdqTcvCH ABC-DEF123 Eby8vdM02x C2y6yDjf5/ QWxhZGRpbj
  YWxhZGRpbj 2YotnFZFEj tGzv3JOkF0 czZCaGRSa3 SplxlOBeZQ 7Fjfp0ZBr1 gX1fBat3bV SlAV32hkKG 8xLOxBtZp8 JBSWY3DPEH jbswy3dpeh
  HXDMVJECJJ GEZDGNBVGY ac0974bec3 6LeIxAcTAA SflKxwRJSM TJVA95OrM7 dBjftJeZ4C dGhlIHNhbX 9944b09199 kAcSOqF21F
  useandom-2 258EAFA5-E`;

export const SEQUENCES = "1234567 abcdefg abcd1234 abc123 123abc a1b2c3 1a2b3c deadbeef";
export const STAND_INS = "example sample placeholder redacted changeme replace dummy insert masked removed notareal";

/** What tutorials and default logins are made of. */
export const STOCK_WORDS = `
  password passwd passphrase pass pwd pw secret token key api auth admin root user username guest test testing demo
  default postgres mysql redis mongo minio rabbit elastic neoaj db database dev local app client server proxy access
  my the some a new old super top very strong secure random long change me this it in is not real fake foo bar baz
  abc xyz qwerty letmein hello world value string here wrong correct invalid bad plain text please production
  none null nil true false undefined empty keyboard cat open sesame shh+ hunter senha ci`;

/** Joined words with one of these describe a password, or name a host, a file or the place where it is kept. */
export const DESCRIBING_WORDS = `
  the and for not per only use free based time auto keys? prod dev staging test users? with from via see same set
  pass(?:word|phrase|wd)?s? secrets? cred\\w* auth\\w{0,10} tokens? vault\\w* config settings env self this process
  server database hash\\w* input value field reset login admin account service manager api every rotated generated required provided managed
  keychain dashlane com org net site internal local cloud json yaml yml txt conf`;

/** After one of these, a "pass" or a "secret" is a password. */
export const SYSTEMS = `db database \\w*sql redis smtp s?ftp vpn nas router \\w*mail \\w*store server sudo client app
  webhook jwt shared my her his the new old`;

export const TERMS = `
  sha md aes rsa ecdsa ed hs rs es argon pbkdf bcrypt scrypt scram chacha base utf oauth x wpa tls ssl fido u2f ipv http
  iso rfc nist soc pkcs ntlm python node java win windows ubuntu auth0 1password 2fa k8s s3 ec2 e2e i18n log4j bip gpt v
  office microsoft postgres mysql yubikey iphone claude keepass curve nistp chrome firefox safari ios macos android
  jan january february march april may june july august september october november december utf8mb saml varchar n8n`;

/** The prefixes of object ids and of keys that are made to be published. */
export const ID_PREFIXES = `
  pk pub public pubkey phc sb_publishable rzp msg msgbatch req resp toolu srvtoolu call chatcmpl cmpl asst thread run wf
  file batch vs ft ftjob rs fc conv agent block message user org proj prj team dpl acct cus sub pi pm ch cs in evt
  price prod txn seti sess session trace span job task order id client cli app ou oc om inv vlt img text sg vpc subnet
  ami luks PL NRJS NRBR sha\\d+ md5`;
