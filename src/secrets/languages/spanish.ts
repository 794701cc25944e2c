import type { Language } from "./language.js";

export const spanish: Language = {
  words: {
    password: "frase_de_paso contraseña* contrasena* frase_secreta con_la_clave con_clave clave_wifi clave_del_wifi",
    pass: "clave claves contra clave_de_acceso",
    answer: "pregunta_de_seguridad pregunta_secreta respuesta_de_seguridad respuesta_secreta",
    secret: "secreto credencial* clave_secreta",
    key: "llave llaves clave claves clave_de_acceso",
    login: "usuario usuaria cuenta acceso credencial* sesión entra entrar entro accede* desbloque* entré",
    pin: `nip código_de_acceso código_secreto código_de_desbloqueo código_de_seguridad candado código_del_portal
      número_secreto clave_de_acceso clave_secreta clave_del_banco clave_bancaria clave_del_teléfono`,
    code: "código* codigo* combinación combinacion clave claves",
    lock: `puerta portón porton garaje cochera alarma caja_fuerte candado cerradura taquilla verja portero móvil celular
      edificio entrada desbloque* desactivar tarjeta cajero tablet buzón tpv datáfono`,
    recovery: `código_de_recuperación códigos_de_recuperación código_de_respaldo códigos_de_respaldo clave_de_licencia
      clave_de_producto clave_de_recuperación código_de_activación`,
    seed: "semilla frase_de_recuperación billetera cartera monedero mnemónic*",
    phrase: "frase las_palabras doce_palabras 12_palabras 24_palabras",
    card: "tarjeta*",
    cvv: "código_de_seguridad",
    identity: `dni nie nif curp cédula rut pasaporte seguridad_social documento_de_identidad
      documento_nacional_de_identidad`,
    link: "es era son será fue sigue_siendo queda quedó como ahora quedó_en pasó_a_ser",
    change: "cambi* actualiz* restablec* puse puso",
    to: "a por",
    use: "con usa usar introduc* teclea* escrib* marca marcar ingresa* pon",
    and: "y o",
    filler: "el la los las mi su tu ya nueva nuevo actual número temporal provisional inicial n.º núm.",
    aside: "de del para en al que desde ver cambiada_por a_las",
    owner: "servidor red cliente proyecto",
    topic: `identificador huella versión nombre política longitud campo archivo ruta gestor bóveda formato incidencia
      puerto seguimiento pista caducidad algoritmo guardad* almacenad* huellas pedido factura guarda cifra caduca
      responsable caducad* diccionario intentos`,
    asks: "quién dónde cuándo cómo",
    unit: "veces caracteres dígitos días segundos",
    public: "pública publica público publicable",
    catalogue: "producto artículo barras avería error descuento promo* color modelo cita trámite autorización",
    index: "caché idempotencia primaria foránea partición paginación página",
    unrelated: "palabra_clave palabras_clave código_postal sin_contraseña",
  },
  remark: /(?:[ai]d[ao]|ri[ao]|ble|nte|[ct][ao]|al|ión|[gjmrv][ao]|[aei]r)s?$/,
};
