// A week in the real Claude Code, in a memory under git that holds an old password. Only an accident may cost a request.
import { expect, test } from "vitest";
import { token } from "../support/random.js";
import { started } from "./support/harness/agent.js";

const TOPICS = {
  team: ["Dana runs billing from Lisbon.", "Priya reviews anything that touches exports.", "Femi is on call in March."],
  deploys: [
    "Releases go out on alternate Thursdays.",
    "Staging is rebuilt every Sunday night.",
    "Rollbacks need two approvals.",
  ],
  status: ["Migrating the queue to the new broker.", "Blocked on the firewall ticket."],
  offsite: ["The Oslo offsite is in May.", "Hotels are booked through the travel desk."],
  tea: ["Green tea is brewed at eighty degrees."],
  coffee: ["Espresso only before noon."],
  milk: ["Oat milk froths badly."],
  water: ["Sparkling water with lunch."],
  juice: ["No grapefruit juice, because of medication."],
};
const DRINKS = ["tea", "coffee", "milk", "water", "juice"];
const LESSONS = Array.from(
  { length: 40 },
  (_, index) => `Incident ${4100 + index} came from host${index}a and queue${index}b.`,
);

const note = (name, facts) =>
  `---\nname: ${name}\ndescription: About ${name}\nmetadata:\n  type: project\n---\n${facts.map((fact) => `- ${fact}\n`).join("")}`;
const entry = (name) => `- [${name}](${name}.md): everything that is worth knowing about ${name}, kept up to date\n`;

test("a week of ordered tidying costs no extra request and ends healthy, and an accident is still caught", () => {
  const agent = started("claude");
  const { memory } = agent;
  const notes = { ...TOPICS, lessons: LESSONS, login: [`The old deploy token is ${token()}`] };
  let listed = Object.keys(notes);
  memory.write({
    ...Object.fromEntries(Object.entries(notes).map(([name, facts]) => [`${name}.md`, note(name, facts)])),
    "MEMORY.md": listed.map(entry).join(""),
  });
  memory.git("init", "-q");
  memory.force();
  agent.doctor("install", "--harness", "claude");

  const write = (name, facts) => agent.writes(memory.path(`${name}.md`), note(name, facts));
  const edit = (name, from, to) => agent.edits(memory.path(`${name}.md`), from, to);
  const shell = (command) => [{ command: `cd '${memory.dir}' && ${command}` }];
  const index = (names, line = entry) => {
    listed = names;
    return agent.writes(memory.path("MEMORY.md"), names.map(line).join(""));
  };
  const without = (...names) => listed.filter((name) => !names.includes(name));

  /** One request for the prompt, and one for the result of each call. Gives all that the model was told. */
  function turn(...steps) {
    const calls = steps.flat();
    const { requests } = agent.turn(calls.length > 0 ? calls : "");
    expect(requests, requests.join("\n---\n")).toHaveLength(calls.length + 1);
    expect(requests.join("\n")).not.toMatch(/stopped this write|TEXT LOST|SECRET IN MEMORY/);
    return requests.join("\n");
  }

  expect(turn()).toContain("An older secret is in login.md");
  turn(edit("team", "- Dana runs billing from Lisbon.\n", ""));
  expect(turn()).not.toMatch(/Dana|restore|older secret/);
  turn(shell("rm offsite.md"), index(without("offsite")));
  turn(write("status", ["The queue is live."]));
  turn(write("status", ["Writing the postmortem."]));
  const drinks = write(
    "drinks",
    DRINKS.flatMap((name) => TOPICS[name]),
  );
  turn(drinks, shell(`rm ${DRINKS.map((name) => `${name}.md`).join(" ")}`), index([...without(...DRINKS), "drinks"]));
  turn(index(listed, (name) => `- [${name}](${name}.md)\n`));
  agent.forgetConversation();
  expect(turn(write("deploys", TOPICS.deploys.slice(1)))).toContain("Releases go out on alternate Thursdays.");
  for (const left of [24, 14, 8]) turn(write("lessons", LESSONS.slice(0, left)));
  turn(shell("sed -i /Femi/d team.md"));
  expect(turn()).toContain("Femi is on call in March.");
  turn(shell("mv deploys.md releases.md"), edit("MEMORY", "- [deploys](deploys.md)", "- [releases](releases.md)"));
  turn(write("login", ["The deploy token is in $DEPLOY_TOKEN."]));
  expect(memory.read("lessons.md")).not.toContain(LESSONS[8]);

  // The person rotates the token that a commit still holds.
  memory.force().doctor("baseline", "--history");
  expect(memory.force().doctor().stdout).toMatch(/^Verdict +Healthy/);
  const lost = agent.doctor("log", "--lost");
  for (const fact of [TOPICS.team[0], TOPICS.team[2], ...TOPICS.offsite, ...LESSONS.slice(8)])
    expect(lost).toContain(fact);

  const { requests } = agent.turn(shell("echo 'Likes tea.' > lessons.md"));
  expect(requests).toHaveLength(3);
  expect(requests[2]).toMatch(/TEXT LOST.*Incident 4100/s);
  expect(memory.doctor().stdout).toMatch(/^Verdict +Not healthy: lessons.md lost/);
});
