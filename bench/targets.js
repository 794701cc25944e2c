const atMost = (what, limit, unit, value) => ({ what, bound: "at most", limit, unit, value });
const atLeast = (what, limit, unit, value) => ({ what, bound: "at least", limit, unit, value });

const starts = (name, limit) => atMost(name, limit, "Node starts", (row) => row(name).ms / row(name).nodeMs);

const faster = (ours, peers, size, limit) =>
  atLeast(
    `${ours}, ${size}, against ${peers.join(" + ")}`,
    limit,
    "times as fast",
    (row) => peers.reduce((sum, peer) => sum + row(`${peer}, ${size}`).ms, 0) / row(`${ours}, ${size}`).ms,
  );

const growth = (what, field) =>
  atMost(
    `check --no-cache, ${what} at 30000 files against 3000`,
    11,
    "times",
    (row) => row("check --no-cache, 30000 files")[field] / row("check --no-cache, 3000 files")[field],
  );

/** A value is NaN when a row that it needs was not measured. */
export const TARGETS = [
  faster("hook", ["Letta's hook"], "30 files", 5),
  faster("hook", ["Letta's hook"], "300 files", 50),
  starts("hook, 30 files", 2),
  starts("hook, 3000 files", 2.6),
  starts("remind, 300 files", 4),
  faster("check --no-cache", ["Letta's hook", "lychee", "gitleaks"], "300 files", 10),
  faster("check --no-cache", ["lychee", "gitleaks"], "3000 files", 3),
  atMost("check --no-cache, 3000 files", 200, "MB", (row) => Number(row("check --no-cache, 3000 files").megabytes)),
  starts("check again, 3000 files", 12),
  starts("quiet turn, 80 notes", 1.8),
  starts("turn with one edit, 80 notes", 3),
  starts("sick turn with one edit, 3000 files", 5),
  starts("sick check after an edit, 3000 files", 6),
  starts("turn with one edit, workspace", 8),
  starts("health after an edit, workspace", 15),
  starts("sick check again, 3000 files", 6),
  starts("hook on a delete, 3000 files", 5),
  starts("guard outside a memory, 80 notes", 1.3),
  starts("guard inside a memory, 80 notes", 2.5),
  growth("time", "ms"),
  growth("memory", "megabytes"),
];
