import { isUtf8 } from "node:buffer";
import { readFileSync, realpathSync, rmSync, statSync } from "node:fs";
import { isRecord, unique } from "../../util/collections.js";
import { DoctorError, orNothing, unlessMissing } from "../../util/errors.js";
import { ensureFile, readIfPresent } from "../../util/files.js";
import { shown } from "../../util/text.js";
import { type JsonPath, listIn, valueAt } from "../values.js";
import { type Dialect, JsonText } from "./json-text.js";
import { YamlText } from "./yaml-text.js";

const nameOf = (path: JsonPath): string => `/${path.join("/")}`;

/** A harness's settings. Edits touch only our entries, and leave the user's layout and comments as they are. */
export class SettingsFile {
  readonly #existed: boolean;
  readonly #bom: string;
  /** The parts that were there, and empty, before our entries, and so are not ours to remove. */
  readonly #kept: string[];
  #json: JsonText | YamlText;

  constructor(
    private readonly file: string,
    dialect: Dialect | "yaml",
    private readonly emptyPartsFile: string,
  ) {
    const bytes = unlessMissing(() => readFileSync(file));
    if (bytes && !isUtf8(bytes)) this.#refuse("is not UTF-8");
    const text = bytes?.toString() ?? "";
    this.#existed = bytes !== undefined;
    this.#bom = text.startsWith("\ufeff") ? "\ufeff" : "";
    this.#kept = readIfPresent(emptyPartsFile)?.split("\n") ?? [];
    const [body, format] = [text.slice(this.#bom.length), dialect === "yaml" ? "YAML" : "JSON"];
    try {
      this.#json = dialect === "yaml" ? new YamlText(body) : new JsonText(body.trim() ? body : "{}\n", dialect);
    } catch (error) {
      this.#refuse(
        `is not valid ${format} at line ${valueAt(error, "line") ?? Number(valueAt(error, "mark", "line") ?? 0) + 1}`,
      );
    }
    if (!isRecord(this.get())) this.#refuse(`does not hold a ${format} object`);
  }

  #edit(change: () => JsonText | YamlText): void {
    this.#json = orNothing(change) ?? this.#refuse("has its hooks in a form that cannot be edited safely");
  }

  #refuse(fault: string): never {
    throw new DoctorError(`${shown(this.file)} ${fault}, so it was left alone. Correct it, then run this again`);
  }

  get = (...path: JsonPath): unknown => valueAt(this.#json.value, ...path);

  set(path: JsonPath, value: unknown): void {
    if (JSON.stringify(this.get(...path)) === JSON.stringify(value)) return;
    for (const [depth, key] of path.entries()) {
      const outer = path.slice(0, depth);
      const [container, kind] = [this.get(...outer), typeof key === "number" ? "a list" : "an object"];
      const fits = typeof key === "number" ? Array.isArray(container) : isRecord(container);
      if (container !== undefined && !fits) this.#refuse(`has a "${outer.at(-1)}" that is not ${kind}`);
      if (this.#existed && this.#json.isEmptyAt(outer)) this.#kept.push(nameOf(outer));
    }
    this.#edit(() => this.#json.with(path, value));
  }

  append(path: JsonPath, value: unknown): void {
    this.set([...path, listIn(this.get(...path)).length], value);
  }

  /** Also removes each object or list around it that this leaves empty. */
  remove(path: JsonPath): void {
    this.#edit(() => this.#json.without(path));
    const outer = path.slice(0, -1);
    if (outer.length > 0 && this.#isLeftOver(outer)) this.remove(outer);
  }

  #isLeftOver = (path: JsonPath): boolean => this.#json.isEmptyAt(path) && !this.#kept.includes(nameOf(path));

  /** Says whether the file changed. It writes through a symlink, since settings are often kept among dotfiles. */
  save(): boolean {
    const { file } = this;
    if (this.#kept.length > 0) ensureFile(this.emptyPartsFile, unique(this.#kept).join("\n"));
    if (!this.#existed) return ensureFile(file, this.#json.text, 0o600);
    const changed = ensureFile(realpathSync(file), this.#bom + this.#json.text, statSync(file).mode & 0o777);
    if (this.#isLeftOver([]) && !this.#json.text.includes("/")) rmSync(file);
    return changed;
  }
}
