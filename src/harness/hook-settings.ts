import { isUtf8 } from "node:buffer";
import { readFileSync, realpathSync, rmSync, statSync } from "node:fs";
import type { JSONPath, ParseError } from "jsonc-parser";
import { isRecord } from "../util/collections.js";
import { DoctorError, unlessMissing } from "../util/errors.js";
import { ensureFile } from "../util/files.js";
import { jsonc } from "../util/lazy.js";
import { shown } from "../util/text.js";
import { appendTo, nodeAt, removeAt, replaceAt } from "./json-edit.js";

export interface CommandHook {
  event: string;
  command: string;
  path: JSONPath;
}

/** A harness's settings file. Edits touch only our entries, and leave the user's layout and comments as they are. */
export class HookSettings {
  private readonly existed: boolean;
  #bom: string;
  #text: string;

  constructor(
    private readonly file: string,
    private readonly allowsComments = false,
  ) {
    const bytes = unlessMissing(() => readFileSync(file));
    const text = bytes?.toString() ?? "";
    this.existed = bytes !== undefined;
    this.#bom = text.startsWith("\ufeff") ? "\ufeff" : "";
    this.#text = text.trim() ? text.slice(this.#bom.length) : "{}\n";
    const { hooks = {} } = this.json;
    if (bytes && !isUtf8(bytes)) this.refuse("is not UTF-8");
    if (!isRecord(hooks)) this.refuse('has a "hooks" that is not an object');
  }

  private refuse(fault: string): never {
    throw new DoctorError(`${shown(this.file)} ${fault}, so it was left alone. Correct it, then run this again`);
  }

  get json(): Record<string, unknown> {
    const errors: ParseError[] = [];
    const json: unknown = jsonc().parse(this.#text, errors, { disallowComments: !this.allowsComments });
    if (errors[0]) this.refuse(`is not valid JSON at line ${this.#text.slice(0, errors[0].offset).split("\n").length}`);
    return isRecord(json) ? json : this.refuse("does not hold a JSON object");
  }

  private groups(event: string): unknown[] {
    const groups = (this.json.hooks as Record<string, unknown> | undefined)?.[event] ?? [];
    return Array.isArray(groups) ? groups : this.refuse(`has a "${event}" that is not a list`);
  }

  commands(event: string): CommandHook[] {
    return this.groups(event).flatMap((group, outer) =>
      (isRecord(group) && Array.isArray(group.hooks) ? group.hooks : []).flatMap((hook: unknown, inner) =>
        isRecord(hook) && typeof hook.command === "string"
          ? { event, command: hook.command, path: ["hooks", event, outer, "hooks", inner] }
          : [],
      ),
    );
  }

  /** Which of the file, its "hooks" and its events' lists are there and empty, and so are not ours to remove later. */
  emptyParts(events: readonly string[]): string[] {
    const parts = [[], ["hooks"], ...events.map((event) => ["hooks", event])];
    return parts.filter((path) => this.existed && this.sizeOf(path) === 0).map((path) => `/${path.join("/")}`);
  }

  private sizeOf(path: JSONPath): number | undefined {
    return nodeAt(this.#text, path)?.children?.length;
  }

  setCommand({ path }: CommandHook, command: string): void {
    this.#text = replaceAt(this.#text, [...path, "command"], command);
  }

  /** After the user's own hooks, since Codex's trust in those is by position. */
  append(event: string, command: string, timeout: number): void {
    this.#text = appendTo(this.#text, ["hooks", event], { hooks: [{ type: "command", command, timeout }] });
  }

  /** Also removes its group, its event's list and "hooks", each if that leaves it empty and it is not to be kept. */
  remove({ path }: CommandHook, keep: readonly string[]): void {
    const goesToo = (part: JSONPath): boolean => this.sizeOf(part) === 1 && !keep.includes(`/${part.join("/")}`);
    let length = path.length;
    if (goesToo(path.slice(0, 4))) length = 3;
    while (length > 1 && length <= 3 && goesToo(path.slice(0, length - 1))) length--;
    this.#text = removeAt(this.#text, path.slice(0, length));
  }

  /** Says whether the file changed. It writes through a symlink, since settings are often kept among dotfiles. */
  save(): boolean {
    if (!this.existed) return ensureFile(this.file, this.#text);
    return ensureFile(realpathSync(this.file), this.#bom + this.#text, statSync(this.file).mode & 0o777);
  }

  /** For a file that we made, and that now holds nothing. */
  deleteIfEmpty(): void {
    if (/^\{\s*\}\s*$/.test(this.#text)) rmSync(this.file, { force: true });
  }
}
