import { expect, vi } from "vitest";
import { remind, remindAt } from "../../src/api/remind.js";
import { FACTS, folder, note } from "../support/folder.js";

export { remind };

export const EDIT = { "human.md": note("human", `${FACTS}\nLikes tea.`) };
export const OVERWRITE = { "human.md": note("human", "Likes tea.") };
export const SILENCE = { version: 1, text: "", items: [], escalate: false };

export const kinds = ({ items }) => items.map(({ kind }) => kind);
export const turns = (place, count, options) => Array.from({ length: count }, () => remind(place.dir, options));

export const commandsIn = ({ text }) => text.split("\n").filter((line) => /^(git -C |'?\/)/.test(line));

/** Runs the first line that a reminder prints, from another folder. */
export const obey = (reminder) => expect(folder().sh(commandsIn(reminder)[0])).toMatchObject({ status: 0 });

export const later = (minutes) => vi.setSystemTime(Date.now() + minutes * 60_000);

/** One conversation of a harness. Its calls are seconds apart, as real ones are. */
export function conversation(place, session, { harness = "claude", ...options } = {}) {
  const call = (at, more) => {
    later(0.1);
    return remindAt(place.dir, options, { at, harness, session, ...more });
  };
  return {
    start: (more) => call("start", more),
    tool: () => call("tool", { dropsEnd: harness === "openclaw" }),
    end: () => call("end"),
    /** A whole turn, in which the agent ignores what it is told. Gives each answer that was not empty. */
    turn(work = () => {}) {
      const answers = [call("start")];
      work();
      answers.push(call("end"));
      if (answers[1].text) answers.push(call("end", { continued: true }));
      return answers.filter(({ text, notice }) => text || notice);
    },
  };
}

/** Text that no other note shares. */
export const prose = (name, words = 20) => Array.from({ length: words }, (_, index) => `${name}x${index}`).join(" ");

/** A Claude Code memory. */
export function claudeNotes(count) {
  const names = Array.from({ length: count }, (_, index) => `n${index}`);
  const typed = (name) => `---\nname: ${name}\ndescription: About ${name}\ntype: project\n---\n${prose(name)}\n`;
  return {
    "MEMORY.md": names.map((name) => `- [${name}](${name}.md): about ${name}\n`).join(""),
    ...Object.fromEntries(names.map((name) => [`${name}.md`, typed(name)])),
  };
}

export const OPENCLAW = {
  "AGENTS.md": `${prose("agents")}\n`,
  "SOUL.md": `${prose("soul")}\n`,
  "IDENTITY.md": `${prose("identity")}\n`,
  "memory/2026-01-05.md": `${prose("morning")}\n`,
};
