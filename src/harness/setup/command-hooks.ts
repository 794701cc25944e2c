import { broken, type Liveness } from "../../install/runtime.js";
import { once } from "../../util/collections.js";
import { digest } from "../../util/digest.js";
import { messageOf } from "../../util/errors.js";
import { type CommandHooks, type HookEntry, LIVE, NOT_INSTALLED } from "../harness.js";
import type { KnownHarness } from "../harnesses.js";
import { type JsonPath, listIn, recordIn, textIn } from "../values.js";
import {
  copyFault,
  emptyPartsFile,
  hasCopy,
  installCopy,
  isRunnable,
  programFor,
  removeCopy,
  type Verb,
} from "./copy.js";
import { type OwnHook, ownHook, syntaxFor } from "./entry-syntax.js";
import { SettingsFile } from "./settings-file.js";
import { argumentsFor, type Setup } from "./setup.js";

type OwnEntry = HookEntry & OwnHook;

interface Slot {
  event: string;
  verb: Verb;
  matcher?: string;
  /** The harness starts the hook only for a call that this rule matches. */
  filter?: string | undefined;
}

function slotsOf({ hooks }: KnownHarness, { shellFilters }: CommandHooks): Slot[] {
  const { turnEvents, subagents, guardEvent, afterToolEvent, fileTools, shellTools } = hooks;
  const tools = Object.keys(fileTools);
  const guard = (event: string, names: readonly string[]): Slot => ({ event, verb: "guard", matcher: names.join("|") });
  return [
    ...Object.keys({ ...turnEvents, ...subagents?.events }).map((event): Slot => ({ event, verb: "remind" })),
    guard(guardEvent, shellFilters ? tools : [...tools, ...shellTools]),
    ...(shellFilters ?? []).map((filter) => ({ ...guard(guardEvent, shellTools), filter })),
    ...(afterToolEvent ? [guard(afterToolEvent, tools)] : []),
  ];
}

/** The reminder and the guard as entries in a harness's settings. */
export function commandHooks(harness: KnownHarness, place: CommandHooks, file: string): Setup {
  const { name, hooks } = harness;
  const [isMain, slots] = [file === place.file(), slotsOf(harness, place)];
  const open = (): SettingsFile =>
    new SettingsFile(file, place.dialect, emptyPartsFile(name) + (isMain ? "" : `-${digest(file)}`));
  const groupPath = ({ event, group }: HookEntry): JsonPath => ["hooks", event, group];
  const hookPath = (entry: HookEntry): JsonPath => [...groupPath(entry), ...(place.flat ? [] : ["hooks", entry.index])];
  const hooksIn = (group: unknown): unknown[] => (place.flat ? [group] : listIn(recordIn(group).hooks));
  const isAlone = (settings: SettingsFile, entry: HookEntry): boolean =>
    hooksIn(settings.get(...groupPath(entry))).length === 1;

  const all = (settings: SettingsFile): OwnEntry[] =>
    [...new Set(slots.map(({ event }) => event))].flatMap((event) =>
      listIn(settings.get("hooks", event)).flatMap((value, group) =>
        hooksIn(value).flatMap((each, index) => {
          const own = ownHook(recordIn(each), name);
          const matcher = textIn(recordIn(value).matcher);
          return own ? { ...own, event, group, index, matcher, hook: recordIn(each) } : [];
        }),
      ),
    );

  const isForShell = ({ matcher }: Slot | HookEntry): boolean => matcher === hooks.shellTools.join("|");
  const isBeside = (slot: Slot, entry: HookEntry): boolean =>
    entry.event === slot.event && isForShell(entry) === isForShell(slot);
  const fills = (slot: Slot, entry: HookEntry): boolean => isBeside(slot, entry) && entry.hook.if === slot.filter;

  const faultOfCopy = once(() => copyFault(name));

  function livenessOf(slot: Slot, entry: OwnEntry | undefined, project: string | undefined): Liveness {
    const [fault, [program = "", script = program]] = [faultOfCopy(), programFor(name, slot.verb, entry?.node)];
    if (!entry) return fault?.reason === "outdated" ? fault : broken(`its ${slot.event} entry is missing`);
    if (slot.matcher && entry.matcher !== slot.matcher) return broken("its entry watches other tools than ours does");
    if (!entry.has(script)) return broken("its entry runs another program");
    if (!fault && !isRunnable(program)) return broken(`${program} cannot be run`);
    return fault ?? place.obstacle(entry, project, file) ?? LIVE;
  }

  return {
    file,

    prepare(wanted) {
      const settings = open();
      for (const [options, slot] of wanted.flatMap((each) => slots.map((slot) => [each, slot] as const))) {
        const [{ dir }, { event, verb, matcher, filter }] = [options, slot];
        const entries = all(settings).filter(({ names }) => names(dir));
        const [entry, sibling] = [fills, isBeside].map((test) => entries.find((each) => test(slot, each)));
        // An entry keeps its Node while that lasts, since a harness may want each change approved.
        const node = entry?.node && isRunnable(entry.node) ? entry.node : undefined;
        const words = [...programFor(name, verb, node), ...argumentsFor(verb, name, options), ...(dir ? [dir] : [])];
        const command = syntaxFor(place).render(words);
        const hook = { type: place.flat ? undefined : "command", if: filter, ...command, timeout: place.timeout };
        if (entry) settings.set(hookPath(entry), { ...entry.hook, args: undefined, ...command });
        else if (sibling) settings.append([...groupPath(sibling), "hooks"], hook);
        // After the user's own hooks, since Codex's trust in those is by position.
        else settings.append(["hooks", event], place.flat ? { matcher, ...hook } : { matcher, hooks: [hook] });
        if (entry && matcher && isAlone(settings, entry))
          settings.set(groupPath(entry), { ...recordIn(settings.get(...groupPath(entry))), matcher });
      }
      return () => [installCopy(harness), settings.save()].includes(true);
    },

    remove(dirs) {
      const settings = open();
      const entries = all(settings).filter(({ names }) => dirs?.some(names) ?? true);
      for (const entry of entries.toReversed())
        settings.remove(isAlone(settings, entry) ? groupPath(entry) : hookPath(entry));
      if (entries.length > 0) settings.save();
      if (isMain && all(settings).length === 0) removeCopy(name);
      return entries.length > 0;
    },

    status({ dir, own, project }) {
      let entries: OwnEntry[];
      try {
        entries = all(open()).filter(({ names }) => (dir && names(dir)) || (own && names(undefined)));
      } catch (error) {
        const unreadable = broken(messageOf(error));
        return hasCopy(name) ? { reminder: unreadable, guard: unreadable } : undefined;
      }
      const of = (verb: Verb): Liveness => {
        const wanted = slots.filter((slot) => slot.verb === verb);
        const found = wanted.map((slot) => entries.find((entry) => fills(slot, entry)));
        if (!found.some(Boolean)) return NOT_INSTALLED;
        const each = wanted.map((slot, index) => livenessOf(slot, found[index], project));
        return each.find(({ live }) => !live) ?? each[0] ?? LIVE;
      };
      return entries.length > 0 ? { reminder: of("remind"), guard: of("guard") } : undefined;
    },
  };
}
