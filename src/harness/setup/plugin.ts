import { existsSync, lstatSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { broken, type Liveness, nodes } from "../../install/runtime.js";
import { unique } from "../../util/collections.js";
import { DoctorError, orNothing } from "../../util/errors.js";
import { ensureFile, readIfPresent } from "../../util/files.js";
import { START } from "../../util/program.js";
import { shown } from "../../util/text.js";
import { LIVE, type Plugin } from "../harness.js";
import type { KnownHarness } from "../harnesses.js";
import { listIn } from "../values.js";
import { copyFault, emptyPartsFile, folderOfCopy, installCopy, removeCopy } from "./copy.js";
import { SettingsFile } from "./settings-file.js";
import { argumentsFor, type EntryOptions, type Setup } from "./setup.js";

/** What the module in a harness tells our plugin code. */
export interface PluginSettings {
  harness: string;
  nodes: string[];
  /** Node's arguments. The plugin code cannot tell its own folder, since a harness may load a copy of it. */
  remind: string[];
  guard: string[];
}

/** The reminder and the guard as a module that the harness loads. It only hands over to our installed copy. */
export function pluginSetup(harness: KnownHarness, plugin: Plugin): Setup {
  const { name } = harness;
  const [file] = plugin.modules();
  const header = `// Written by \`memfs-doctor install --harness ${name}\`, and removed by \`memfs-doctor uninstall --harness ${name}\`.`;
  const loading = `createRequire(import.meta.url)(${JSON.stringify(join(folderOfCopy(name), "plugin.cjs"))})`;
  const isOurs = (path: string): boolean => readIfPresent(path)?.startsWith(header) ?? false;
  const ownModules = (): string[] => unique(plugin.modules()).filter(isOurs);
  const manifests = Object.entries(plugin.manifests ?? {}).map(([base, json]) => ({
    path: join(dirname(file), base),
    text: `${JSON.stringify(json, undefined, 2)}\n`,
  }));
  const openConfig = (): SettingsFile | undefined =>
    plugin.config && new SettingsFile(plugin.config.file(), "json5", emptyPartsFile(name));

  function source(options: EntryOptions): string {
    const run = (verb: string): string[] => [join(folderOfCopy(name), START), ...argumentsFor(verb, name, options)];
    const settings: PluginSettings = { harness: name, nodes: nodes(), remind: run("remind"), guard: run("guard") };
    return `${header}
import { createRequire } from "node:module";

const settings = ${JSON.stringify(settings)};

function activate(api) {
  try {
    return ${loading}.activate(api, settings);
  } catch (error) {
    // To throw could stop the agent.
    const notice = \`memfs-doctor cannot start (\${error.code ?? error.name}), so the memory is not protected. Run: memfs-doctor install --harness ${name}\`;
    api.ui?.notify?.(notice);
    (api.logger ?? console).warn(notice);
  }
}

export default ${plugin.exported("activate")};
`;
  }

  function fault(): Liveness | undefined {
    if (!isOurs(file) || !lstatSync(file).isFile()) return broken(`it is not a file in ${dirname(file)}`);
    const inCopy = copyFault(name);
    if (inCopy) return inCopy;
    const altered = manifests.find(({ path, text }) => readIfPresent(path) !== text);
    if (altered) return broken(`${altered.path} is missing or changed`);
    const isWhole = readIfPresent(file)?.includes(loading) && readIfPresent(file)?.includes("export default");
    return isWhole ? undefined : broken(`${file} runs another program`);
  }

  return {
    file,

    prepare([{ dir, autoCommit, layout } = {}]) {
      if (existsSync(file) && !isOurs(file))
        throw new DoctorError(`${shown(file)} is not ours, so it was left alone. Move it away, then run this again`);
      const config = openConfig();
      for (const { path, value, append } of plugin.config?.entries() ?? []) {
        if (!append) config?.set(path, value);
        else if (!listIn(config?.get(...path)).includes(value)) config?.append(path, value);
      }
      return () => {
        // A copy in an earlier place would run as well, or mislead.
        for (const stray of ownModules()) if (stray !== file || !lstatSync(file).isFile()) rmSync(stray);
        return [
          installCopy(harness),
          ...manifests.map(({ path, text }) => ensureFile(path, text)),
          // It serves every memory, so the layout of a named one is left to that memory's pin.
          ensureFile(file, source({ autoCommit, layout: dir ? undefined : layout })),
          config?.save(),
        ].includes(true);
      };
    },

    remove() {
      const [modules, config] = [ownModules(), openConfig()];
      const paths = (plugin.config?.entries() ?? [])
        .map(({ path, value, append }) => (append ? [...path, listIn(config?.get(...path)).indexOf(value)] : path))
        .filter((path) => config?.get(...path) !== undefined);
      for (const path of paths.toReversed()) config?.remove(path);
      if (paths.length > 0) config?.save();
      for (const path of modules) rmSync(path);
      if (modules.length > 0 && manifests.length > 0) {
        for (const { path } of manifests) rmSync(path, { force: true });
        orNothing(() => rmdirSync(dirname(file)));
      }
      removeCopy(name);
      return modules.length + paths.length > 0;
    },

    status({ own }) {
      if (!own || ownModules().length === 0) return undefined;
      const common = fault();
      return {
        reminder: common ?? plugin.obstacle("reminder") ?? LIVE,
        guard: common ?? plugin.obstacle("guard") ?? LIVE,
      };
    },
  };
}
