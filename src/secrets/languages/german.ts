import type { Language } from "./language.js";

export const german: Language = {
  words: {
    password: "*passwort *passworts *passwörter *kennwort *kennworts *kennwörter wlan_schlüssel netzwerkschlüssel",
    answer: "sicherheitsfrage sicherheitsantwort",
    secret: "geheimnis zugangsdaten anmeldedaten",
    key: "*schlüssel *schlüssels *schluessel",
    login: `*benutzer benutzername nutzer *konto *zugang zugangsdaten anmeld* angemeldet einlogg* wlan entsperr*
      verschlüsselt`,
    pin: "geheimzahl geheimnummer zugangscode entsperrcode sperrcode zahlencode sicherheitscode zahlenschloss",
    code: "*code *kombination",
    lock: `*tür tür* torcode garage* alarm* *tresor tresor* *schloss schloss* *spind spind* schlüsselkasten schlüsselbox
      *safe handy* eingang* entsperr* tor garagentor hoftor`,
    recovery: "wiederherstellungscode* wiederherstellungsschlüssel lizenzschlüssel produktschlüssel aktivierungscode",
    seed: "wiederherstellungsphrase wiederherstellungswörter",
    phrase: "12_wörter 24_wörter zwölf_wörter wiederherstellungs*",
    card: "*karte *kartennummer",
    cvv: "*prüfnummer prüfziffer sicherheitscode",
    identity: `*ausweis *ausweisnummer steuer_id steuer_identifikationsnummer steuerliche_identifikationsnummer
      *versicherungsnummer reisepass* passnummer`,
    link: `geändert_in ist war sind lautet lauten lautete heißt bleibt als jetzt nun habe_ich haben_wir immer_noch
      weiterhin`,
    change: "*ändert ändern *gesetzt wurde",
    to: "auf zu",
    use: "mit nutze verwende eingeben auf",
    and: "und oder",
    filler: "der die das mein meine sein seine ihr ihre noch neu* aktuell* immer wieder er sie",
    aside: "für fürs des vom von zum zur im am beim bei unter aus seit siehe wie_auf wegen",
    owner: "*server netzwerk kunde projekt",
    topic: `kennung fingerabdruck prüfsumme richtlinie länge feld datei pfad fehler hinweis algorithmus bestellnummer
      sendungsnummer auftragsnummer kundennummer rechnungsnummer liegt steht gespeichert hinterlegt bestellung rechnung
      identisch läuft gilt zeichensatz verantwortlich* abgelaufen versuche`,
    asks: "wer wo wann warum",
    unit: "mal zeichen stellen ziffern tage* sekunden",
    public: "öffentlich*",
    catalogue:
      "plz artikel* produkt* stör* fehler* status* länder* rabatt* gutschein* farb* modell* termin* antragsnummer",
    index: "idempotenz* primär* fremd* partitions* paginierung* *seite",
    unrelated: "quellcode ohne_passwort ohne_kennwort",
  },
  remark: /(?:t|en|ig|ich|isch|bar|end|e[lr]n|er|ung|los|al|im)$/,
};
