import { messageOf } from "../../util/errors.js";
import { broken, type CommandHooks, type HookEntry, LIVE, type Liveness, NOT_INSTALLED } from "../harness.js";
import type { HookedHarness } from "../harnesses.js";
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
}

function slotsOf({ hooks }: HookedHarness): Slot[] {
  const events = Object.keys({ ...hooks.turnEvents, ...hooks.subagents?.events });
  const tools = [...Object.keys(hooks.fileTools), ...(hooks.shell ? [hooks.shell.tool] : [])];
  return [
    ...events.map((event): Slot => ({ event, verb: "remind" })),
    { event: hooks.guardEvent, verb: "guard", matcher: tools.join("|") },
  ];
}

function ownEntries(settings: SettingsFile, harness: string, event: string): OwnEntry[] {
  return listIn(settings.get("hooks", event)).flatMap((value, group) => {
    const { matcher, hooks } = recordIn(value);
    return listIn(hooks).flatMap((each, index) => {
      const own = ownHook(recordIn(each), harness);
      return own ? { ...own, event, group, index, matcher: textIn(matcher), hook: recordIn(each) } : [];
    });
  });
}

const groupPath = ({ event, group }: HookEntry): JsonPath => ["hooks", event, group];
const hookPath = (entry: HookEntry): JsonPath => [...groupPath(entry), "hooks", entry.index];

/** The reminder and the guard as entries in a harness's JSON settings. */
export function commandHooks(harness: HookedHarness, place: CommandHooks): Setup {
  const { name } = harness;
  const [file, slots] = [place.file(), slotsOf(harness)];
  const open = (): SettingsFile => new SettingsFile(file, place.dialect, emptyPartsFile(name));
  const all = (settings: SettingsFile): OwnEntry[] => slots.flatMap(({ event }) => ownEntries(settings, name, event));
  const isAlone = (settings: SettingsFile, entry: HookEntry): boolean =>
    listIn(settings.get(...groupPath(entry), "hooks")).length === 1;

  function livenessOf(slot: Slot, entry: OwnEntry | undefined, project: string | undefined): Liveness {
    const fault = copyFault(name, entry?.node ?? programFor(name, slot.verb)[0]);
    if (!entry) return fault?.reason === "outdated" ? fault : broken(`its ${slot.event} entry is missing`);
    if (slot.matcher && entry.matcher !== slot.matcher) return broken("its entry watches other tools than ours does");
    if (!entry.has(programFor(name, slot.verb).at(-1) as string)) return broken("its entry runs another program");
    return fault ?? place.obstacle(entry, project) ?? LIVE;
  }

  return {
    file,

    prepare(dir, options) {
      const settings = open();
      for (const { event, verb, matcher } of slots) {
        const entry = ownEntries(settings, name, event).find(({ names }) => names(dir));
        // An entry keeps its Node while that lasts, since a harness may want each change approved.
        const node = entry?.node && isRunnable(entry.node) ? entry.node : undefined;
        const words = [...programFor(name, verb, node), ...argumentsFor(verb, name, options), ...(dir ? [dir] : [])];
        const command = syntaxFor(place).render(words);
        // After the user's own hooks, since Codex's trust in those is by position.
        if (!entry)
          settings.append(["hooks", event], {
            matcher,
            hooks: [{ type: "command", ...command, timeout: place.timeout }],
          });
        else settings.set(hookPath(entry), { ...entry.hook, args: undefined, ...command });
        if (entry && matcher && isAlone(settings, entry)) settings.set([...groupPath(entry), "matcher"], matcher);
      }
      return () => [installCopy(name), settings.save()].includes(true);
    },

    remove(dir) {
      const settings = open();
      const entries = all(settings).filter(({ names }) => !dir || names(dir));
      for (const entry of entries.toReversed())
        settings.remove(isAlone(settings, entry) ? groupPath(entry) : hookPath(entry));
      if (entries.length > 0) settings.save();
      if (all(settings).length === 0) removeCopy(name);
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
        const found = wanted.map((slot) => entries.find(({ event }) => event === slot.event));
        if (!found.some(Boolean)) return NOT_INSTALLED;
        const each = wanted.map((slot, index) => livenessOf(slot, found[index], project));
        return each.find(({ live }) => !live) ?? each[0] ?? LIVE;
      };
      return entries.length > 0 ? { reminder: of("remind"), guard: of("guard") } : undefined;
    },
  };
}
