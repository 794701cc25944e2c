import { LEVELS, type Level } from "../layouts/layout.js";
import { isRecord } from "../util/collections.js";
import { messageOf } from "../util/errors.js";
import { compiled } from "./pattern.js";
import { described, faultOf, globs, objectOf, oneOf, recordOf, type Shape, text } from "./shapes.js";

/** A team's own rule, as the settings give it. */
export interface CustomRule {
  forbid?: string;
  require?: string;
  files?: string[];
  level?: Level;
  message?: string;
  hint?: string;
}

/** Time grows with the size of the text times the size of the compiled pattern. */
const MAX_INSTRUCTIONS = 2000;

function patternFault(value: string): string | undefined {
  try {
    const pattern = compiled(value);
    if (pattern.programSize() > MAX_INSTRUCTIONS) return "is too large a pattern: use smaller counts in { }";
    return value === "" ? "is an empty pattern" : undefined;
  } catch (error) {
    return `is not a pattern that RE2 takes: ${messageOf(error).replace("error parsing regexp: ", "").replace("`(?m)", "`")}`;
  }
}

const pattern: Shape = {
  schema: text.schema,
  faults: (value) => (typeof value === "string" ? faultOf(patternFault(value)) : text.faults(value)),
};

const fields = objectOf({
  forbid: described("A pattern that no note may match.", pattern),
  require: described("A pattern that each note must match.", pattern),
  files: described("Globs of the files that it covers. By default, every note.", globs),
  level: oneOf(LEVELS),
  message: described("Completes a sentence that starts with the file's name.", text),
  hint: described("The one next step.", text),
});

const rule: Shape = {
  schema: { ...fields.schema, oneOf: [{ required: ["forbid"] }, { required: ["require"] }] },
  faults: (value) => [
    ...fields.faults(value),
    ...faultOf(isRecord(value) && "forbid" in value === "require" in value && "must have either forbid or require"),
  ],
};

const ID = /^[a-z][a-z0-9]*(-[a-z0-9]+)*$/;

export const customRules = (taken: readonly string[]): Shape =>
  recordOf(
    {
      schema: { pattern: ID.source, not: { enum: taken } },
      faults: (id) =>
        faultOf(
          taken.includes(String(id))
            ? "is the id of another rule"
            : !ID.test(String(id)) && "must be named in lower-case letters, digits and hyphens",
        ),
    },
    rule,
  );
