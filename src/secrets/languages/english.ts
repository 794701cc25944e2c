import type { Language } from "./language.js";

export const english: Language = {
  isHeadLast: true,
  words: {
    password: `passwords *password *passwd pass_phrase* passcode* pw pwd p/w pword requirepass storepass keypass
      masterauth wifi_key wi-fi_key network_key wpa_key wpa2_key opens_with unlocks_with unlocked_with decrypts_with
      wep_key psk psw pswd passw wlan_key wpa3_key wifi_code wlan_code wi-fi_code wpa wpa2 wpa3 wachtwoord hasło
      lösenord passord salasana şifre`,
    pass: "pass encryption_key",
    answer: `security_answer* security_question_answer secret_answer security_question secret_question memorable_word secret_word
      verbal_password`,
    secret: `psk *secret secrets api_key* api_token* auth_token access_token secret_key access_key encryption_key
      signing_key master_key shared_key creds credential* consumer_key preshared_key basic_auth`,
    key: `key keys auth_key app_key priv_key private_key *token tokens bearer authorization authenticate pat cookie*
      pepper signed_with phpsessid jsessionid totp otp 2fa mfa authenticator`,
    login: `login* log_in logs_in logged_in logged_into log_into signed_into logon sign_in signs_in signed_in let_me_in
      get_in got_in account user username admin administrator root creds credential* basic_auth wifi wi-fi ssid ssh
      unlock* decrypt* encrypted protected locked`,
    pin: `pin pins puk passcode* access_code secret_code unlock_code entry_code security_code keypad padlock lock_box
      key_box key_safe`,
    code: "code codes combo combination",
    lock: `door* gate garage alarm entry entrance lock locks unlock* lock_box key_box key_safe safe keypad padlock
      locker building disarm* voicemail apartment intercom buzzer bike phone ipad iphone tablet sim`,
    recovery: `recovery_code* recovery_key backup_code* scratch_code* license_key* licence_key* product_key
      activation_code activation_key`,
    seed: `seed mnemonic* wallet recovery_phrase recovery_words backup_phrase backup_words ledger trezor metamask
      twelve_words 12_word* 24_word* seed_phrase seed_word* secret_phrase secret_words restore_phrase paper_key bip_39
      sync_code`,
    phrase: "*phrase words word_list backup recovery restore srp secret secret_key private_key",
    card: "card cards visa mastercard amex discover cc credit debit",
    cvv: "cvv cvv2 cvc cvc2 security_code",
    identity: `ssn social_security national_id* national_insurance ni_number nino passport id_card id_number aadhaar
      social_insurance identity_card tax_id driver's_licen* drivers_licen* driving_licen*`,
    link: `is 's was are be becomes became remains reads stays as now new_value being has_been should_be might_be
      will_be contains takes ended_up_being turned_out_to_be`,
    change: "set chang* updat* rotat* switch* revert* default* correct* went back reset*",
    to: "to from",
    use: "with using use uses used type typed enter entered try punch_in dial paste",
    and: "and or then but",
    filler: `the my our your her his their it still just currently again new old current value number probably actually
      apparently simply literally always also list no. nr. ext.`,
    aside: `for of on in at under by via see per into inside like since until after before that which ending as_of i we
      he she they you`,
    owner: `user username account ssid network host server client workspace org tenant project run job deployment
      channel conversation model request room flat customer disk`,
    topic: `id ids uuid guid identifier arn kid commit* sha sha1 sha256 sha-256 md5 hash* checksum digest fingerprint
      thumbprint etag integrity revision rev nonce salt address contract transaction tx serial cursor trace slug cert
      certificate signature cipher ticket issue pr version branch tag name named called item vault manager 1password
      bitwarden lastpass keepass* policy policies rule* length field file path url prompt flow page form strength expiry
      expiration authentication hint requirement* history complexity validat* scann* generator rotation usage regex
      pattern format error bug prefix type algorithm decision limit count budget port tracking imei extension iterations
      stored kept saved lives h1 random order invoice pid pbkdf2 ref reference appointment last_set md5sum driver method
      mode provider backend scheme encoder namespace header param* column attribute label placeholder size ttl timeout
      endpoint owner charset encoding status expired retries attempts wordlist dictionary mint ca doc docs document*
      template codename check workflow`,
    asks: "who whom whose where which when why how",
    unit: `times ms seconds minutes days char* bit bits bytes digit* tokens rounds iterations yen euro* dollars
      messages`,
    public: "public pub publishable anon csrf xsrf *captcha indexnow search-only not_secret not_a_secret hashed md5",
    catalogue: `postal zip product article promo* discount coupon voucher fault error receipt fee color colour
      status_code exit_code model_code area_code dialling_code dialing_code country_code code_review booking_code
      authorization_code authorisation_code tracking_code`,
    index: `cache caching idempoten* primary foreign partition sort surrogate composite dedup* lookup unique routing
      shard correlation pagination continuation cursor gpg pgp kms recv next_page cover image`,
    unrelated: `1password first_pass second_pass last_pass final_pass render_pass review_pass test_pass tests_pass
      all_pass season_pass boarding_pass bus_pass ski_pass day_pass gym_pass parking_pass site_key host_key repo_key
      peer_key row_key record_key object_key item_key issue_key project_key translation_key flag_key lock_key
      message_key file_key image_key asset_key document_key sheet_key spreadsheet_key board_key page_key state_key
      task_key job_key client_key verification_key restore_key page_token next_token sync_token resume_token
      change_token delta_token lock_token request_token verification_token file_token folder_token doc_token node_token
      design_token* max_tokens version_pin map_pin post_code zip_code random_seed seed_data gift_card library_card
      loyalty_card membership_card sim_card websocket_key authenticity_token acceptance_pass audit_pass cleanup_pass
      link_token share_key share_token postman_token redir_token redirect_token abtest_cookie user.signingkey hashed_password
      key_words stop_words words_to credential_type without_a_password without_password*`,
  },
  remark:
    /(?:ed|ing|ble|ive|al|[^f]ly|ent|ous|less|[oa]ry|en|wn|where|et|ct|ic|ate|stairs|case|ver|due|by|line|ware|held|ion|ity|age|s)$/,
};
