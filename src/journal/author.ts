/** Who made the changes in a version, as far as is known. */
export interface Author {
  harness?: string | undefined;
  session?: string | undefined;
  /** A background writer of the harness, such as "flush". */
  writer?: string | undefined;
  /** One of our commands. */
  command?: string | undefined;
}

const PROGRAM = "memfs-doctor";

export function nameOfAuthor({ harness, session, writer, command }: Author): string {
  if (command) return `${PROGRAM} ${command}`;
  return [harness, writer, session && `(conversation ${session})`].filter(Boolean).join(" ") || "unknown";
}

export const isOurCommand = (name: string): boolean => name.startsWith(`${PROGRAM} `);
