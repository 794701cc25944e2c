import type { Language } from "./language.js";

export const french: Language = {
  words: {
    password: `mot_de_passe mots_de_passe mdp phrase_de_passe phrase_secrète clé_wifi clé_wi-fi clé_wpa clé_du_wifi
      code_wifi code_wi-fi code_du_wifi clé_wep clé_de_sécurité_wi*`,
    pass: "code_d_accès",
    answer: "question_secrète question_de_sécurité réponse_secrète",
    secret: "identifiants clé_secrète",
    key: "clé clés cle clef clefs jeton jetons",
    login: "utilisateur identifiant identifiants compte accès connexion connecte* déverrouill* chiffré* connecté*",
    pin: `digicode nip code_secret code_confidentiel code_d_accès code_d_entrée code_de_déverrouillage code_de_sécurité
      cadenas`,
    code: "combinaison",
    lock: `porte portail alarme coffre* cadenas serrure casier interphone immeuble entrée téléphone portable
      boîte_à_clés antivol déverrouill* carte`,
    recovery: `code_de_récupération codes_de_récupération code_de_secours codes_de_secours clé_de_licence clé_de_produit
      clé_de_récupération code_d_activation`,
    seed: "phrase_de_récupération mnémonique portefeuille",
    phrase: "douze_mots 12_mots 24_mots",
    card: "carte cartes cb",
    cvv: "cryptogramme code_de_sécurité",
    identity: "sécurité_sociale sécu nir passeport carte_d_identité carte_vitale cni",
    link: "est c'est c’est était sont sera reste devient devenu comme maintenant désormais",
    change: "modifi* remplac* réinitialis* défini passé",
    to: "en par à pour",
    use: "avec utilise* tape* saisi* entrer compose composez",
    and: "et ou puis",
    filler: "le la les l' l’ mon ma son sa toujours nouveau nouvelle actuel* numéro n° provisoire temporaire il elle",
    aside: "de du des d' d’ pour dans sur au chez sous que qui depuis voir changé_par modifié_par",
    owner: "utilisateur identifiant serveur réseau projet",
    topic: `empreinte nom politique longueur champ fichier chemin gestionnaire erreur indice algorithme suivi colis
      stocké* rangé* enregistré* identifiant commande facture responsable expiré* dictionnaire tentatives`,
    asks: "où quand pourquoi",
    unit: "fois caractères chiffres jours secondes",
    public: "publique publiable",
    catalogue: `article produit barre* défaut erreur promo* réduction couleur modèle rendez_vous numéro_de_dossier
      autorisation`,
    index: "primaire étrangère page_suivante",
    unrelated: "mot_clé mots_clés code_postal sans_mot_de_passe",
  },
  remark: /(?:ée?|ire|ble|ct|[ae]nt|que|if|el|al|u|is?|eux|ion|de|xe|me)s?$/,
};
