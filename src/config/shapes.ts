// What a settings file may hold, said once: a shape gives both its JSON Schema and the message for a wrong value.
import { isRecord } from "../util/collections.js";
import { didYouMean } from "../util/text.js";
import { isGlob } from "./glob.js";

interface ShapeFault {
  /** The keys that lead to the wrong value. */
  keys: string[];
  /** Completes a sentence that starts with those keys. */
  message: string;
}

export interface Shape {
  schema: object;
  faults(value: unknown): ShapeFault[];
}

export const faultOf = (message: string | false | undefined): ShapeFault[] => (message ? [{ keys: [], message }] : []);

const mustBe = (wanted: string, schema: object, test: (value: unknown) => boolean): Shape => ({
  schema,
  faults: (value) => faultOf(!test(value) && `must be ${wanted}`),
});

export const described = (description: string, { schema, faults }: Shape): Shape => ({
  schema: { description, ...schema },
  faults,
});

export const text = mustBe("text", { type: "string" }, (value) => typeof value === "string");

export const flag = mustBe("true or false", { type: "boolean" }, (value) => typeof value === "boolean");

export const oneOf = (values: readonly unknown[]): Shape =>
  mustBe(`${values.length > 1 ? "one of " : ""}${values.join(", ")}`, { enum: values }, (value) =>
    values.includes(value),
  );

export const integerFrom = (minimum: number): Shape =>
  mustBe(
    minimum > 0 ? `a whole number above ${minimum - 1}` : "a whole number, 0 or more",
    { type: "integer", minimum },
    (value) => Number.isSafeInteger(value) && Number(value) >= minimum,
  );

export const listOf = (wanted: string, item: Shape): Shape =>
  mustBe(
    `a list of ${wanted}`,
    { type: "array", items: item.schema },
    (value) => Array.isArray(value) && value.every((each) => item.faults(each).length === 0),
  );

export const GLOB_FORM = "relative to the root, with no backslash or .., and ** only as a whole segment";

export const glob = mustBe(`a glob ${GLOB_FORM}`, { type: "string" }, isGlob);

export const globs = listOf(`globs ${GLOB_FORM}`, glob);

function keyed(
  schema: object,
  faultsAt: (key: string, value: unknown) => ShapeFault[],
  required: readonly string[],
): Shape {
  const missing = Object.fromEntries(required.map((key) => [key, undefined]));
  return {
    schema: { type: "object", ...schema },
    faults: (object) =>
      isRecord(object)
        ? Object.entries({ ...missing, ...object }).flatMap(([key, value]) =>
            faultsAt(key, value).map(({ keys, message }) => ({ keys: [key, ...keys], message })),
          )
        : faultOf("must be an object"),
  };
}

/** An object with these keys and no others. */
export function objectOf(fields: Record<string, Shape>, required: readonly string[] = []): Shape {
  const properties = Object.fromEntries(Object.entries(fields).map(([key, { schema }]) => [key, schema]));
  return keyed(
    { additionalProperties: false, properties, ...(required.length > 0 && { required }) },
    (key, value) =>
      Object.hasOwn(fields, key)
        ? (fields[key] as Shape).faults(value)
        : faultOf(`is not known${didYouMean(key, Object.keys(fields))}`),
    required,
  );
}

/** An object whose keys the user chooses. */
export const recordOf = (name: Shape, item: Shape): Shape =>
  keyed(
    { propertyNames: name.schema, additionalProperties: item.schema },
    (key, value) => [...name.faults(key), ...item.faults(value)].slice(0, 1),
    [],
  );
