// The placeholder text that harnesses put in a new memory, as a fingerprint of each line.
// `node scripts/template-lines.js FILE...` prints the fingerprints of a harness's template files.

/** What a harness writes before the agent has anything to say. Replacing it loses nothing. */
export interface Templates {
  lines: string;
  /** The files that the agent is told to delete. */
  disposable?: readonly string[];
  /** The files whose stock text is no placeholder, but what the agent goes by. */
  instructions?: readonly string[];
}

/** Versions 2026.1.30 to 2026.9.6. */
export const OPENCLAW_TEMPLATES: Templates = {
  disposable: ["BOOTSTRAP.md"],
  instructions: ["AGENTS.md"],
  lines: `
    009229 00afbe 013942 01ee92 0524d4 058d64 07b024 0912e5 0a3bda 0aeb71 0b751d 0c0949 0cc21b 0d6103 0e208a 0edee5
    100c1b 120d19 124730 125e66 12af13 133cbe 135a91 13e47d 154b26 15f62a 16bb48 16c125 193f7a 1a6235 1c0ccd 1c5767
    1de293 1e6f29 1eb364 1f4eaa 1f6da7 1f93a3 1fb093 205532 2058e4 21aa78 21d67f 223449 22ad11 2309a8 23219b 23d13b
    253aeb 264adf 27b4bf 284b0e 2a861c 2b6670 2c481f 2caa23 2ef931 301fe8 3044b3 3204a1 320f2b 32136f 32904e 33acf6
    341c81 352a2a 36a1a2 36bcd1 36e5d3 375ee6 3798fd 38b068 3942ab 39930d 39fbdd 3a0ddc 3a6da5 3adc90 3b0d8a 3c5fbb
    3c7589 3d4b13 3d5147 4067fa 40cf71 41f6f2 420242 42647e 451db6 467eff 46e071 46e8e6 47e405 48e013 4a90ef 4ab806
    4bba9c 4c25c3 4d7150 4dbfb6 506138 5199f6 51c1c5 567b8c 569d13 571781 571b61 59c851 5a4dcf 5b3eed 5beb4a 5cdc95
    5cf0cd 5d4966 5db1f4 5fea80 633034 6398d3 63d552 66ab33 672e29 677237 681b98 688379 69b59b 6a399d 6af15f 6afaa1
    6b8072 6d54c5 6db236 6dff5a 6e33e3 6fb793 7053ad 714960 714dff 721ac6 72b695 732aef 734dd8 749d66 753f5e 75ac0a
    76521b 767a13 769972 769d03 76d2aa 775d57 7760b6 77c4c4 77d2ed 78a5b3 78defd 7a87b1 7ac308 7b6f8a 7d6a26 7e6023
    811c9d 815528 827d8c 8294ac 8373bb 83815e 83de36 84bd34 84e9f1 853617 8685db 86d5c3 87eaea 87f2c2 88853d 88ae7f
    8adb71 8b19a9 8b94b6 8c103d 8c8710 8ce463 8d39bd 8ef067 8f6fac 8fff84 906271 918d7f 91a738 926873 93c991 93d959
    949bcf 959a2f 97b1a5 97ea14 989ef6 998700 99a0fd 99e94f 9ad9b9 9afaff 9c1c81 9c9b77 9cb20d 9d045b 9e1506 9e42e7
    9e8ed6 9ee371 9ee795 9f80c9 9faf6c a11c54 a3e48f a4854b a4e7fd a61868 a6b032 a6d74d a70115 a7212b a7b3cd a965c5
    aa2b24 ab3bd1 ab52b3 ab5c8f ad9383 aee587 af6177 b02724 b032b4 b2177c b24c25 b3487d b38ac6 b519fb b53b46 b59bc2
    b6fd3e b76f36 b7717b b819db b83693 b91ed2 b91ff2 b92c07 b97a2b ba1cb7 bb664e bb915c bbaa94 bcb887 bccc7c bd58d3
    bd9e09 be3338 be3eff be6aa6 be87e1 becde4 c0fab0 c16b4b c1909f c1de15 c29138 c2b6de c2f30a c3b25a c3cf47 c48325
    c4d251 c58a52 c623e9 c777bf cb5fca cb85f0 cbc30f cc2b59 cc3c76 cdb9cf ce34fc cffa3e d09c97 d0ea74 d32c22 d3d644
    d5a291 d65183 d657bb d6b763 d726dc d735f5 e0d3e8 e0e2e5 e13c6a e1ede6 e256ab e29b4d e2aa46 e3298e e57931 e677dc
    e6cf0d e6d1aa e7312d e753a9 e81927 e846d5 e9b5fa ea6fcc eacd12 ede0ce ee299a ee3c7a ee5941 ee613b eef695 ef4625
    f10511 f1b964 f22cff f62782 f66130 f8780f f904ea f92a8d fa07ff fa3dd3 fa6bf7 fe46e8 febdb9 ffb296`,
};

/** The human blocks and the two blank personas of Letta Code 0.34. */
export const LETTA_TEMPLATES: Templates = {
  lines: `
    038e46 05849b 05d93a 061b3a 07ea06 0f9868 107c89 1354e8 22ba7e 2334fa 25db91 261783 2b9b24 319b89 337bb1 3636b3
    3d3909 4155e7 4b7249 54a8ce 55a7b3 5660bf 56f93d 581eb8 585638 5d6031 660225 6d0cf1 6e4a20 76989e 7737e0 811c9d
    849454 8d39bd 9cbd40 a4eb66 aae59a ad4193 af6d46 b1fcb7 bf609c c8ab39 cd2112 cdad99 d2664c d439ce e471c7 e8432f
    ec5eda ecdcd8 ef5a05 f3691d f7a561`,
};
