// Facts that share almost no words, so that none passes for a rewording of another.
export const FACTS = [
  "Dana runs the billing team from Lisbon.",
  "Staging is rebuilt every Sunday night.",
  "Invoices are archived after ninety days.",
  "The mobile client ships on alternate Thursdays.",
  "Postgres was chosen for its replication.",
  "Priya reviews anything that touches exports.",
  "Alerts go to the pager only during office hours.",
  "The warehouse feed arrives as gzipped CSV.",
];

export const list = (facts) => facts.map((fact) => `- ${fact}\n`).join("");
